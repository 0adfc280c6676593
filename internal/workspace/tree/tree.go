// Package tree is a project's files, whether on disk, in a commit or in an editor.
// Paths use "/" and are relative to the root, which is ".". Letter case counts on every system,
// and nothing outside the root can be read.
package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/internal/workspace/memo"
)

// MaxFileSize is the size past which a file is refused.
const MaxFileSize = 4 << 20

// The errors of a tree.
var (
	ErrTooLarge   = fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileSize>>20)
	ErrOutside    = errors.New("the link leads out of the project, and is not followed")
	ErrLoop       = errors.New("the links form a loop")
	ErrNotRegular = errors.New("not a regular file")
)

// Type is the type of an entry.
type Type uint8

// The types. Special is a pipe, socket or device, and Foreign a submodule that is not checked out.
const (
	File Type = iota + 1
	Folder
	Link
	Special
	Foreign
)

// Entry is a name in a folder.
type Entry struct {
	Name string
	Type Type
}

// Source is where a tree's files come from. It follows no links.
type Source interface {
	List(dir string) ([]Entry, error)
	// Read returns a file's text, or its first head bytes if head is not 0.
	Read(name string, head int) (string, error)
	Target(link string) (string, error)
	// LacksExecuteBit reports whether a file is known to have none.
	LacksExecuteBit(name string) bool
}

// Tree remembers the folders that it has listed, and the first files that it has read. It is safe for concurrent use.
type Tree struct {
	Root       string // absolute, as the system writes it
	AllTracked bool   // it is a commit or the index, in which git ignores nothing
	source     Source
	home       *home // nil in a project
	folders    memo.Map[string, listing]
	texts      sync.Map // by path, until they are mostKept bytes
	kept       atomic.Int64
}

type listing struct {
	entries []Entry
	err     error
}

// New returns the tree of source, which stands for the folder root.
func New(root string, source Source) *Tree { return &Tree{Root: root, source: source} }

// Abs returns name as a path of the system.
func (t *Tree) Abs(name string) string {
	if t.home != nil {
		return t.home.abs(name)
	}
	return filepath.Join(t.Root, filepath.FromSlash(name))
}

// over returns the same tree with another source.
func (t *Tree) over(source Source) *Tree {
	return &Tree{Root: t.Root, AllTracked: t.AllTracked, source: source, home: t.home}
}

// Afresh returns the same tree, which has forgotten what it has listed.
func (t *Tree) Afresh() *Tree { return t.over(t.source) }

// List returns the entries of a folder whose path has no links, sorted by name.
func (t *Tree) List(dir string) ([]Entry, error) {
	l := t.folders.Get(dir, func() listing {
		entries, err := t.source.List(dir)
		slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
		return listing{entries, err}
	})
	return l.entries, l.err
}

// Child returns the type of the entry name in dir, or 0 if there is none.
func (t *Tree) Child(dir, name string) Type {
	entries, _ := t.List(dir)
	return typeIn(entries, name)
}

func typeIn(entries []Entry, name string) Type {
	compareName := func(e Entry, name string) int { return strings.Compare(e.Name, name) }
	if i, ok := slices.BinarySearchFunc(entries, name, compareName); ok {
		return entries[i].Type
	}
	return 0
}

// matchNormalized returns the entry that is name with its accents composed or decomposed.
func matchNormalized(entries []Entry, name string) (string, Type) {
	if kind := typeIn(entries, name); kind != 0 {
		return name, kind
	}
	for _, form := range []norm.Form{norm.NFC, norm.NFD} {
		if other := form.String(name); other != name && typeIn(entries, other) != 0 {
			return other, typeIn(entries, other)
		}
	}
	return name, 0
}

// Resolve follows the links in name and returns the real path.
func (t *Tree) Resolve(name string) (string, Type, error) {
	const maxLinks = 40
	at, kind, links := ".", Folder, 0
	for rest := name; rest != ""; {
		var step string
		switch step, rest, _ = strings.Cut(rest, "/"); {
		case step == "" || step == ".":
			continue
		case kind == Foreign, step == ".." && at == ".":
			return "", 0, ErrOutside
		case kind != Folder:
			return "", 0, fs.ErrNotExist
		case step == "..":
			at = path.Dir(at)
			continue
		}
		entries, err := t.List(at)
		if err != nil {
			return "", 0, err
		}
		if step, kind = matchNormalized(entries, step); kind == 0 {
			return "", 0, fs.ErrNotExist
		}
		if kind != Link {
			at = Join(at, step)
			continue
		}
		if links++; links > maxLinks {
			return "", 0, ErrLoop
		}
		target, err := t.source.Target(Join(at, step))
		if err != nil {
			return "", 0, err
		}
		if filepath.IsAbs(target) {
			if target, err = filepath.Rel(t.Root, target); err != nil {
				return "", 0, ErrOutside
			}
			at = "."
		}
		kind, rest = Folder, filepath.ToSlash(target)+"/"+rest
	}
	return at, kind, nil
}

// Target returns what the link at name says, or "" if it is none.
func (t *Tree) Target(name string) string {
	target, _ := t.source.Target(name)
	return filepath.ToSlash(target)
}

// Has reports whether name exists.
func (t *Tree) Has(name string) bool {
	_, _, err := t.Resolve(name)
	return err == nil
}

// Read returns the text of the file that name leads to.
func (t *Tree) Read(name string) (string, error) {
	name, kind, err := t.Resolve(name)
	if err != nil {
		return "", err
	}
	if kind != File {
		return "", ErrNotRegular
	}
	return t.ReadListed(name, 0)
}

// ReadListed reads a file that a listing has shown to be regular. See Source for head.
func (t *Tree) ReadListed(name string, head int) (string, error) {
	const mostKept, costOfEntry = 24 << 20, 2 << 10
	if text, isKept := t.texts.Load(name); isKept {
		return Limit(text.(string), head)
	}
	text, err := t.source.Read(name, head)
	isWhole := head == 0 || len(text) < head
	if err == nil && isWhole && len(text) <= MaxFileSize && t.kept.Add(int64(len(text)+costOfEntry)) <= mostKept {
		t.texts.Store(name, text)
	}
	return text, err
}

// LacksExecuteBit reports whether a file that a listing has shown to be regular is known to have none.
func (t *Tree) LacksExecuteBit(name string) bool { return t.source.LacksExecuteBit(name) }

// Join returns the path of the entry name in dir.
func Join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}
