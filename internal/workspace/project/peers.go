package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/words"
)

// PeerIndex knows the names of the skills and agents that are installed together, and which are copies.
var PeerIndex = &Index{Name: "peers", facts: peerFacts}

func nameKey(kind host.Kind, name string) string { return kind.String() + " named " + name }

func peerFacts(p *Project, v version) map[string]string {
	fields, body := v.parts()
	if fields == nil {
		return nil
	}
	name := NewHeader(v.file, fields).Name
	facts := map[string]string{nameKey(v.file.Kind, name): v.file.Path}
	if fields.Get("name") != nil {
		facts[anyNameKey] = v.file.Path
	}
	if name != Composed(v.file.Stem()) {
		facts[namedApartKey] = name
	}
	if v.file.Origin != host.Portable && len(p.collectionOf(v.file, v.file.Kind).byStem[Composed(v.file.Stem())]) > 1 {
		facts[v.file.Path] = content(fields, body)
	}
	return facts
}

// content returns what a file says, however it is quoted and spaced.
func content(fields *data.Value, body string) string {
	return words.Squeeze(fields.JSON("", "\n") + body)
}

// Peers answers questions about the skills and agents that are installed with a file.
type Peers View

// Peers returns the view's index of peers.
func (v *View) Peers() *Peers { return (*Peers)(v) }

// WithStem returns the files of a kind whose path gives the name.
func (x *Peers) WithStem(kind host.Kind, name string) []*host.File {
	(*View)(x).record(PeerIndex, nameKey(kind, name))
	return x.project.collectionOf(x.file, kind).byStem[name]
}

// NamedByPath returns the files of a kind that have the name, and whose path gives it too. It reads only those.
func (x *Peers) NamedByPath(kind host.Kind, name string) []*Header {
	var found []*Header
	for _, f := range x.WithStem(kind, name) {
		if f.Path == x.file.Path {
			continue
		}
		if h := x.project.Header(f); h != nil && h.Name == name {
			found = append(found, h)
		}
	}
	return found
}

// Named returns the files of a kind that load under the name.
func (x *Peers) Named(kind host.Kind, name string) []*Header {
	(*View)(x).record(PeerIndex, nameKey(kind, name))
	return x.project.collectionOf(x.file, kind).byName()[name]
}

// NearestName returns the one name of a kind that name is a near miss of. It bears only on a fix.
func (x *Peers) NearestName(kind host.Kind, name string) (string, bool) {
	return words.Nearest(name, slices.Sorted(maps.Keys(x.project.collectionOf(x.file, kind).byName())))
}

// SaysTheSame reports whether other has the fields and body that text has.
func (x *Peers) SaysTheSame(other *host.File, text string) bool {
	(*View)(x).record(PeerIndex, other.Path)
	otherText, _, _ := x.project.Read(other)
	if otherText == text {
		return true
	}
	fields, body := split(x.file, Text{Text: text})
	otherFields, otherBody := split(other, Text{Text: otherText})
	return fields != nil && otherFields != nil && content(fields, body) == content(otherFields, otherBody)
}

// The keys of what a whole collection has in common.
const anyNameKey, namedApartKey = "any name", "named apart"

// IsAnotherNamedApart reports whether another file of the same kind has a name that its path does not give.
func (x *Peers) IsAnotherNamedApart() bool { return x.hasOther(x.namedApart().all) }

// IsAnotherTitled reports whether another has, for such a name, several words as a menu would show them.
func (x *Peers) IsAnotherTitled() bool { return x.hasOther(x.namedApart().titled) }

func (x *Peers) namedApart() namedApart {
	(*View)(x).record(PeerIndex, namedApartKey)
	return x.project.collectionOf(x.file, x.file.Kind).namedApart()
}

func (x *Peers) hasOther(paths []string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return other != x.file.Path })
}

// IsAmongPages reports whether some file of the same kind has a name, and none in the file's own folder.
func (x *Peers) IsAmongPages() bool {
	(*View)(x).record(PeerIndex, anyNameKey)
	folders := x.project.collectionOf(x.file, x.file.Kind).foldersWithNames()
	return len(folders) > 0 && !folders[path.Dir(x.file.Path)]
}

// AreAllUnnamed reports whether there are several files of the same kind, and none has a name.
func (x *Peers) AreAllUnnamed() bool {
	const several = 3
	(*View)(x).record(PeerIndex, anyNameKey)
	all := x.project.collectionOf(x.file, x.file.Kind)
	return len(all.files) >= several && len(all.foldersWithNames()) == 0
}

// IsReadByPath reports whether a skill or a command that is installed with the file names it as a page.
// Such a mention only excuses a fault that was there before, so an edit to it calls for no new check.
func (x *Peers) IsReadByPath() bool {
	return slices.ContainsFunc([]host.Kind{host.Skill, host.Command}, func(kind host.Kind) bool {
		return x.project.collectionOf(x.file, kind).pagesNamed()[path.Base(x.file.Path)]
	})
}

// Hider is a personal file that hosts load in place of a project's.
type Hider struct {
	Path  string // as people write it
	Hosts host.Set
}

// HiddenBy returns the personal file that hides the one whose text and name are given.
// There is none unless personal files have been asked for.
func (x *Peers) HiddenBy(name, text string) (Hider, bool) {
	home, kind := x.project.Personal, x.file.Kind
	if home == nil || x.file.Origin != host.Project {
		return Hider{}, false
	}
	losers := x.file.Hosts & host.Where(func(p *host.Profile) bool { return p.Personal.Wins.Is(kind) })
	all := home.collectionOf(&host.File{Origin: host.AtHome, Scope: "."}, kind)
	others := slices.Clone(all.byStem[Composed(x.file.Stem())])
	if kind == host.Command {
		skills := home.collectionOf(&host.File{Origin: host.AtHome, Scope: "."}, host.Skill)
		others = append(others, skills.byStem[Composed(x.file.Stem())]...)
	}
	if kind == host.Agent {
		others = nil
		for _, header := range all.byName()[name] {
			others = append(others, header.File)
		}
	}
	for _, other := range others {
		if otherText, _, _ := home.Read(other); other.Hosts.Has(losers) && otherText != text {
			return Hider{home.Tree.Shown(other.Path), other.Hosts & losers}, true
		}
	}
	return Hider{}, false
}

// IsRewritten reports whether other differs from text by more than a few edits, or in the host that it names.
func (x *Peers) IsRewritten(other *host.File, text string) bool {
	const fewLines = 4
	(*View)(x).record(PeerIndex, other.Path)
	otherText, _, _ := x.project.Read(other)
	own, hosts, differing := words.Set{}, words.NewSet(strings.Join(host.All.Names(), " ")), 0
	for line := range strings.Lines(text) {
		own[strings.TrimSpace(line)] = true
	}
	for line := range strings.Lines(otherText) {
		if own[strings.TrimSpace(line)] {
			continue
		}
		if differing++; hosts.HasAny(words.Split(line)) {
			return true
		}
	}
	return differing > fewLines
}
