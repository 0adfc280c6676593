// Package project answers the questions that a check of one file has about others. It reads
// only what a question needs, and remembers the answer. So one file costs little to check, and
// gets the same findings alone as in a whole run.
package project

import (
	"path"
	"sync"

	"github.com/skillvet/skillvet/internal/discover"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/tree"
)

// Project is a tree of agent files. It is safe for concurrent use.
type Project struct {
	*discover.Finder

	// Committed returns a file as it was last committed, or "".
	Committed func(name string) string

	alwaysOn  memo[string, []*Rules]
	rules     memo[string, *Rules]
	headers   memo[string, *Header]
	shelves   memo[shelfKey, *Shelf]
	mentions  memo[bool, *mentions] // by whether the names have hyphens
	committed memo[string, *Rules]
	files     memo[string, map[string][]string]
	shared    memo[any, any]
}

// memo computes the value of each key once.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	once, ok := m.values.Load(key)
	if !ok {
		once, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() V)()
}

func (m *memo[K, V]) has(key K) bool {
	_, ok := m.values.Load(key)
	return ok
}

// Shared returns an index that a check builds once for many files. The key's type keeps checks apart.
func Shared[K comparable, V any](p *Project, key K, build func() V) V {
	return p.shared.get(key, func() any { return build() }).(V)
}

// Consulted reports whether an answer so far rests on the text of the file at name.
func (p *Project) Consulted(name string) bool { return p.rules.has(name) || p.headers.has(name) }

// FindByName returns the files and folders below dir that have the given name, in any letter case.
func (p *Project) FindByName(dir, name string) []string {
	return p.files.get(dir, func() map[string][]string {
		index := map[string][]string{}
		p.index(dir, index)
		return index
	})[fold(name)]
}

func (p *Project) index(dir string, index map[string][]string) {
	entries, _ := p.Tree.List(dir)
	for _, e := range entries {
		name := tree.Join(dir, e.Name)
		index[fold(e.Name)] = append(index[fold(e.Name)], name)
		if e.Type == tree.Folder && e.Name != "node_modules" && e.Name != ".git" {
			p.index(name, index)
		}
	}
}

// hostFolders returns the hosts' own folders in scope.
func (p *Project) hostFolders(scope string) []string {
	var folders []string
	entries, _ := p.Tree.List(scope)
	for _, e := range entries {
		if name := tree.Join(scope, e.Name); host.IsFolder(path.Base(name)) && e.Type == tree.Folder {
			folders = append(folders, name)
		}
	}
	return folders
}
