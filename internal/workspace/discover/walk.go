package discover

import (
	"cmp"
	"path"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// Problem is a path that could not be checked.
type Problem struct {
	Path string
	Err  error
}

// Found is the result of a walk.
type Found struct {
	Files     []host.File // sorted by path, each under its real path
	Problems  []Problem
	Nested    []string // repositories inside this one, which are projects of their own
	ConfigErr error

	folders []visit
	links   []string
}

// visit is a folder that a walk has yet to list.
type visit struct {
	dir       string
	isIgnored bool // git ignores it, so only its tracked files count
}

func (found *Found) add(other *Found) {
	found.Files = append(found.Files, other.Files...)
	found.Problems = append(found.Problems, other.Problems...)
	found.Nested = append(found.Nested, other.Nested...)
	found.folders = append(found.folders, other.folders...)
	found.links = append(found.links, other.links...)
	found.ConfigErr = cmp.Or(found.ConfigErr, other.ConfigErr)
}

// Depth says how far a walk goes.
type Depth bool

// The depths.
const (
	Everything Depth = true
	NoBundles  Depth = false // not below a skill's own folder
)

// Walk finds the agent files in and below dirs, whose paths have no links.
func (f *Finder) Walk(depth Depth, dirs ...string) *Found {
	found := &Found{}
	for _, dir := range dirs {
		found.folders = append(found.folders, visit{dir: dir})
	}
	visited := map[visit]bool{}
	var linked []host.File
	for len(found.folders) > 0 {
		level := slices.DeleteFunc(found.folders, func(v visit) bool {
			seen := visited[v]
			visited[v] = true
			return seen
		})
		found.folders = nil
		found.Files = slices.Grow(found.Files, len(level)) // most folders are a skill's
		// Batches bound the memory that the parts take.
		for batch := range slices.Chunk(level, 4096) {
			for _, part := range iter.Map(batch, func(v *visit) Found { return f.list(*v, depth) }) {
				found.add(&part)
			}
		}
		for _, link := range found.links {
			linked = append(linked, f.follow(link, found)...)
		}
		found.links = nil
	}
	found.Files = f.Distinct(append(found.Files, linked...))
	return found
}

// Distinct sorts files and keeps one for each path: the first whose kind is certain.
// In an isolated run it keeps one for each kind that a path has.
func (f *Finder) Distinct(files []host.File) []host.File {
	order := make([]int32, len(files))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(files[a].Path, files[b].Path), cmp.Compare(files[a].Requires, files[b].Requires), int(a-b))
	})
	sorted := make([]host.File, 0, len(files))
	var kinds host.Kind // that the present path has so far
	for n, i := range order {
		if n == 0 || files[order[n-1]].Path != files[i].Path {
			kinds = 0
		}
		isNewRole := f.Flags.Isolated && files[i].IsCertain() && !files[i].Kind.Is(kinds)
		if kinds == 0 || isNewRole {
			kinds, sorted = kinds|files[i].Kind, append(sorted, files[i])
		}
	}
	return sorted
}

// isOwnProject reports whether dir is a repository whose files no host loads as part of this one.
func (f *Finder) isOwnProject(dir string) bool {
	if dir == "." || f.Tree.Child(dir, ".git") == 0 || host.IsFolder(path.Base(dir)) {
		return false
	}
	within := f.folder(path.Dir(dir)).within
	if within.IsHome && host.LeadsToPersonal(dir) {
		return false
	}
	if f.Flags.Isolated {
		return !within.IsInside()
	}
	return host.LoadedFrom(dir, host.Surroundings{Folder: within.Folder}).Kind == 0
}

func (f *Finder) list(v visit, depth Depth) Found {
	entries, err := f.Tree.List(v.dir)
	if err != nil {
		return Found{Problems: []Problem{{v.dir, err}}}
	}
	if f.isOwnProject(v.dir) {
		return Found{Nested: []string{v.dir}}
	}
	in := f.folder(v.dir)
	found := Found{ConfigErr: in.configErr}
	isSkill := in.within.Skill != nil && in.within.Skill.Bundle == v.dir && v.dir != "."
	for _, e := range entries {
		if isSkill && depth == NoBundles && e.Name != "SKILL.md" {
			continue
		}
		name := tree.Join(v.dir, e.Name)
		file, isWanted := f.sift(name, e, in)
		if !isWanted || in.config.Covers(in.config.Exclude, name) {
			continue
		}
		isIgnored := v.isIgnored || in.ignore.matches(name, e.Type == tree.Folder)
		switch {
		case isIgnored && !f.isTracked(name):
		case e.Type == tree.Folder:
			found.folders = append(found.folders, visit{name, isIgnored})
		case e.Type == tree.Link:
			found.links = append(found.links, name)
		case e.Type == tree.File:
			found.Files = append(found.Files, file)
		case file.Requires == host.AnyContent:
			found.Problems = append(found.Problems, Problem{name, tree.ErrNotRegular})
		}
	}
	return found
}

// sift reports whether an entry is an agent file or may lead to one. If it is one, file says which.
func (f *Finder) sift(name string, e tree.Entry, in *folder) (file host.File, isWanted bool) {
	switch {
	case e.Type == tree.File || e.Type == tree.Special:
		file = f.classify(name, in)
		return file, file.Kind != 0
	case e.Type == tree.Foreign || f.skipsAsLitter(e.Name):
		return file, false
	default:
		return file, !f.isPassedOver(name)
	}
}

// mediaEndings are those of files that hold no text.
var mediaEndings = words.NewSet(`.png .jpg .jpeg .gif .webp .avif .ico .pdf .mp3 .mp4 .mov .webm .wav .ttf .otf .woff
	.woff2 .zip .gz .tgz .jar .wasm .pyc .so .dll .exe .docx .xlsx .pptx`)

// TextFiles returns every file of the project that may hold text, those in the hosts' folders first.
// Of the files that git ignores it has only agent files, such as a host's local settings.
func (f *Finder) TextFiles() []string { return f.textFiles.Get(struct{}{}, f.listTextFiles) }

func (f *Finder) listTextFiles() []string {
	var inHostFolders, others []string
	for pending := []visit{{dir: "."}}; len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		entries, _ := f.Tree.List(v.dir)
		in := f.folder(v.dir)
		for _, e := range entries {
			if e.Name == ".git" || mediaEndings[path.Ext(e.Name)] {
				continue
			}
			name, isFolder := tree.Join(v.dir, e.Name), e.Type == tree.Folder
			isIgnored := v.isIgnored || e.Name == "node_modules" || in.ignore.matches(name, isFolder)
			if isIgnored && !f.isForHosts(name, isFolder) && !f.isTracked(name) {
				continue
			}
			switch {
			case isFolder && f.isBesidePersonal(name), f.Tree.IsHome() && !isFolder && !f.Classify(name).IsCertain():
			case isFolder:
				pending = append(pending, visit{name, isIgnored})
			case e.Type != tree.File:
			case in.within.Folder != "":
				inHostFolders = append(inHostFolders, name)
			default:
				others = append(others, name)
			}
		}
	}
	return append(inHostFolders, others...)
}

func (f *Finder) isForHosts(name string, isFolder bool) bool {
	if isFolder {
		return host.IsFolder(path.Base(name)) || f.isLoadedFrom(name)
	}
	return f.Classify(name).IsCertain()
}
