package project

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// PathIndex knows which files and folders exist. An edit to a text changes none of that.
var PathIndex = &Index{Name: "paths"}

// Paths answers questions about the project's files and folders.
type Paths View

// Paths returns the view's index of paths.
func (v *View) Paths() *Paths { return (*Paths)(v) }

func (x *Paths) tree() *tree.Tree {
	(*View)(x).record(PathIndex, "")
	return x.project.Tree
}

// Has reports whether name exists.
func (x *Paths) Has(name string) bool { return x.tree().Has(name) }

// IsAbsent reports whether name is known not to exist. Of a path outside the project that is unknown.
func (x *Paths) IsAbsent(name string) bool {
	_, _, err := x.tree().Resolve(name)
	return errors.Is(err, fs.ErrNotExist)
}

// IsLoaded reports whether some host loads the file at name.
func (x *Paths) IsLoaded(name string) bool {
	x.tree()
	return x.project.Classify(name).IsCertain()
}

// IsFolder reports whether name leads to a folder.
func (x *Paths) IsFolder(name string) bool {
	_, kind, _ := x.tree().Resolve(name)
	return kind == tree.Folder
}

// IsIgnored reports whether git would ignore the file at name, which need not exist.
func (x *Paths) IsIgnored(name string) bool {
	x.tree()
	return x.project.IsIgnored(name)
}

// IsLeftOut reports whether git has a file that this checkout lacks on purpose: it is sparse, or the file is in
// a submodule. It asks for history.
func (x *Paths) IsLeftOut(name string) bool {
	if x.tree().AllTracked {
		return false
	}
	if _, isRemoved := x.project.Past.Timeline().Removal(name); isRemoved {
		return false
	}
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if _, isTracked := x.project.entry(name); isTracked {
			return true
		}
	}
	return false
}

// IsPrivate reports whether the file at name stays with one person: git ignores it, and does not track it.
func (x *Paths) IsPrivate(name string) bool {
	if x.tree().AllTracked || !x.IsIgnored(name) {
		return false
	}
	_, isTracked := x.project.entry(name)
	return !isTracked
}

// Hindrance returns what keeps the file that name leads to from being run by its path.
func (x *Paths) Hindrance(name string) Hindrance {
	x.tree()
	return x.project.Hindrance(name)
}

// LinkTarget returns what the link at name says.
func (x *Paths) LinkTarget(name string) string { return x.tree().Target(name) }

// NamesIn returns the names in the folder that dir leads to.
func (x *Paths) NamesIn(dir string) []string {
	actual, _, err := x.tree().Resolve(dir)
	if err != nil {
		return nil
	}
	entries, _ := x.tree().List(actual)
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name
	}
	return names
}

// Named returns the files and folders below dir that have the given name, in any letter case.
// It looks in no folder that git ignores, or that holds installed packages.
func (x *Paths) Named(dir, name string) []string {
	x.tree()
	return x.project.named(dir, name)
}

func (p *Project) named(dir, name string) []string {
	return p.filesByName.Get(dir, func() map[string][]string {
		index := map[string][]string{}
		for _, name := range p.AllBelow(dir) {
			base := fold(path.Base(name))
			index[base] = append(index[base], name)
		}
		return index
	})[fold(name)]
}

// EndingIn returns the files and folders whose paths end in tail.
func (x *Paths) EndingIn(tail string) []string {
	var found []string
	for _, name := range x.Named(".", path.Base(tail)) {
		if strings.HasSuffix(name, "/"+tail) {
			found = append(found, name)
		}
	}
	return found
}

// IsTailOutsideSkills reports whether a path of the project's own code ends in tail.
func (x *Paths) IsTailOutsideSkills(tail string) bool {
	return x.project.tailsOutsideSkills.Get(tail, func() bool {
		return slices.ContainsFunc(x.EndingIn(tail), func(name string) bool {
			return !strings.HasPrefix(name, ".") && !strings.Contains(name, "skills/")
		})
	})
}

// AnyBelow reports whether one of the files and folders that Named looks among is wanted.
func (x *Paths) AnyBelow(dir string, isWanted func(name string) bool) bool {
	actual, _, err := x.tree().Resolve(dir)
	return err == nil && x.project.AnyBelow(actual, func(name string) bool {
		return isWanted(path.Join(dir, host.Below(actual, name)))
	})
}

// InOtherCase returns target, which is counted from base, with each name in the letter case that it has, or "".
func (x *Paths) InOtherCase(base, target string) string {
	names := strings.Split(target, "/")
	for i, name := range names {
		if !x.Has(path.Join(base, name)) {
			differs := func(other string) bool { return !strings.EqualFold(other, name) }
			alike := slices.DeleteFunc(x.NamesIn(base), differs)
			if len(alike) != 1 {
				return ""
			}
			names[i] = alike[0]
		}
		base = path.Join(base, names[i])
	}
	return strings.Join(names, "/")
}

func fold(name string) string { return strings.ToLower(Composed(name)) }

// IsSampleSkill reports whether the skill in the folder bundle is another's material.
func (x *Paths) IsSampleSkill(bundle string) bool {
	for dir := bundle; dir != "." && dir != ""; dir = path.Dir(dir) {
		if host.IsForMaterial(path.Base(dir)) && x.Has(path.Join(path.Dir(dir), "SKILL.md")) {
			return true
		}
	}
	return false
}
