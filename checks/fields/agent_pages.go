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

// isPageForAgents reports whether a file among agents is none, but is there for them or their authors to read.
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
	// A plugin may keep the prompts for its helpers where agents would be, and have them read by path.
	if p.Origin == host.Packaged && (p.Paths().Has(path.Join(p.Scope, "SKILL.md")) || p.Peers().IsReadByPath()) {
		return true
	}
	stem := strings.TrimSuffix(path.Base(p.Path), path.Ext(p.Path))
	isInCapitals := stem == strings.ToUpper(stem) && stem != strings.ToLower(stem) && stem != "AGENT" && len(stem) > len("DBA")
	return isInCapitals || words.HasSuffix(stem, "-guide", "-guidelines", "-format", "-template", "-conventions", "-protocol")
}
