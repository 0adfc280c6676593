package project

import (
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/rule"
	"github.com/skillvet/skillvet/internal/text/source"
)

// SkillRuleIndex knows the rules that many skills of a project repeat.
var SkillRuleIndex = &Index{Name: "skillrules", facts: func(_ *Project, v version) map[string]string {
	if v.file.Kind != host.Skill || v.file.Origin != host.Project {
		return nil
	}
	return map[string]string{"": indexRules(v.file, v.text, rule.Firm).summary()}
}}

// ManySkills is where a repeated rule begins to look like the project's. Two skills may well share one by chance.
const ManySkills = 3

// Copy is a rule in one skill.
type Copy struct {
	File *host.File
	Span source.Span
}

// SkillRules answers questions about the rules that a skill shares with others.
type SkillRules View

// SkillRules returns the view's index of shared rules.
func (v *View) SkillRules() *SkillRules { return (*SkillRules)(v) }

// FirstHere returns, by wording, the copies of each rule that many skills have and this one has first.
func (x *SkillRules) FirstHere() map[string][]Copy {
	(*View)(x).record(SkillRuleIndex, "")
	return x.project.collectionOf(x.file, host.Skill).sharedRules().byFirstSkill[x.file.Path]
}

type sharedRules struct{ byFirstSkill map[string]map[string][]Copy }

func (p *Project) newSharedRules(skills []host.File) *sharedRules {
	byWording := map[string][]Copy{}
	// Each skill's rules are dropped once they are merged, which keeps a large project in little memory.
	for batch := range slices.Chunk(skills, 1024) {
		for i, rules := range iter.Map(batch, func(f *host.File) *Rules { return p.readRules(f, rule.Firm) }) {
			for wording, copies := range rules.ByWording {
				if copies[0].Scope == "" {
					byWording[wording] = append(byWording[wording], Copy{&batch[i], copies[0].Span})
				}
			}
		}
	}
	shared := &sharedRules{map[string]map[string][]Copy{}}
	for wording, copies := range byWording {
		if len(copies) < ManySkills {
			continue
		}
		first := copies[0].File.Path
		if shared.byFirstSkill[first] == nil {
			shared.byFirstSkill[first] = map[string][]Copy{}
		}
		shared.byFirstSkill[first][wording] = copies
	}
	return shared
}
