package fields

import (
	"path"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// NameFormat finds a name in a form that a host refuses.
var NameFormat = check.New(check.Check{
	Name:     "name-format",
	Title:    msg.F("Name has a refused form"),
	Kinds:    host.Skill | host.Agent,
	Severity: finding.Low,
	Needs:    renameNeeds,
	Run:      nameFormat,
})

func nameFormat(p *check.Pass) {
	field := writtenName(p)
	if field == nil {
		return
	}
	name, stem := project.Composed(field.Value.Text), project.Composed(p.Stem())
	refusal := p.Reading().Refusal("name", name)
	if refusal == nil {
		return
	}
	// Where no host minds, name-mismatch has the same cause and the same fix.
	if isMismatch := name != stem && stem != ""; isMismatch && refusal.Effects.Harmed() == 0 {
		return
	}
	if loadsAtHome := p.Home&^refusal.Effects.Harmed() != 0; loadsAtHome && !p.Strict() && isFormOfSiblings(p, name) {
		return
	}
	f := check.Fault{
		Span: field.Value.Span, Effects: refusal.Effects,
		Message: msg.F("The name %q is not of the allowed form (%s).", name, refusal.Node.Form),
	}
	rename(p, &f, field)
	p.Report(f)
}

// isFormOfSiblings reports whether most skills beside this one have a refused name too, as a project that serves only
// one host may choose.
func isFormOfSiblings(p *check.Pass, name string) bool {
	if p.Kind != host.Skill || name != p.Stem() {
		return false
	}
	const fewest, enough = 3, 50
	siblings, refused := p.Paths().NamesIn(path.Dir(p.Bundle)), 0
	siblings = siblings[:min(len(siblings), enough)]
	for _, sibling := range siblings {
		if sibling[0] == name[0] && p.Reading().Refusal("name", sibling) != nil {
			refused++
		}
	}
	return refused >= fewest && 2*refused > len(siblings)
}
