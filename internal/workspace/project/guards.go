package project

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/words"
)

// guardWord matches a name, or a pattern of names, in a host's configuration.
var guardWord = words.Pattern(`(?:[\w-]|\.?\*|\.\+)+`)

// guard is a word that a permission rule or a hook's matcher may be made of.
type guard struct{ pattern, path string }

// GuardBetween returns a configuration file with a word or a pattern that fits only one of two names.
// A rename from one to the other would then escape a rule or a hook, or come under one.
func (x *NameUses) GuardBetween(oldName, newName string) (string, bool) {
	for _, g := range x.project.allGuards() {
		fitsOld, _ := path.Match(g.pattern, oldName)
		if fitsNew, _ := path.Match(g.pattern, newName); fitsOld != fitsNew {
			return g.path, true
		}
	}
	return "", false
}

// allGuards returns those of the project before any fix, since no fix brings in a name or a pattern.
func (p *Project) allGuards() []guard {
	if p.original != nil {
		return p.original.allGuards()
	}
	return p.guards.Get(struct{}{}, p.readGuards)
}

func (p *Project) readGuards() []guard {
	var guards []guard
	toGlob, seen := strings.NewReplacer(".*", "*", ".+", "*"), words.Set{}
	for _, name := range p.TextFiles() {
		if ending := path.Ext(name); ending == ".md" || !p.Classify(name).Kind.Is(host.Settings|host.Hooks) {
			continue
		}
		for _, word := range guardWord().FindAllString(p.textOf(name), -1) {
			if !seen[word] {
				seen[word], guards = true, append(guards, guard{toGlob.Replace(word), name})
			}
		}
	}
	return guards
}

// IsInSettings reports whether a host's settings have name as a word.
func (x *NameUses) IsInSettings(name string) bool {
	isName := func(g guard) bool { return g.pattern == name }
	return slices.ContainsFunc(x.project.allGuards(), isName)
}

// ReaderOfCommands returns a script of the project that takes commands out of the view's file of hooks, or "".
func (x *NameUses) ReaderOfCommands() string {
	if x.file.Kind != host.Hooks {
		return ""
	}
	p, base := x.project, path.Base(x.file.Path)
	return p.commandReaders.Get(base, func() string {
		for _, name := range p.TextFiles() {
			if ending := path.Ext(name); ending != "" && ending != ".bats" && !mention.IsSource(name) {
				continue
			}
			text := p.textOf(name)
			if !strings.Contains(text, base) {
				continue
			}
			if isTest := strings.Contains(name, "test"); isTest || takesCommand().MatchString(text) {
				return name
			}
		}
		return ""
	})
}

var takesCommand = words.Pattern(`\.command\b|["']command["']\s*[\]),]`)
