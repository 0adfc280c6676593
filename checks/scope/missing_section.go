package scope

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// MissingSection finds a file that lacks a section which the project requires.
var MissingSection = check.New(check.Check{
	Name:     "missing-section",
	Title:    msg.F("Required section is missing"),
	Kinds:    host.Markdown,
	Severity: finding.Low,
	Rewords:  true,
	Needs:    check.Needs{check.Markdown},
	Run:      missingSection,
})

// section is a required title, with the words of which a heading needs one.
type section struct {
	title string
	// japaneseTitle is written into a Japanese file, if it is set.
	japaneseTitle string
	accepts       []string
	// prompts say what to write in it, in English and in Japanese.
	prompts [2]string
}

var houseSections = []section{
	{"Role Constraints", "制約", []string{
		"constraint", "boundar", "limitation", "limits", "guardrail", "restriction",
		"scope", "rules", "must not", "do not", "don't", "never", "avoid",
		"制約", "制限", "禁止", "範囲", "ルール", "约束",
	}, [2]string{"What this agent never does, and what it leaves to others.", "このエージェントが行わないこと、他に任せること"}},
	{
		"Output Format", "出力形式",
		[]string{"output", "format", "deliverable", "report", "response", "return", "出力", "成果物", "報告", "形式", "输出"},
		[2]string{"The parts of the answer, in order, with one example.", "回答に含める項目とその順序、例を 1 つ"},
	},
}

func missingSection(p *check.Pass) {
	var required []section
	for _, title := range p.Settings.Sections[p.Kind] {
		title = strings.Trim(title, "# ")
		required = append(required, section{title: title, accepts: []string{strings.ToLower(title)}})
	}
	for _, s := range houseSections {
		standsForIt := func(own section) bool { return words.ContainsAny(strings.ToLower(own.title), s.accepts...) }
		if p.Strict() && p.Kind == host.Agent && !slices.ContainsFunc(required, standsForIt) {
			required = append(required, s)
		}
	}
	if len(required) == 0 || !p.IsMarkdown() {
		return
	}
	for _, s := range required {
		if empty, isFilled := s.find(p.Markdown()); !isFilled {
			p.Report(s.fault(p, empty))
		}
	}
}

// find reports whether the file has the section with something in it. If not, it returns its bare heading, or nil.
func (s section) find(body *markdown.Doc) (empty *markdown.Block, isFilled bool) {
	blocks := body.Blocks()
	for i, b := range blocks {
		if !isTitle(b) || !words.ContainsAny(strings.ReplaceAll(words.Squeeze(b.Title()), "_", " "), s.accepts...) {
			continue
		}
		if hasContent(b, blocks[i+1:]) {
			return nil, true
		}
		empty = cmp.Or(empty, b)
	}
	return empty, false
}

func isTitle(b *markdown.Block) bool {
	const longestLabel = 60
	isLabel := b.Kind == markdown.Paragraph && b.IsLabel() && b.Len() < longestLabel
	return b.Kind == markdown.Heading || b.Kind == markdown.Tag || isLabel
}

// hasContent reports whether the blocks after a title say something before its section ends.
func hasContent(title *markdown.Block, after []*markdown.Block) bool {
	// A rule in bold looks like a label, and is its own content.
	if title.Kind == markdown.Paragraph {
		return true
	}
	for _, b := range after {
		switch {
		case b.Kind == markdown.Heading && title.Kind == markdown.Heading && b.Level <= title.Level:
			return false
		case b.Kind == markdown.Paragraph || b.Kind == markdown.Code:
			return true
		}
	}
	return false
}

func (s section) fault(p *check.Pass, empty *markdown.Block) check.Fault {
	f := check.Fault{WholeFile: true, Subject: s.title}
	prompt := s.prompts[0]
	if words.HasHiragana(p.Text) {
		s.title, prompt = cmp.Or(s.japaneseTitle, s.title), s.prompts[1]
	}
	// The skeleton is a comment, so that the section counts as empty until somebody has written it.
	skeleton := "<!-- " + cmp.Or(prompt, s.title) + " -->"
	if empty != nil {
		f.Message = msg.F("The section %q is empty.", s.title)
		f.Related = []check.Related{{Span: empty.Span, Message: msg.F("Its heading.")}}
		f.Fix = check.Advise(msg.F("Write what belongs under %q", s.title))
		f.Slot = check.Slot{Span: source.At(source.Line(p.Text, empty.Start).End, 0), Before: "\n\n"}
		if rest := strings.TrimLeft(p.Text[f.Slot.Start:], " \r\n"); strings.HasPrefix(rest, skeleton) {
			f.Slot.End = len(p.Text) - len(rest) + len(skeleton)
		}
		return f
	}
	end := source.Line(p.Text, len(strings.TrimRight(p.Text, " \t\r\n"))).End
	f.Message = msg.F("The file has no section %q.", s.title)
	f.Slot = check.Slot{Span: source.At(end, 0), Before: "\n\n## " + s.title + "\n\n"}
	added := strings.ReplaceAll(f.Slot.Before+skeleton, "\n", source.Newline(p.Text, end))
	f.Fix = check.Draft(msg.F("Add the section %q, and write what belongs in it", s.title), source.Insert(end, added))
	return f
}
