package frontmatter

import (
	"errors"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// scalar is a value that is not a block list or map, written again as its author meant it.
type scalar struct {
	end    int // of the value in the raw text; a comment may follow
	text   string
	style  data.Style
	faults []FaultKind
	guess  bool
}

// readScalar reads raw, which runs from the start of a value to the end of its entry.
func (r *reader) readScalar(raw, key string) scalar {
	asWritten := func(end int, style data.Style) scalar { return scalar{end: end, text: raw[:end], style: style} }
	if isFiller(firstLine(raw)) && !hashIsText(raw, 0, key) {
		return asWritten(0, data.Plain)
	}
	var lead []FaultKind
	word := firstLine(raw)
	word = word[:strings.IndexAny(word+" ", " \t")]
	switch raw[0] {
	case '"', '\'':
		return readQuotedUnder(key, raw)
	case '|', '>':
		if isBlockHeader(firstLine(raw)) {
			return asWritten(len(raw), data.Literal)
		}
		lead = append(lead, Indicator)
	case '[', '{':
		if s, ok := r.readFlow(raw, key); ok {
			return s
		}
		lead = append(lead, Indicator)
	case '&':
		hasAlias := len(word) > 1 && strings.Contains(r.block.YAML.Of(r.text), " *"+word[1:])
		if !proseKeys[key] || hasAlias {
			return asWritten(len(raw), data.Plain)
		}
		lead = append(lead, Anchor)
	case '!':
		if strings.HasPrefix(word, "!!") && len(word) > 2 && words.IsByte(word[2]) {
			return asWritten(len(raw), data.Plain)
		}
		lead = append(lead, Tag)
	case '*':
		hasAnchor := len(word) > 1 && strings.Contains(r.block.YAML.Of(r.text), " &"+word[1:])
		if hasAnchor && isFiller(raw[len(word):]) {
			return asWritten(len(word), data.Plain)
		}
		if isKey := strings.HasPrefix(raw[len(word):], " :"); hasAnchor && isKey {
			return asWritten(len(raw), data.Plain)
		}
		lead = append(lead, Indicator)
	case '@', '`', '%', ',', ']', '}':
		lead = append(lead, Indicator)
	case '-', '?':
		if len(word) == 1 {
			lead = append(lead, Indicator)
		}
	}
	return readPlain(raw, key, lead)
}

func readPlain(raw, key string, faults []FaultKind) scalar {
	end, cut, broken := len(raw), false, false
	lastText := 0 // where the last line that is no comment begins
	for line := range source.Lines(raw, 0) {
		if !isFiller(line.Of(raw)) {
			lastText = line.Start
		}
	}
	for i := range len(raw) {
		if isInWord := i > 0 && !isSpace(raw[i-1]); raw[i] != '#' || isInWord {
			continue
		}
		// A comment cannot stand in the middle of a value, so text on a later line shows that it is none.
		if proseFollows := i <= lastText && proseKeys[key]; !hashIsText(raw, i, key) && !proseFollows {
			end = i
			break
		}
		cut, broken = true, broken || i < lastText
	}
	s := scalar{end: len(strings.TrimRight(raw[:end], " \t\r\n")), faults: faults}
	s.text = raw[:s.end]
	visible, _, _ := strings.Cut(s.text, " #")
	if keyColon(visible, 0) >= 0 && raw[0] != '#' && !slices.Contains(faults, Indicator) {
		s.faults = append(s.faults, Colon)
	}
	if cut {
		s.faults = append(s.faults, Comment)
	}
	if broken {
		s.faults = append(s.faults, Unreadable)
	}
	if len(s.faults) > 0 {
		hidesField := keyColon(s.text, 0) >= 0 && swallowsField(s.text, key)
		hidesList := !proseKeys[key] && mayBeList(raw)
		s.guess, s.text = hidesField || hidesList, quoteLines(s.text)
	}
	return s
}

// mayBeList reports whether a value has the marks of a list, and so is no text to quote.
func mayBeList(raw string) bool {
	isLeftOpen := words.HasPrefix(raw, "[", "{") && flowEnd(raw) < 0
	hasBullet := strings.HasPrefix(raw, "* ") && !isFiller(firstLine(raw[len("* "):]))
	return isItem(raw) || isLeftOpen || hasBullet || strings.HasPrefix(raw, "`")
}

// readQuotedUnder is readQuoted for a key that may take names, which hold no quotes of their own.
func readQuotedUnder(key, raw string) scalar {
	s := readQuoted(raw)
	if proseKeys[key] || !slices.Contains(s.faults, Quotes) {
		return s
	}
	if isBareList(raw[:s.end], key) {
		s.text, s.style = "["+strings.Join(data.SplitCommas(raw[:s.end]), ", ")+"]", data.Flow
		return s
	}
	s.guess = s.guess || strings.ContainsAny(s.text[1:len(s.text)-1], `"'`)
	return s
}

// isBareList reports whether written is the quoted items of a list, without its brackets.
func isBareList(written, key string) bool {
	takesList, items := listKeys[key] || key == "fileMatchPattern", data.SplitCommas(written)
	isOther := func(item string) bool { return !plainQuoted().MatchString(item) }
	return takesList && len(items) > 1 && !slices.ContainsFunc(items, isOther)
}

var plainQuoted = words.Pattern(`^(?:"[^"\\\n]+"|'[^'\n]+')$`)

// swallowsField reports whether quoting would turn what may be another field into text.
func swallowsField(value, key string) bool {
	for i, line := range strings.Split(value, "\n") {
		line = strings.TrimSpace(line)
		k, isKey := readKey(line)
		if isProse := proseKeys[key] && !isKnown(k.key); isKey && k.separated && i > 0 && !isProse {
			return true
		}

	}
	isWrappedName := key == "name" && strings.Contains(value, "\n")
	return key == "metadata" || key == "hooks" || key == "permission" || isWrappedName
}

// unfinished are words that no sentence ends with, so that a # after one is part of it.
var unfinished = words.NewSet("a an the by with of or and to for in on as using issue pr ticket")

var hexColour = words.Pattern(`^#[0-9a-fA-F]{3,8}\s*$`)

// hashIsText reports whether the # at offset at was meant as text rather than as a comment.
func hashIsText(text string, at int, key string) bool {
	if at >= len(text) || text[at] != '#' {
		return false
	}
	if key == "color" {
		return hexColour().MatchString(text[at:]) && words.HasSuffix(strings.TrimSpace(":"+text[max(0, at-8):at]), ":")
	}
	before := text[max(0, at-80):at]
	newLine := strings.HasSuffix(strings.TrimRight(before, " \t"), "\n")
	if isSetApart := words.HasSuffix(before, "  ", "\t") && !newLine; !proseKeys[key] || isSetApart {
		return false
	}
	after := strings.TrimLeft(text[at:], "#")
	if after != "" && !isSpace(after[0]) {
		return !words.HasPrefix(after, "TODO", "FIXME", "skillvet:")
	}
	previous := strings.Fields(strings.ToLower(before))
	followsUnfinished := len(previous) > 0 && unfinished[previous[len(previous)-1]]
	isWord := strings.HasPrefix(after, " of ") || followsUnfinished
	return !newLine && isWord
}

// readFlow reads a value that begins with a bracket or a brace, unless it is text.
func (r *reader) readFlow(raw, key string) (scalar, bool) {
	end := flowEnd(raw)
	endsLine := end >= 0 && isFiller(firstLine(raw[end:]))
	proseGoesOn := endsLine && proseKeys[key] && !isFiller(strings.TrimSpace(raw[end:]))
	if endsLine && !proseGoesOn {
		s := scalar{end: end, text: raw[:end], style: data.Flow}
		isData := !proseKeys[key] && !listKeys[key] && !strings.HasPrefix(raw, "{{")
		if isData || r.isAccepted || r.isValid(s.text) {
			return s, true
		}
	}
	if !listKeys[key] || raw[0] != '[' {
		return scalar{}, false
	}
	// The list is written again from its items, if they are simple enough to be sure of.
	written := strings.TrimSpace(raw)
	s := scalar{end: len(written), text: written, style: data.Flow, faults: []FaultKind{Indicator}}
	items := data.SplitCommas(strings.TrimSuffix(written[1:], "]"))
	for i, item := range items {
		if isClosedQuote(item) && item[len(item)-1] == item[0] {
			item = item[1 : len(item)-1]
		}
		if items[i] = item; strings.ContainsAny(item, "[]#\"'\\\n") {
			return s, true
		}
	}
	// An item with a colon at a word's end may have been meant as a key.
	s.guess = slices.ContainsFunc(items, func(item string) bool { return keyColon(item, 0) >= 0 })
	s.text = FlowList(items)
	return s, true
}

// isValid reports whether value, a list or map in brackets, can be read as it stands.
func (r *reader) isValid(value string) bool {
	entry := "key: " + value
	_, err := r.parseEntry(entry, source.At(0, len(entry)))
	return err == nil || errors.Is(err, ErrTooComplex)
}

// flowEnd returns the offset after the bracket that closes the one at the start of raw, or -1.
func flowEnd(raw string) int {
	depth, previous := 0, byte('[')
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case isQuote(c) && strings.IndexByte("[{,:", previous) >= 0:
			end := quoteEnd(raw[i:])
			if end < 0 {
				return -1
			}
			i += end - 1
		case c == '#' && isSpace(raw[i-1]):
			i += len(firstLine(raw[i:])) - 1
			continue
		}
		if !isSpace(raw[i]) {
			previous = raw[i]
		}
	}
	return -1
}
