package fields

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// NameMismatch finds a name that differs from the skill's folder or the agent's file.
var NameMismatch = check.New(check.Check{
	Name:     "name-mismatch",
	Title:    msg.F("Name differs from the path"),
	Kinds:    host.Skill | host.Agent,
	Severity: finding.Low,
	Needs:    renameNeeds,
	Run:      nameMismatch,
})

func nameMismatch(p *check.Pass) {
	field, stem := writtenName(p), project.Composed(p.Stem())
	if field == nil || stem == "" || p.Misplaced == host.Loose {
		return
	}
	name := project.Composed(field.Value.Text)
	// An agent's name is also what the menu shows, and a prefix is a deliberate namespace.
	isDeliberate := strings.ContainsFunc(name, isForDisplay) || strings.HasSuffix(name, stem)
	if isAllowed := p.Kind == host.Agent && isDeliberate && !p.Strict(); isAllowed || name == stem {
		return
	}
	if isExcused := !p.Strict() && isChosen(p, name, stem); isExcused || isSample(p) {
		return
	}
	refusal := p.Reading().Refusal("name", field.Value.Text)
	if refusal != nil && refusal.Effects.Harmed() != 0 && p.Settings.Runs(NameFormat.Name, false) {
		return
	}
	f := check.Fault{Span: field.Value.Span, Message: msg.F("The name %q differs from the file name %q.", name, stem)}
	if p.Kind == host.Skill {
		f.Message = msg.F("The name %q differs from the folder %q.", name, stem)
	}
	rename(p, &f, field)
	p.Report(f)
}

func isForDisplay(r rune) bool {
	const firstSymbol = 0x2000
	return unicode.IsUpper(r) || unicode.IsSpace(r) || r >= firstSymbol
}

func isChosen(p *check.Pass, name, stem string) bool {
	return isShortOnPurpose(p, name, stem) || isConvention(p, name, stem)
}

var ordinal = words.Pattern(`^(?:\d+|[a-z])[-_.]`)

// isShortOnPurpose reports whether the path and the name differ in a way that authors choose.
func isShortOnPurpose(p *check.Pass, name, stem string) bool {
	if isNumberedFolderOf(name, stem) {
		return true
	}
	// A plugin's users call its skills and agents by their names, and never see the paths.
	if p.Origin == host.Packaged {
		return true
	}
	// No host lists a file that only its fields make an agent. A suffix keeps an agent apart from its command.
	if p.Kind == host.Agent {
		differsInSuffix := strings.HasSuffix(name, "-agent") || stem == name+"-agent"
		return p.Requires == host.IfAgent || differsInSuffix || slices.Equal(words.OfName(stem), words.OfName(name))
	}
	if isMarkedFolder := strings.HasSuffix(stem, "--"+name) || stem == name+".skill"; isMarkedFolder {
		return true
	}
	return hasPrefixFromAbove(p, name)
}

// isConvention reports whether the project names other files apart from their paths too, as titles, as longer
// forms, or as the names by which it calls them.
func isConvention(p *check.Pass, name, stem string) bool {
	if strings.Contains(name, " ") {
		return p.Peers().IsAnotherTitled()
	}
	if strings.HasPrefix(name, stem+"-") {
		return p.Peers().IsAnotherNamedApart()
	}
	_, isCalledSo := p.NameUses().Elsewhere(name)
	return isCalledSo && p.Peers().IsAnotherNamedApart()
}

// isNumberedFolderOf reports whether a path only adds a mark to the name by which its files are sorted.
func isNumberedFolderOf(name, stem string) bool {
	rest := ordinal().ReplaceAllString(stem, "")
	return rest != stem && strings.HasSuffix("-"+name, "-"+rest)
}

// isSample reports whether a file is a template or another skill's material, which gets its path when it is copied out.
func isSample(p *check.Pass) bool {
	if stem := p.Stem(); stem == "template" || strings.HasSuffix(stem, "-template") {
		return true
	}
	return p.Kind == host.Skill && p.Paths().IsSampleSkill(p.Bundle)
}
