package rule

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// passage is a paragraph or a list item that may hold a rule, as a look at the raw lines tells it. Checks choose among
// passages, and only those that they choose are parsed. A passage may be none to the parser, which has the last word.
type passage struct {
	source.Span // without its bullet
	sketch
	section int
	// under is the nearest heading or lead-in that passes something on.
	under title

	isItem, isJapanese bool
	hasKeyword         bool // itself, or in a heading or a lead-in above it
	hasForce           bool // it has a word of force in any letter case

	statements []statement // once isRead
	isRead     bool
}

// strongest returns the strength that a rule in the passage has at most.
func (p *passage) strongest() Strength {
	switch {
	case p.hasKeyword:
		return Keyed
	case p.hasForce, p.isJapanese:
		return Firm
	default:
		return Imperative
	}
}

var (
	keywordPhrases = phrase.NewGroup("MUST", "NEVER", "ALWAYS", "ONLY", "NOT", "DON'T", "DON’T", "SHALL",
		"必ず", "必須", "禁止", "厳守", "厳禁", "ならない", "なりません", "いけない", "いけません")
	forcePhrases = phrase.NewGroup(append(phrase.Cased("must", "never", "always", "should", "shall", "do not", "don't",
		"don’t"), "Do Not", "SHOULD", " forbidden", " prohibited", " banned", "not allowed", "not permitted",
		"is required", "are required", " mandatory")...)
)

// cursor goes through the hits of a group along with the lines.
type cursor []source.Span

// passes reports whether a hit begins in the line.
func (c *cursor) passes(line source.Span) (isInLine bool) {
	for len(*c) > 0 && (*c)[0].Start < line.End {
		isInLine, *c = (*c)[0].Start >= line.Start, (*c)[1:]
	}
	return isInLine
}

type passageReader struct {
	text             string
	hasKana          bool
	keywords, forces cursor
	found            []passage

	fence    string
	section  int
	headings [7]title // by level
	heading  title    // the nearest of those that passes something on
	lead     title
	last     passage
	isOpen   bool // the next line may go on with the last passage
}

// kanaByte begins each kana, and few other characters.
const kanaByte = 0xe3

func appendPassages(found []passage, text string, start int, hits phrase.Hits) []passage {
	r := &passageReader{text: text, keywords: hits[keywordPhrases], forces: hits[forcePhrases], found: found}
	isJapaneseWord := func(hit source.Span) bool { return text[hit.Start] >= utf8.RuneSelf }
	r.hasKana = strings.IndexByte(text, kanaByte) >= 0 || slices.ContainsFunc(r.keywords, isJapaneseWord)
	for at := start; at < len(text); {
		line := source.RestOfLine(text, at)
		r.read(line)
		at = r.next(source.NextLine(text, line.End))
	}
	r.end()
	return r.found
}

// next returns the start of the first line from at on that matters. In a block of code, only a fence does.
func (r *passageReader) next(at int) int {
	if r.fence == "" {
		return at
	}
	i := strings.Index(r.text[at:], r.fence)
	if i < 0 {
		return len(r.text)
	}
	return at + strings.LastIndexByte(r.text[at:at+i], '\n') + 1
}

func (r *passageReader) read(line source.Span) {
	written := afterSpaces(line.Of(r.text))
	if written == "" {
		r.end()
		return
	}
	content := afterBullet(written)
	if r.readFence(content) || written[0] == '>' {
		r.end()
		return
	}
	isItem, hasKeyword, hasForce := len(content) < len(written), r.keywords.passes(line), r.forces.passes(line)
	switch {
	case written[0] == '#' && strings.HasPrefix(strings.TrimLeft(written, "#"), " "):
		r.end()
		r.readHeading(written, hasKeyword)
	case r.isOpen && !isItem && words.HasPrefix(written, "===", "---"):
		r.end()
		r.readHeading("## "+r.last.Of(r.text), r.last.hasKeyword)
	case r.isOpen && !isItem && written[0] != '|':
		r.last.End = line.End
		r.last.hasKeyword, r.last.hasForce = r.last.hasKeyword || hasKeyword, r.last.hasForce || hasForce
		r.readLead(written, r.last.hasKeyword, r.last.isItem)
	default:
		r.end()
		r.begin(source.Span{Start: line.End - len(content), End: line.End}, isItem)
		r.last.hasKeyword, r.last.hasForce = r.last.hasKeyword || hasKeyword, hasForce
		r.readLead(content, hasKeyword, isItem)
	}
}

func afterSpaces(text string) string {
	at := 0
	for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
		at++
	}
	return text[at:]
}

// afterBullet returns a line without the mark that makes it an item of a list.
func afterBullet(line string) string {
	at := 0
	for at < len(line) && '0' <= line[at] && line[at] <= '9' {
		at++
	}
	if at+1 >= len(line) || line[at+1] > ' ' {
		return line
	}
	mark := line[at]
	isBullet := mark == '-' || mark == '*' || mark == '+'
	if at > 0 {
		isBullet = mark == '.' || mark == ')'
	}
	if isBullet {
		return afterSpaces(line[at+1:])
	}
	return line
}

// readFence reports whether the line is part of a block of code.
func (r *passageReader) readFence(line string) bool {
	switch {
	case line == "", line[0] != '`' && line[0] != '~':
	case r.fence != "":
		if strings.HasPrefix(line, r.fence) && strings.Trim(line, "`~ ") == "" {
			r.fence = ""
		}
		return true
	default:
		if info := strings.TrimLeft(line, "`~"); len(line)-len(info) >= len("```") && !strings.Contains(info, "`") {
			r.fence = line[:len(line)-len(info)]
		}
	}
	return r.fence != ""
}

func (r *passageReader) readHeading(line string, hasKeyword bool) {
	level := min(len(line)-len(strings.TrimLeft(line, "#")), len(r.headings)-1)
	clear(r.headings[level:])
	r.headings[level], r.heading, r.lead = plainTitleOf(line), title{}, title{}
	if hasKeyword {
		r.headings[level] = titleOf(line)
	}
	for _, above := range r.headings[:level+1] {
		if above.strength > NoRule {
			r.heading = above
		}
	}
	r.section++
}

func (r *passageReader) readLead(line string, hasKeyword, isItem bool) {
	if isItem && !hasKeyword {
		return
	}
	switch isLead := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "**") || strings.HasSuffix(line, "："); {
	case isLead && hasKeyword:
		sentences := rawSentences(line)
		r.lead = titleOf(append([]string{""}, sentences...)[len(sentences)])
	case isLead:
		r.lead = plainTitleOf(line)
	case !isItem:
		r.lead = title{}
	}
}

func (r *passageReader) begin(span source.Span, isItem bool) {
	r.last, r.isOpen = passage{Span: span, isItem: isItem, section: r.section}, true
	if isItem {
		r.last.under = cmp.Or(r.lead, r.heading)
		r.last.hasKeyword = max(r.lead.strength, r.heading.strength) == Keyed
	}
}

// end keeps the last passage, if it may hold a rule.
func (r *passageReader) end() {
	p := &r.last
	wasOpen := r.isOpen
	if r.isOpen = false; !wasOpen || p.Len() == 0 {
		return
	}
	text := p.Of(r.text)
	p.isJapanese = r.hasKana && isJapanese(text)
	isMarked := p.hasForce || p.isJapanese || p.under.strength > NoRule
	mayBeOrder := isMarked
	if !isMarked && p.isItem {
		mayBeOrder = mayBeginWithVerb(text)
	}
	isStatement := text[0] != '|' && mayBeOrder
	if isStatement || p.hasKeyword {
		r.found = append(r.found, *p)
	}
}

func mayBeginWithVerb(text string) bool {
	start := 0
	for start < len(text) && letterCodes[text[start]] == 0 && text[start] != '`' {
		start++
	}
	key, _, end := keysOf(text, start)
	isLabel := words.HasPrefix(text[end:], "**:", ":**", ":")
	found := theCueTable().of(key)
	isOrder := found&isVerb != 0 && !isLabel
	return isOrder || found&isOpener != 0
}

var dropsMarks = strings.NewReplacer("**", "", "*", "", "__", "", "\r", "", "\t", " ")

// rawSentences returns the sentences of a passage, nearly as the parser would give them.
func rawSentences(text string) []string {
	if strings.ContainsAny(text, "*_\r\t") {
		text = dropsMarks.Replace(text)
	}
	if strings.Contains(text, "\n") {
		text = words.Squeeze(text)
	}
	var sentences []string
	for part := range strings.SplitSeq(text, "。") {
		for sentence := range strings.SplitSeq(part, ". ") {
			if sentence = strings.TrimSpace(sentence); sentence != "" {
				sentences = append(sentences, sentence)
			}
		}
	}
	return sentences
}
