package files

import (
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// AccidentalExpansion finds prose that a host takes for an argument or a shell command.
var AccidentalExpansion = check.New(check.Check{
	Name:     "accidental-expansion",
	Title:    msg.F("Prose is expanded by accident"),
	Kinds:    host.Skill | host.Command,
	Severity: finding.Medium,
	Needs:    check.Needs{check.Hits, check.Markdown, check.Fields},
	Run:      accidentalExpansion,
})

var (
	bangs = phrase.NewGroup("!`")
	// An argument that is not given leaves its placeholder alone, so only low numbers are at risk.
	dollars = phrase.NewGroup("$0", "$1", "$2")
	amount  = words.Pattern(`^(?:[.,]\d|/(?:mo|month|day|year|yr|hr|hour|user|seat)\b|` +
		` (?:per|million|billion|each|USD)\b)`)
	anyAmount = words.Pattern(`(?:^|[^\\])\$\d`)
	// standIn matches what people write in place of a command.
	standIn = words.Pattern(`^(?:<[\w -]+>|(?:(?:shell|bash|your|some)[ _-])?(?:command|cmd)|\.{3}|…)$`)
)

func accidentalExpansion(p *check.Pass) {
	if !p.IsMarkdown() {
		return
	}
	runners := host.Where(func(h *host.Profile) bool { return h.Expansions.Backticks })
	for _, hit := range p.Hits(bangs) {
		bang(p, hit, runners)
	}
	// A skill that names no arguments is not written to be called with any.
	fillers := host.Where(func(h *host.Profile) bool { return h.Expansions.Numbers })
	isPluginsSkill := p.Origin == host.Packaged && p.Kind == host.Skill && !p.Strict()
	isFillersOwn := p.Home&^fillers == 0 && !isPluginsSkill
	if isFillersOwn || p.Fields().Get("argument-hint") != nil || strings.Contains(p.Text, "$ARGUMENTS") {
		prices(p, fillers)
	}
}

// bang reports an exclamation mark that ends a code span, where it makes a command of the words that follow,
// and a command that is only shown.
func bang(p *check.Pass, hit source.Span, runners host.Set) {
	before, after := p.LineAround(hit)
	command, _, closed := strings.Cut(after, "`")
	if !closed || command == "" || !words.HasSuffix(" "+before, " ", "\t") {
		return
	}
	b := p.Markdown().At(hit.Start)
	if b == nil {
		return
	}
	code, isInCode := source.Within(b.Prose().Code, hit.Start)
	switch endsCode := isInCode && code.End == hit.Start+1; {
	case endsCode && before == "":
	case endsCode:
		p.ReportHarm(check.Fault{
			Span: hit, Effects: host.Misread.On(runners),
			Message: msg.F("A space, an exclamation mark and a backtick make a shell command of %q.",
				strings.TrimSpace(command)),
			Fix: check.Draft(msg.F("Remove the space before the exclamation mark, or use quotes in place of backticks"),
				source.Replace(source.At(hit.Start-1, 1), "")).Because(msg.F("The edit changes the quoted text.")),
		})
	case isInCode || standIn().MatchString(command):
		p.ReportHarm(check.Fault{
			Span: source.At(hit.Start, hit.Len()+len(command)+1), Effects: host.Misread.On(runners),
			Outcome: msg.F("the command goes wrong when it runs"),
			Message: msg.F("This shows how a command is written, but %q is run each time the file loads.", command),
			Fix:     check.Advise(msg.F("Describe the syntax in words, or move the example to a reference file")),
		})
	}
}

// prices reports the amounts of money in a file as one finding, since one habit causes them all.
func prices(p *check.Pass, fillers host.Set) {
	var found []source.Span
	for _, hit := range p.Hits(dollars) {
		isEscaped := strings.HasSuffix(p.Text[:hit.Start], `\`)
		if isEscaped || !amount().MatchString(p.Text[hit.End:min(len(p.Text), hit.End+12)]) {
			continue
		}
		if b := p.Markdown().At(hit.Start); b != nil && b.Kind <= markdown.Heading && !b.Prose().IsLiteral(hit.Start) {
			found = append(found, hit)
		}
	}
	if len(found) == 0 {
		return
	}
	var edits []source.Edit
	done := 0
	for _, hit := range found {
		// The other amounts on its line change too, so that a range keeps one notation.
		line := source.Line(p.Text, hit.Start)
		for _, at := range anyAmount().FindAllStringIndex(line.Of(p.Text), -1) {
			sign := line.Start + at[1] - len("$0")
			if sign >= done && !p.Markdown().At(hit.Start).Prose().IsLiteral(sign) {
				edits = append(edits, source.Replace(source.At(sign, 1), "USD ")...)
			}
		}
		done = line.End
	}
	p.ReportHarm(check.Fault{
		Span: found[0], Effects: host.Misread.On(fillers),
		Message: msg.F("%s in this amount is replaced by an argument whenever enough of them are given.",
			found[0].Of(p.Text)),
		Fix: check.Draft(msg.F("Name the currency in place of the dollar sign"), edits).
			Because(msg.F("Only the author knows which dollar is meant.")),
	})
}
