package frontmatter

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// blockScan follows the lines of a block far enough to tell YAML from Markdown.
type blockScan struct {
	last       source.Span // the last line that is plainly YAML
	key        string      // of the field that the last line belongs to
	head       string      // what follows the colon of that key
	afterBlank bool        // a blank line has passed since the last line

	// markdownStart is the offset of the first line that looks more like Markdown than YAML, or 0.
	markdownStart int
	hasGap        bool // a blank line stands just above markdownStart, or after it
	fieldsResume  bool // a known field stands after markdownStart

	hasNonYAML  bool // some line is no YAML at all
	hasSentence bool // some line is a sentence with a label, set off by a blank line
	hasFence    bool // some line is a code fence
	hasHeading  bool // some line is a Markdown heading
}

// close finds the end of the YAML that begins at start.
func (b *Block) close(text string, start int) {
	var s blockScan
	previous := ""
	for span := range source.Lines(text, start) {
		line := span.Of(text)
		if isDelimiter(line) {
			if s.endsAtDelimiter(text, previous, span) {
				b.endAt(text, start, span)
				return
			}
			b.leaveOpen(text, start, &s, !s.hasNonYAML)
			return
		}
		if fix := s.closerFix(text, span); fix != nil {
			b.endAt(text, start, span)
			b.Faults = append(b.Faults, Fault{Kind: BadCloser, Span: span, Fix: fix})
			return
		}
		s.add(line, span)
		previous = line
		if s.sawMarkdown() && span.End-start > MaxSize {
			break
		}
	}
	b.leaveOpen(text, start, &s, false)
}

func (b *Block) endAt(text string, start int, closer source.Span) {
	b.YAML, b.Body = source.Span{Start: start, End: closer.Start}, source.NextLine(text, closer.End)
}

func (s *blockScan) add(line string, span source.Span) {
	if isBlank(line) {
		s.afterBlank = true
		return
	}
	isInsideValue := isIndented(line) && !s.afterBlank
	if isComment(line) && !isInsideValue {
		if s.afterBlank && strings.HasPrefix(strings.TrimLeft(line, "#"), " ") {
			s.hasHeading = true
		}
		return
	}
	s.classify(line, span)
	blankSeen := s.hasGap || s.afterBlank
	s.hasGap = s.sawMarkdown() && blankSeen
	s.afterBlank = false
	if !s.sawMarkdown() {
		s.last = span
	}
}

// classify takes a line for a field, for more of the last value, or for Markdown.
func (s *blockScan) classify(line string, span source.Span) {
	k, isKey := readKey(line)
	mayBeField := isFieldLike(k.key) || s.key == ""
	isItemOfField := isItem(line) && isFiller(s.head)
	continues := isIndented(line) || isItemOfField || s.isInFlow(line)
	switch {
	case isKey && mayBeField:
		s.beginField(k.key, line[k.value:])
	case continues && s.acceptsContinuation(line):
	case continues && s.isValidAfterBlank(line):
		s.noteMarkdown(span) // valid YAML, but an unclosed block ends above it
	case isKey:
		s.noteMarkdown(span)
		s.head = line[k.value:]
		if s.afterBlank && words.HasSuffix(line, ".", "。") {
			s.hasSentence = true
		}
	default:
		s.noteMarkdown(span)
		s.hasNonYAML = true
		s.hasFence = s.hasFence || isFence(line)
		s.fieldsResume = s.fieldsResume && !s.afterBlank
	}
}

func (s *blockScan) beginField(key, head string) {
	s.key, s.head = key, head
	if s.sawMarkdown() && isKnown(key) && !s.hasFence {
		s.fieldsResume = true
	}
	if s.fieldsResume && !s.hasGap {
		*s = blockScan{key: key, head: head} // what looked like Markdown was a value that went on at column 0
	}
}

// acceptsContinuation reports whether a line that continues a value gives no new reason to suspect Markdown.
func (s *blockScan) acceptsContinuation(line string) bool {
	if s.sawMarkdown() || !s.afterBlank {
		return true
	}
	return isIndented(line) && s.isOpen()
}

// isValidAfterBlank reports whether a line that continues a value after a blank line still counts as YAML.
func (s *blockScan) isValidAfterBlank(line string) bool {
	followsYAML := s.last.Len() > 0 && !s.hasHeading
	return isIndented(line) || followsYAML
}

func (s *blockScan) sawMarkdown() bool { return s.markdownStart > 0 }

func (s *blockScan) noteMarkdown(line source.Span) {
	if !s.sawMarkdown() {
		s.markdownStart = line.Start
	}
}

// isOpen reports whether the field goes on over blank lines.
func (s *blockScan) isOpen() bool { return isFiller(s.head) || isBlockHeader(s.head) }

func (s *blockScan) isInFlow(line string) bool {
	opensTopLevelMap := words.HasPrefix(line, "{") && s.key == ""
	return opensTopLevelMap || words.HasPrefix(line, "]", "}")
}

// endsAtDelimiter tells a closing line from a horizontal rule in the body of an unclosed file.
func (s *blockScan) endsAtDelimiter(text, previous string, delimiter source.Span) bool {
	switch {
	case !s.hasNonYAML:
		return !s.hasSentence || !isBlank(previous) || s.fieldsResume
	case s.fieldsResume || s.endsExample(text, delimiter):
		return true
	default:
		return !s.hasFence && !s.hasHeading && !isBlank(previous)
	}
}

// endsExample reports whether the text that looks like Markdown ends with an </example> tag just above line,
// which makes it part of a description.
func (s *blockScan) endsExample(text string, line source.Span) bool {
	if !s.sawMarkdown() {
		return false
	}
	from := max(s.markdownStart, strings.LastIndex(text[:line.Start], "</example"))
	_, after, closed := strings.Cut(text[from:line.Start], "</example")
	_, after, _ = strings.Cut(after, ">")
	hasText := func(rest string) bool { return !isFiller(rest) }
	return closed && !slices.ContainsFunc(strings.Split(strings.TrimSpace(after), "\n"), hasText)
}

// closerFix returns the edit that makes a closing line of one that was meant to be, or nil.
func (s *blockScan) closerFix(text string, span source.Span) []source.Edit {
	line := span.Of(text)
	near := isNearDelimiter(line) || strings.TrimRight(line, " \t") == "..."
	glued := strings.HasPrefix(line, "---") && !near
	mayBeCloser := near || glued
	if !mayBeCloser || s.key == "" {
		return nil
	}
	if s.isInBody() && !s.endsExample(text, span) {
		return nil
	}
	if closedBelow(text, span, isIndented(line) && s.isOpen()) {
		return nil
	}
	if glued {
		rest := strings.TrimLeft(line, "- \t")
		return source.Rewrite(text, span, "---"+source.Newline(text, span.Start)+rest)
	}
	return source.Rewrite(text, span, "---")
}

// isInBody reports whether the scan seems to have left the frontmatter for the Markdown below it.
func (s *blockScan) isInBody() bool {
	if !s.sawMarkdown() {
		return false
	}
	mayBeWrappedProse := proseKeys[s.key] && !s.hasGap && !s.hasFence
	hasBodyText := s.hasNonYAML && !mayBeWrappedProse && !s.fieldsResume
	return hasBodyText || s.afterBlank
}

// closedBelow reports whether more YAML and then a true closing line follow the given line.
func closedBelow(text string, line source.Span, inScalar bool) bool {
	for span := range source.Lines(text[:min(len(text), line.End+MaxSize)], source.NextLine(text, line.End)) {
		line := span.Of(text)
		k, isKey := readKey(line)
		switch {
		case isDelimiter(line):
			return true
		case isKey && isFieldLike(k.key), isIndented(line), inScalar && isBlank(line):
		default:
			return false
		}
	}
	return false
}

// leaveOpen ends a block that has no closing line at its last line of YAML.
func (b *Block) leaveOpen(text string, start int, s *blockScan, swallows bool) {
	if s.last.Len() == 0 {
		b.YAML, b.Body = source.At(start, 0), start
		b.Faults = append(b.Faults, Fault{Kind: Unclosed, Span: b.Opener})
		return
	}
	b.Body = source.NextLine(text, s.last.End)
	b.YAML = source.Span{Start: start, End: b.Body}
	last := strings.TrimRight(s.last.Of(text), " \t")
	if value, glued := strings.CutSuffix(last, "---"); glued && !isBlank(value) {
		b.YAML.End = s.last.Start + len(strings.TrimRight(value, " "))
		closer := source.Span{Start: b.YAML.End, End: s.last.End}
		fix := source.Replace(closer, source.Newline(text, closer.Start)+"---")
		b.Faults = append(b.Faults, Fault{Kind: BadCloser, Span: closer, Fix: fix})
		return
	}
	f := Fault{Kind: Unclosed, Span: b.Opener, Fix: source.AddLine(text, s.last.End, "---")}
	if swallows {
		f.Kind = Swallows
	}
	f.Guess = s.mayGoOn(text, b.Body) || hasFieldBelow(text, b.Body)
	b.Faults = append(b.Faults, f)
}

// mayGoOn reports whether the text at body may as well be more of the last value.
func (s *blockScan) mayGoOn(text string, body int) bool {
	switch {
	case !s.sawMarkdown():
		return false
	case strings.HasPrefix(text[s.markdownStart:], "<example"):
		return true
	case s.markdownStart != body:
		return false
	default:
		last := s.last.Of(text)
		isEmptyBlockScalar := isBlockHeader(s.head) && !isIndented(last)
		sentenceEnded := words.HasSuffix(strings.TrimSpace(last), ".", "。", `"`, "'") && text[body] < 'a'
		continuesSentence := proseKeys[s.key] && words.IsByte(text[body]) && !sentenceEnded
		return isEmptyBlockScalar || continuesSentence
	}
}
