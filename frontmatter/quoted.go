package frontmatter

import (
	"strings"

	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/words"
)

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// quoteEnd returns the offset after the quote that closes the one at the start of raw, or -1.
func quoteEnd(raw string) int {
	quote := raw[0]
	for i := 1; i < len(raw); i++ {
		switch {
		case quote == '"' && raw[i] == '\\', quote == '\'' && strings.HasPrefix(raw[i:], "''"):
			i++
		case raw[i] == quote:
			return i + 1
		}
	}
	return -1
}

// isClosedQuote reports whether raw is one quoted string, with at most a comment after it.
func isClosedQuote(raw string) bool {
	if !words.HasPrefix(raw, `"`, "'") {
		return false
	}
	end := quoteEnd(raw)
	if end < 0 {
		return false
	}
	endsWord := end == len(raw) || isSpace(raw[end])
	return endsWord && isFiller(strings.TrimSpace(raw[end:]))
}

// readQuoted reads a value that begins with a quote.
func readQuoted(raw string) scalar {
	s := scalar{style: data.Quoted}
	quote := raw[:1]
	if isClosedQuote(raw) {
		s.end = quoteEnd(raw)
		s.text = raw[:s.end]
	} else {
		s.faults = append(s.faults, Quotes)
		written := strings.TrimRight(raw, " \t\r\n")
		i := strings.LastIndex(written, " # ")
		if i > 0 && words.HasSuffix(strings.TrimRight(written[:i], " "), quote, ".") {
			written = strings.TrimRight(written[:i], " ")
		}
		s.end = len(written)
		if beginsWithQuotation(written) {
			s.text = quoteLines(written)
			return s
		}
		inner := written[1:]
		switch last := written[len(written)-1:]; {
		case last == quote && !endsWithQuotation(written):
			inner = strings.TrimSuffix(inner, quote)
		case last != quote && isQuote(last[0]) && strings.Count(inner, last) == 1:
			inner = strings.TrimSuffix(inner, last) // closed with the other kind of quote
		}
		s.text = quote + escapeQuotes(inner, quote[0]) + quote
	}
	if quote == `"` && hasBadEscape(s.text) {
		s.text, s.faults = word().ReplaceAllStringFunc(s.text, doubleBackslashes), append(s.faults, Escape)
	}
	return s
}

func opensQuotation(text string, at int) bool {
	beginsWord := isSpace(text[at-1]) || strings.IndexByte("([", text[at-1]) >= 0
	return beginsWord && at+1 < len(text) && !isSpace(text[at+1])
}

// beginsWithQuotation tells `"Lint" in the widest sense` from `"Say "hi" now"`.
func beginsWithQuotation(written string) bool {
	end := quoteEnd(written)
	if end < 0 || end == len(written) || opensQuotation(written, end-1) {
		return false
	}
	if written[len(written)-1] == written[0] {
		return endsWithQuotation(written)
	}
	return !words.IsByte(written[end]) // or else it is an apostrophe, and the closing quote is missing
}

// endsWithQuotation reports whether the last quote closes one that opens inside the text.
func endsWithQuotation(written string) bool {
	previous := strings.LastIndexByte(written[:len(written)-1], written[0])
	return previous > 0 && opensQuotation(written, previous)
}

// escapeQuotes escapes the quotes in inner that are not escaped yet.
func escapeQuotes(inner string, quote byte) string {
	if quote == '\'' {
		return strings.NewReplacer("''", "''", `\'`, "''", "'", "''").Replace(inner)
	}
	escaped := strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`).Replace(inner)
	if trailing := len(escaped) - len(strings.TrimRight(escaped, `\`)); trailing%2 == 1 {
		escaped += `\`
	}
	return escaped
}

var (
	word        = words.Pattern(`\S+\s?`)
	validEscape = words.Pattern(`\\(?:[0abtnvfre"/\\N_LP\s]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|` +
		`U000[0-9a-fA-F]{5}|U0010[0-9a-fA-F]{4})`)
	// oddEscape matches a valid escape that nobody means in a text that has invalid ones, such as the \b of a pattern.
	oddEscape   = words.Pattern(`(?:^|[^\\])(?:\\\\)*\\[0abvfeN_LP ]`)
	backslashes = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\`, `\\`)
)

// doubleBackslashes makes text of the backslashes in a word where one begins no escape.
// The others there are text too: the \n of C:\docs\new is no line break.
func doubleBackslashes(word string) string {
	if !hasBadEscape(word) && !oddEscape().MatchString(word) {
		return word
	}
	return backslashes.Replace(word)
}

func hasBadEscape(quoted string) bool {
	return strings.Contains(quoted, `\`) && strings.Contains(validEscape().ReplaceAllString(quoted, ""), `\`)
}
