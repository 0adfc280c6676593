package project

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/workspace/git"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// MirrorIndex knows the files that stand in the same place for other hosts.
var MirrorIndex = &Index{Name: "mirrors", facts: func(p *Project, v version) map[string]string {
	if len(p.mirrorsOf(v.file)) == 0 {
		return nil
	}
	return map[string]string{v.file.Path: Unquoted(v.text)}
}}

// Unquoted returns text without its quotation marks, in which copies may differ and still say the same.
var Unquoted = strings.NewReplacer(`"`, "", "'", "").Replace

// Mirrors answers questions about the copies of a file that other hosts read.
type Mirrors View

// Mirrors returns the view's index of mirrors.
func (v *View) Mirrors() *Mirrors { return (*Mirrors)(v) }

// Mirror is a file in the same place for another host.
type Mirror struct{ Path, Text string }

// All returns those of the view's file.
func (x *Mirrors) All() []Mirror {
	var mirrors []Mirror
	for _, name := range x.project.mirrorsOf(x.file) {
		(*View)(x).record(MirrorIndex, name)
		if text, err := x.project.Tree.Read(name); err == nil {
			mirrors = append(mirrors, Mirror{name, text})
		}
	}
	return mirrors
}

func (p *Project) mirrorsOf(f *host.File) []string {
	if f.Origin != host.Project {
		return nil
	}
	places := host.AlwaysOnPaths()
	if !f.AlwaysOn {
		places = nil
		_, below, _ := strings.Cut(host.Below(f.Scope, f.Path), "/")
		entries, _ := p.Tree.List(f.Scope)
		for _, e := range entries {
			if host.IsFolder(e.Name) {
				places = append(places, e.Name+"/"+below)
			}
		}
	}
	var mirrors []string
	for _, place := range places {
		// What is reached through a link is no copy.
		name := path.Join(f.Scope, place)
		if actual, kind, _ := p.Tree.Resolve(name); actual == name && kind == tree.File && name != f.Path {
			mirrors = append(mirrors, name)
		}
	}
	return mirrors
}

// Parting returns the step that first edited the file at other since it was the same as the one at name, and the text
// that both had then. ok is false unless that is the text which name was last committed with.
func (x *History) Parting(name, other string) (step git.Step, shared string, ok bool) {
	own := x.timeline().EditAt(name, git.Uncommitted).Before
	if own == "" {
		return 0, "", false
	}
	if x.timeline().EditAt(other, git.Uncommitted).Before == own {
		return git.Uncommitted, x.project.Past.Text(own), true
	}
	for _, edit := range x.timeline().Edits(other) {
		if edit.Before == own && x.timeline().EditAt(name, edit.Step).Before == own {
			return edit.Step, x.project.Past.Text(own), true
		}
	}
	return 0, "", false
}
