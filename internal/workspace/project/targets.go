package project

import (
	"fmt"
	"path"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/discover"
	"github.com/skillvet/skillvet/internal/workspace/git"
)

// TargetIndex knows the names of the repository's skills, agents, commands and servers, and what its settings allow.
var TargetIndex = &Index{Name: "targets", facts: func(_ *Project, v version) map[string]string {
	switch {
	case v.file.Kind == host.MCP:
		return map[string]string{v.file.Path: fmt.Sprint(serversIn(v.file, v.text))}
	case v.file.Kind == host.Settings:
		return map[string]string{v.file.Path: fmt.Sprint(allowedIn(v.file, v.text))}
	case !v.file.Kind.Is(host.Skill | host.Agent):
		return nil
	}
	if h := v.header(); h != nil && h.Name != v.file.Stem() {
		return map[string]string{h.Name: v.file.Path}
	}
	return nil
}}

// Callable are the kinds of file that are called by name.
const Callable = host.Skill | host.Agent | host.Command | host.Prompt

// Targets answers whether something that is named for use exists.
type Targets View

// Targets returns the view's index of targets.
func (v *View) Targets() *Targets { return (*Targets)(v) }

// Has reports whether any skill, agent or command has the name. One that is installed with the file is found quickly.
func (x *Targets) Has(name string) bool {
	(*View)(x).record(TargetIndex, name)
	p := x.project
	for _, kind := range []host.Kind{host.Skill, host.Agent, host.Command} {
		if p.collectionOf(x.file, kind).byStem[name] != nil {
			return true
		}
	}
	for _, ending := range slices.Concat(targetEndings, workflowEndings) {
		if slices.ContainsFunc(p.named(".", name+ending), p.mayBeTarget) {
			return true
		}
	}
	return p.targetNames.Get(struct{}{}, p.readTargetNames)[name]
}

// mayBeTarget reports whether name is a skill's folder, or a file in a folder of agents, commands or workflows.
// An installer may copy it from there.
func (p *Project) mayBeTarget(name string) bool {
	switch ending := path.Ext(name); {
	case p.Tree.Has(name + "/SKILL.md"):
		return true
	case slices.Contains(workflowEndings, ending):
		return path.Base(path.Dir(name)) == "workflows"
	default:
		return ending != "" && words.ContainsAny(name, "agent", "command", "prompt", "workflow")
	}
}

var workflowEndings = []string{".js", ".mjs", ".ts"}

// targetEndings turn a name into that of its file or its folder.
var targetEndings = []string{"", ".md", ".agent.md", ".prompt.md", ".toml"}

func (p *Project) readTargetNames() words.Set {
	files := slices.DeleteFunc(p.Walk(discover.NoBundles, ".").Files, func(f host.File) bool {
		return !f.Kind.Is(Callable) || !f.IsCertain()
	})
	names := words.Set{}
	for _, name := range iter.Map(files, p.writtenName) {
		names[name] = true
	}
	return names
}

// PluginName returns the name of the plugin that the view's file is part of, or "".
func (x *Targets) PluginName() string {
	manifests, _ := host.Markers()
	for _, manifest := range manifests {
		if name := path.Join(x.file.Scope, manifest); x.project.Tree.Has(name) {
			identifier, _ := (*View)(x).Manifests().Identity(name)
			return identifier.Str()
		}
	}
	return ""
}

// Servers returns the names of the servers in the file at name.
func (x *Targets) Servers(name string) []string {
	(*View)(x).record(TargetIndex, name)
	text, _ := x.project.Tree.Read(name)
	return serversIn(new(x.project.Classify(name)), text)
}

func serversIn(f *host.File, text string) (names []string) {
	for e := range f.Read(parseManifest(text), false).With(host.Server) {
		names = append(names, e.Key())
	}
	return names
}

// Allowed returns the rules that allow something in the settings at name.
func (x *Targets) Allowed(name string) []string {
	(*View)(x).record(TargetIndex, name)
	text, _ := x.project.Tree.Read(name)
	return allowedIn(new(x.project.Classify(name)), text)
}

func allowedIn(f *host.File, text string) (rules []string) {
	for e := range f.Read(parseManifest(text), false).Own(host.AllowRules) {
		for _, rule := range e.Value.Strings() {
			rules = append(rules, rule.Text)
		}
	}
	return rules
}

// LostTarget returns the last removal of a file of one of kinds that had the name, beside the view's file.
func (x *History) LostTarget(kinds host.Kind, name string) (last Removal, ok bool) {
	candidates := slices.DeleteFunc(slices.Clone(x.timeline().RemovedNamed("SKILL.md")), func(file string) bool {
		return path.Base(path.Dir(file)) != name
	})
	for _, ending := range targetEndings[1:] {
		candidates = append(candidates, x.timeline().RemovedNamed(name+ending)...)
	}
	for _, file := range candidates {
		removal, _ := x.Removal(file)
		was := x.project.Classify(file)
		isCompanion := was.Kind.Is(kinds) && was.IsCertain() && host.IsBelow(x.file.Scope, file)
		if isLater := !ok || removal.Step < last.Step; isLater && isCompanion {
			last, ok = removal, true
		}
	}
	return last, ok
}

// SuccessorOf returns the name under which a removed skill, agent or command lives on, or "".
func (x *History) SuccessorOf(removal Removal) string {
	if move, ok := x.MoveOf(removal); ok {
		if file := x.project.Classify(move.To); file.Kind.Is(Callable) {
			return file.Stem()
		}
	}
	return ""
}

// LostServer returns when the file at name lost a server, and the one that the same step added in its place, if any.
func (x *History) LostServer(name, server string) (step git.Step, successor string, ok bool) {
	file := new(x.project.Classify(name))
	defines := func(text string) bool { return slices.Contains(serversIn(file, text), server) }
	last, ok := x.LastVersionThat(name, x.WhenWritten(server), defines)
	if !ok {
		return 0, "", false
	}
	before := serversIn(file, last.Text)
	added := slices.DeleteFunc(serversIn(file, x.TextAfter(name, last.Until)), func(other string) bool {
		return slices.Contains(before, other)
	})
	if added = slices.Compact(slices.Sorted(slices.Values(added))); len(added) == 1 {
		successor = added[0]
	}
	return last.Until, successor, true
}
