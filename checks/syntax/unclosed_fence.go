package syntax

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// UnclosedFence finds a code fence that runs to the end of the file.
var UnclosedFence = check.New(check.Check{
	Name:     "unclosed-fence",
	Title:    msg.F("Code fence is not closed"),
	Kinds:    host.Markdown,
	Severity: finding.Medium,
	Needs:    check.Needs{check.Hits, check.Markdown, check.Front, check.Pages},
	Run:      unclosedFence,
})

var endIsAGuess = msg.F("Where the fence was meant to end is a guess.")

var fenceMarks = phrase.NewGroup("```", "~~~")

// fenceLine is a line that looks like the opener or closer of a fence.
type fenceLine struct {
	source.Span // from the first mark to the end of the line
	marks       string
	labelled    bool
}

func fenceLines(p *check.Pass) []fenceLine {
	lines := make([]fenceLine, 0, len(p.Hits(fenceMarks)))
	seen := p.Markdown().Body
	for _, hit := range p.Hits(fenceMarks) {
		if hit.Start < seen {
			continue
		}
		line := source.Line(p.Text, hit.Start)
		seen = line.End
		written := p.Text[hit.Start:line.End]
		label := strings.TrimLeft(written, written[:1])
		if strings.Trim(p.Text[line.Start:hit.Start], " \t>-*+.)0123456789") == "" && !strings.Contains(label, "`") {
			marks := written[:len(written)-len(label)]
			lines = append(lines, fenceLine{source.Span{Start: hit.Start, End: line.End}, marks, strings.TrimSpace(label) != ""})
		}
	}
	return lines
}

// comeInPairs spares most files the parser: every second line is the bare marks of the one before it.
func comeInPairs(lines []fenceLine) bool {
	for pair := range slices.Chunk(lines, 2) {
		if len(pair) < 2 || pair[1].labelled || pair[1].marks != pair[0].marks {
			return false
		}
	}
	return true
}

// pairUp has the parser pair the lines without what stands between or before them, as a reader of the raw text
// would. It returns the opener that is left over, and the first fence in which another seems to open.
func pairUp(text string, lines []fenceLine) (open *fenceLine, outer, inner int) {
	var alone strings.Builder
	starts := make([]int, len(lines))
	for i, line := range lines {
		starts[i] = alone.Len()
		alone.WriteString(line.Of(text))
		alone.WriteByte('\n')
	}
	outer = -1
	for _, b := range markdown.New(alone.String(), 0).Blocks() {
		first, _ := slices.BinarySearch(starts, b.Start)
		if b.Fence != nil && !b.Fence.Closed {
			open = &lines[first]
		}
		for i := first + 1; outer < 0 && i < len(lines) && starts[i] < b.Inner.End; i++ {
			if lines[i].marks == lines[first].marks {
				outer, inner = first, i
			}
		}
	}
	return open, outer, inner
}

func unclosedFence(p *check.Pass) {
	lines := fenceLines(p)
	if comeInPairs(lines) {
		return
	}
	open, outer, inner := pairUp(p.Text, lines)
	if p.Front().Has(frontmatter.CodeFenced) {
		return
	}
	if open == nil {
		if outer >= 0 && lines[inner].labelled {
			closedByNext(p, lines[outer], lines[inner])
		}
		return
	}
	if isUnread := p.Kind == host.Reference && p.Bundle == "." && !p.Pages().IsPointedTo(); isUnread {
		return // a skill that is a whole repository has pages of every kind below it
	}
	blocks := p.Markdown().Blocks()
	i := slices.IndexFunc(blocks, func(b *markdown.Block) bool {
		return b.Fence != nil && !b.Fence.Closed && b.End >= open.Start
	})
	if i < 0 {
		return
	}
	b := blocks[i]
	if endsWithQuotation := b.Quoted && i+1 < len(blocks); endsWithQuotation {
		return
	}
	f := check.Fault{
		Span: b.Fence.Opener, Message: msg.F("This code fence is never closed, so all that follows it is code."),
	}
	code := b.Inner.Trim(p.Text)
	removal := check.Draft(msg.F("Remove the fence"), source.DeleteLines(p.Text, b.Fence.Opener)).Because(endIsAGuess)
	switch prose := firstProse(p.Text, b); {
	case outer >= 0 && lines[outer].Start < b.Start:
		nested(&f, p.Markdown().Nests(), lines[outer], lines[inner])
	case code.Len() == 0:
		f.Message, f.Fix = msg.F("This code fence closes nothing and holds nothing."), removal
	case b.Fence.Lang == "" && prose >= 0 && prose <= code.Start:
		f.Fix = removal
	case prose < 0:
		f.Fix = check.Draft(msg.F("Close the fence"), source.AddLine(p.Text, code.End, closerOf(p.Text, b))).
			ProvenIf(isPlainlyCode(b.Fence.Lang, code.Of(p.Text)), msg.F("All that follows the opener is code."), endIsAGuess)
	default:
		f.Fix = closeAbove(p, b, prose)
	}
	p.Report(f)
}

// closedByNext reports a block of code that lacks its closer, and so runs on to the end of the next one.
func closedByNext(p *check.Pass, opener, next fenceLine) {
	b := p.Markdown().At(opener.Start)
	isCode := b != nil && b.Fence != nil && codeLanguages[b.Fence.Lang]
	if !isCode || !b.Has(next.Start) || p.Markdown().IsInShownText(b.Start) {
		return
	}
	line, nextLine, prose := source.Line(p.Text, b.Start), source.Line(p.Text, next.Start), firstProse(p.Text, b)
	isFurtherIn := next.Start-nextLine.Start > b.Start-line.Start
	if prose < 0 || prose >= nextLine.Start || isFurtherIn {
		return
	}
	p.Report(check.Fault{
		Span:    b.Fence.Opener,
		Message: msg.F("This code fence is not closed before the next one opens, so the text between them is code."),
		Fix:     closeAbove(p, b, prose),
	})
}

func closeAbove(p *check.Pass, b *markdown.Block, prose int) check.Fix {
	lastCode := source.Span{Start: b.Start, End: prose}.Trim(p.Text).End
	return check.Draft(msg.F("Close the fence above the text that follows the code"),
		source.AddLine(p.Text, lastCode, closerOf(p.Text, b))).Because(endIsAGuess)
}

func closerOf(text string, b *markdown.Block) string {
	return continuation(text[source.Line(text, b.Start).Start:b.Start]) + b.Fence.Marks
}

// continuation returns what a later line needs in place of prefix to stay in the same list or quotation.
func continuation(prefix string) string {
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, prefix)
}

var (
	markdownLine = words.Pattern(`^(?:#{2,6} \S|[-*] [*\p{Lu}]|\d+\. \S|\*\*\p{L}|\|.*\|$|> \S|` + "```" + `\w)`)
	sentenceLine = words.Pattern(`^\p{Lu}[\p{Ll}']*,? [^=;{}]* [^=;{}]*$|^\p{Lu}[^=;{}()]*[.!?]$|^[^#/"']*。$`)
)

// firstProse returns the start of the first line in the fence that reads as Markdown, or -1.
func firstProse(text string, b *markdown.Block) int {
	afterBlank, first := false, true
	for span := range source.Lines(text[:b.Inner.End], b.Inner.Start) {
		line := span.Of(text)
		next := source.Line(text, source.NextLine(text, span.End)).Of(text)
		title := afterBlank && strings.HasPrefix(line, "# ") && strings.TrimSpace(next) == ""
		if !first {
			if title || markdownLine().MatchString(line) || sentenceLine().MatchString(line) {
				return span.Start
			}
		}
		afterBlank, first = strings.TrimSpace(line) == "", false
	}
	return -1
}

var (
	codeLanguages = words.NewSet(`sh bash zsh shell console fish powershell pwsh ps1 bat cmd python py js javascript jsx ts
		typescript tsx json jsonc toml ini go rust rs java kotlin swift c cpp csharp cs ruby rb php sql html xml css scss
		dockerfile make makefile hcl lua graphql`)
	// codeLine matches a line with the marks of code, or a short command.
	codeLine = words.Pattern(`[=(){}\[\];|$<>\\_/"]|\s--?\w|\w[.:]\w|^[a-z][\w-]*(?: [\w.-]+){0,3}:?$`)
	// proseLine matches an item, a keyword, the words of a sentence, or text in a script that code is not written in.
	proseLine = words.Pattern(`^(?:[-*+>]|\d+[.)])\s|\b(?:MUST|NEVER|ALWAYS|DO NOT)\b|` +
		`(?i:^(?:#+ *)?(?:never|always|do not|don't|you|note|important|warning|avoid|only|then|please)\b)|` +
		`^[^"'#/]*[^\x00-\x7f]`)
	// markupLine matches an import, an image, a link or a tag on a line of its own.
	markupLine  = words.Pattern(`^(?:@\S+[./]\S*$|!?\[[^\]]*\]\(|</?[\w-]+>$|<!--)`)
	commentLine = words.Pattern(`^(?:#|//|--) ?`)
)

// isPlainlyCode reports whether each line in a fence shows that it is code.
func isPlainlyCode(lang, code string) bool {
	if !codeLanguages[lang] || words.ContainsAny(code, "``", "~~~") {
		return false
	}
	afterBlank := false
	for line := range strings.Lines(code) {
		line = strings.TrimSpace(line)
		// After a blank line, a comment may be a heading and plain words a sentence.
		isComment := commentLine().MatchString(line) && !afterBlank
		isWords := afterBlank && !strings.ContainsAny(line, `=(){}[];|$<>\_/-`)
		looksLikeCode := isComment || codeLine().MatchString(line)
		isMarkup := markupLine().MatchString(line) && !words.ContainsAny(lang, "html", "xml", "sx")
		if line != "" {
			if proseLine().MatchString(line) || isWords || isMarkup || !looksLikeCode {
				return false
			}
		}
		afterBlank = line == ""
	}
	return true
}
