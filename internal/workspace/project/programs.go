package project

import (
	"path"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/skillvet/skillvet/internal/parse/cli"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// ProgramIndex knows the project's own programs, and the subcommands and flags that their source has.
var ProgramIndex = &Index{Name: "programs", ofAnyFile: true, facts: programFacts}

func programFacts(_ *Project, v version) map[string]string {
	if !cli.IsFrontEnd(v.file.Path) {
		return nil
	}
	facts := map[string]string{}
	for name, sign := range cli.SignsIn(v.file.Path, v.text) {
		if sign > cli.Quoted {
			facts[name] = v.file.Path
		}
	}
	return facts
}

// Programs answers questions about the project's own programs.
type Programs View

// Programs returns the view's index of programs.
func (v *View) Programs() *Programs { return (*Programs)(v) }

// Names returns those of the programs that the project builds.
func (x *Programs) Names() []string {
	return x.project.programs.Get(struct{}{}, x.project.readPrograms)
}

// packageFolders are where a repository of several packages keeps them.
var packageFolders = []string{"packages", "apps", "crates"}

func (p *Project) readPrograms() []string {
	names := p.foldersIn("cmd")
	dirs := []string{".", "cli"}
	for _, parent := range packageFolders {
		for _, name := range p.foldersIn(parent) {
			dirs = append(dirs, parent+"/"+name)
		}
	}
	for _, dir := range dirs {
		has := func(name string) bool { return p.Tree.Has(path.Join(dir, name)) }
		for _, manifest := range cli.Manifests {
			if text, err := p.Tree.Read(path.Join(dir, manifest)); err == nil {
				names = append(names, cli.Programs(manifest, text, has)...)
			}
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return len(name) < len("ab") })
}

func (p *Project) foldersIn(dir string) (names []string) {
	if p.Tree.Child(".", dir) != tree.Folder {
		return nil
	}
	entries, _ := p.Tree.List(dir)
	for _, e := range entries {
		if e.Type == tree.Folder {
			names = append(names, e.Name)
		}
	}
	return names
}

// frontEnd is the signs in the files where the project's programs declare their arguments.
type frontEnd struct {
	signs cli.Signs
	// plain is the sign that counts as a subcommand's. Beside a library, a comparison may be a leftover.
	plain cli.Sign
}

func (p *Project) frontEnd() frontEnd {
	return p.frontEnds.Get(struct{}{}, func() frontEnd {
		front := frontEnd{p.signsIn(cli.IsFrontEnd), cli.Compared}
		for name, sign := range front.signs {
			if sign == cli.Declared && !strings.HasPrefix(name, "--") {
				front.plain = cli.Declared
			}
		}
		return front
	})
}

func (p *Project) signsIn(isRead func(name string) bool) cli.Signs {
	names := slices.DeleteFunc(slices.Clone(p.AllBelow(".")), func(name string) bool { return !isRead(name) })
	all := cli.Signs{}
	for _, signs := range iter.Map(names, func(name *string) cli.Signs { return cli.SignsIn(*name, p.textOf(*name)) }) {
		for name, sign := range signs {
			all.Add(name, sign)
		}
	}
	return all
}

// Takes reports whether a program plainly takes a subcommand, or a flag with its dashes.
func (x *Programs) Takes(name string) bool {
	(*View)(x).record(ProgramIndex, name)
	return x.project.frontEnd().shows(name, x.project.frontEnd().signs)
}

// shows reports whether signs are plain enough. A name of several words is in no string by chance.
func (f frontEnd) shows(name string, signs cli.Signs) bool {
	bare := strings.TrimPrefix(name, "--")
	isQuotedPhrase := strings.Contains(bare, "-") && signs[bare] != 0
	return signs[name] >= f.plain || isQuotedPhrase
}

// MayStillTake reports whether any source may declare what the file at former once did. It reads all source.
func (x *Programs) MayStillTake(name, former string) bool {
	signs := cli.SignsIn(former, x.project.textOf(former))
	// A library may add the negation of a switch by itself.
	positive, isNegation := strings.CutPrefix(name, "--no-")
	if isImplied := isNegation && signs["--"+positive] != 0; isImplied || signs[strings.TrimPrefix(name, "--")] != 0 {
		return true
	}
	isNamedSo := func(file string) bool { return strings.HasPrefix(path.Base(file), name+".") && cli.IsFrontEnd(file) }
	if slices.ContainsFunc(x.project.AllBelow("."), isNamedSo) {
		return true
	}
	// Some programs keep the names of all their flags as constants in one place.
	listsFlags := func(file string) bool { return strings.HasPrefix(path.Base(file), "flag") && cli.IsSource(file) }
	if bare, isFlag := strings.CutPrefix(name, "--"); isFlag && x.project.signsIn(listsFlags)[bare] != 0 {
		return true
	}
	everywhere := x.project.allSigns.Get(struct{}{}, func() cli.Signs { return x.project.signsIn(cli.IsSource) })
	return x.project.frontEnd().shows(name, everywhere)
}
