package project

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/discover"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// collection is the files of one kind that are installed together: those in the hosts' folders of
// one project, those of one plugin, or portable ones in one folder. All but files and byStem is built on first use.
type collection struct {
	files  []host.File
	byStem map[string][]*host.File

	headers          func() []*Header
	byName           func() map[string][]*Header
	namedApart       func() namedApart
	foldersWithNames func() words.Set
	pagesNamed       func() words.Set
	descriptions     func() *catalogue
	sharedRules      func() *sharedRules
}

// namedApart has the paths of the files whose names are not what their paths give.
type namedApart struct{ all, titled []string }

func findNamedApart(headers []*Header) (found namedApart) {
	for _, h := range headers {
		if h.Name == "" || h.Name == Composed(h.File.Stem()) {
			continue
		}
		if found.all = append(found.all, h.File.Path); strings.Contains(h.Name, " ") {
			found.titled = append(found.titled, h.File.Path)
		}
	}
	return found
}

type collectionKey struct {
	dir    string
	kind   host.Kind
	origin host.Origin
}

// collectionOf returns the files of the given kind that are installed together with f.
func (p *Project) collectionOf(f *host.File, kind host.Kind) *collection {
	key := collectionKey{f.Scope, kind, f.Origin}
	if f.Origin == host.Portable {
		key.dir = f.Parent()
	}
	return p.collections.Get(key, func() *collection { return p.newCollection(key) })
}

func (k collectionKey) holds(f *host.File) bool {
	switch {
	case f.Kind != k.kind:
		return false
	case f.Origin != host.Portable:
		return f.Origin == k.origin && f.Scope == k.dir
	default:
		// A host's folder may link to a portable file.
		return k.origin != host.Portable || f.Parent() == k.dir
	}
}

func (p *Project) newCollection(key collectionKey) *collection {
	dirs := []string{key.dir}
	if key.origin == host.Project {
		dirs = p.hostFolders(key.dir, []string{key.kind.String(), key.kind.String() + "s"})
	}
	found := p.Walk(discover.NoBundles, dirs...).Files
	c := &collection{files: slices.DeleteFunc(found, func(f host.File) bool { return !key.holds(&f) })}
	c.byStem = make(map[string][]*host.File, len(c.files))
	for i := range c.files {
		stem := Composed(c.files[i].Stem())
		c.byStem[stem] = append(c.byStem[stem], &c.files[i])
	}
	c.headers = sync.OnceValue(func() []*Header {
		return slices.DeleteFunc(iter.Map(c.files, p.Header), func(h *Header) bool { return h == nil })
	})
	c.byName = sync.OnceValue(func() map[string][]*Header {
		index := map[string][]*Header{}
		for _, h := range c.headers() {
			index[h.Name] = append(index[h.Name], h)
		}
		return index
	})
	c.namedApart = sync.OnceValue(func() namedApart { return findNamedApart(c.headers()) })
	c.foldersWithNames = sync.OnceValue(func() words.Set {
		folders := words.Set{}
		for _, h := range c.headers() {
			if h.NameSpan.Len() > 0 {
				folders[path.Dir(h.File.Path)] = true
			}
		}
		return folders
	})
	c.pagesNamed = sync.OnceValue(func() words.Set {
		named := words.Set{}
		for _, f := range c.files {
			maps.Copy(named, namesIn(p.textOf(f.Path)))
		}
		return named
	})
	c.descriptions = sync.OnceValue(func() *catalogue { return newCatalogue(c.headers()) })
	c.sharedRules = sync.OnceValue(func() *sharedRules { return p.newSharedRules(c.files) })
	return c
}

// hostFolders returns the folders, such as .claude/skills, that have one of names and lie in a host's own.
func (p *Project) hostFolders(scope string, names []string) []string {
	var dirs []string
	entries, _ := p.Tree.List(scope)
	for _, e := range entries {
		if !host.IsFolder(e.Name) || e.Type != tree.Folder {
			continue
		}
		for _, name := range names {
			if dir, _, err := p.Tree.Resolve(path.Join(scope, e.Name, name)); err == nil {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}
