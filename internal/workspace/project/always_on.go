package project

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/rule"
	"github.com/skillvet/skillvet/internal/workspace/discover"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// AlwaysOnIndex knows the rules that are loaded with every request.
var AlwaysOnIndex = &Index{Name: "alwayson", facts: func(_ *Project, v version) map[string]string {
	if !mayBeAlwaysOn(v.file) {
		return nil
	}
	summary := fmt.Sprint(isAlwaysOn(v.file, v.text), indexRules(v.file, v.text, rule.Imperative).summary())
	return map[string]string{v.file.Path: summary, sizeKey(v.file.Path): strconv.Itoa(len(v.text))}
}}

func mayBeAlwaysOn(f *host.File) bool { return f.Kind == host.Instructions && f.Origin == host.Project }

// isAlwaysOn reports whether instructions are loaded with every request, by their path, an import or their fields.
func isAlwaysOn(f *host.File, text string) bool {
	if f.AlwaysOn || f.ImportDepth > 0 {
		return true
	}
	block, err := frontmatter.Parse(text)
	return err == nil && f.AppliesToAll(block.Root)
}

func sizeKey(name string) string { return "size of " + name }

// AlwaysOnRules answers questions about the always-on files that are loaded with a file.
type AlwaysOnRules View

// AlwaysOnRules returns the view's index of always-on rules.
func (v *View) AlwaysOnRules() *AlwaysOnRules { return (*AlwaysOnRules)(v) }

// Files returns the always-on files that some host loads together with the file, the widest first.
func (x *AlwaysOnRules) Files() []*Rules {
	if x.file.Origin != host.Project {
		return nil
	}
	var found []*Rules
	for _, other := range x.project.alwaysOnIn(x.file.Scope) {
		if other.File.Hosts.Has(x.file.Hosts) {
			(*View)(x).record(AlwaysOnIndex, other.File.Path)
			found = append(found, other)
		}
	}
	return found
}

// BytesAbove returns the size of the always-on files that a host loads from the folders above the file's.
func (x *AlwaysOnRules) BytesAbove(h host.Set) int {
	total := 0
	for dir := x.file.Scope; dir != "."; {
		dir = path.Dir(dir)
		for _, name := range host.AlwaysOnPaths() {
			file, ok := x.project.sharedAlwaysOn(tree.Join(dir, name))
			if isLink := file.Path != tree.Join(dir, name); ok && !isLink && file.Hosts.Has(h) {
				(*View)(x).record(AlwaysOnIndex, sizeKey(file.Path))
				text, _, _ := x.project.Read(&file)
				total += len(text)
			}
		}
	}
	return total
}

// IsCommitted reports whether the last commit of an always-on file has a rule with the given wording.
func (x *AlwaysOnRules) IsCommitted(f *host.File, wording string) bool {
	p := x.project
	committed := p.committedRules.Get(f.Path, func() *Rules { return indexRules(f, p.Committed(f.Path), rule.Imperative) })
	_, ok := committed.ByWording[wording]
	return ok
}

func (p *Project) alwaysOnIn(scope string) []*Rules {
	return p.alwaysOn.Get(scope, func() []*Rules {
		var found []*Rules
		if scope != "." {
			found = slices.Clone(p.alwaysOnIn(path.Dir(scope)))
		}
		for _, file := range p.mayBeAlwaysOnIn(scope) {
			if !slices.ContainsFunc(found, func(r *Rules) bool { return r.File.Path == file.Path }) {
				found = append(found, p.rules.Get(file.Path, func() *Rules { return p.readAlwaysOn(&file) }))
			}
		}
		return found
	})
}

// readAlwaysOn finds no rules in a file that is scoped. Its readers are recorded all the same, since that may change.
func (p *Project) readAlwaysOn(f *host.File) *Rules {
	if text, _, _ := p.Read(f); isAlwaysOn(f, text) {
		return indexRules(f, text, rule.Imperative)
	}
	return &Rules{File: *f}
}

// ruleFolders are the names of those in which hosts keep instructions.
var ruleFolders = []string{"rules", "instructions", "steering"}

// mayBeAlwaysOnIn returns the files that are always on by their path, then what they import, and then the
// instructions in the hosts' folders.
func (p *Project) mayBeAlwaysOnIn(scope string) []host.File {
	var files []host.File
	for _, name := range host.AlwaysOnPaths() {
		if file, ok := p.sharedAlwaysOn(tree.Join(scope, name)); ok {
			files = append(files, file)
		}
	}
	files = append(files, p.Imported(scope)...)
	inFolders := p.Walk(discover.NoBundles, p.hostFolders(scope, ruleFolders)...).Files
	return append(files, slices.DeleteFunc(inFolders, func(f host.File) bool { return !mayBeAlwaysOn(&f) })...)
}

// sharedAlwaysOn returns the always-on file that name leads to, unless it is one person's.
func (p *Project) sharedAlwaysOn(name string) (host.File, bool) {
	target, kind, err := p.Tree.Resolve(name)
	if err != nil || kind != tree.File || p.IsExcluded(target) || strings.Contains(target, ".local.") {
		return host.File{}, false
	}
	file := p.ThroughLink(p.Classify(name), target)
	return file, file.AlwaysOn
}
