package fields

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/words"
)

var pageFolders = words.NewSet(`rules templates shared _shared references reference docs examples partials includes
	test tests fixtures archive archived guides`)

var pageEndings = []string{"-guide", "-guidelines", "-format", "-template", "-conventions", "-protocol"}

// isPageForAgents reports whether a file among agents or skills is none, but is there to be read.
func isPageForAgents(p *check.Pass) bool {
	if isNested := p.Kind == host.Skill && p.Bundle != "."; isNested && !p.Front().Present && !p.Strict() {
		above := path.Dir(p.Bundle)
		return above != "." && p.Paths().Has(path.Join(above, "SKILL.md")) // that skill has it read by path
	}
	isAgentsKey := func(f *data.Field) bool { return host.IsKey(host.Agent, f.Key) }
	if p.Kind != host.Agent || p.Strict() || !p.IsMarkdown() || slices.ContainsFunc(p.Fields().Members(), isAgentsKey) {
		return false
	}
	if _, below, _ := strings.Cut("/"+path.Dir(p.Path), "/agents/"); pageFolders.HasAny(strings.Split(below, "/")) {
		return true
	}
	// Where the agents at the top have fields, a folder below in which no file has any holds their pages.
	if path.Base(path.Dir(p.Path)) != "agents" && p.Peers().IsAmongPages() {
		return true
	}
	if p.Origin == host.Packaged && isHelpersPrompt(p) {
		return true
	}
	stem := strings.TrimSuffix(path.Base(p.Path), path.Ext(p.Path))
	isRole := stem == "AGENT" || len(stem) <= len("DBA")
	isInCapitals := stem == strings.ToUpper(stem) && stem != strings.ToLower(stem) && !isRole
	return isInCapitals || words.HasSuffix(stem, pageEndings...)
}

// isHelpersPrompt reports whether a plugin keeps the file where an agent would be, and has it read by path.
func isHelpersPrompt(p *check.Pass) bool {
	isOneSkill := p.Paths().Has(path.Join(p.Scope, "SKILL.md"))
	return isOneSkill || p.Peers().IsReadByPath()
}
