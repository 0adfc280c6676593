package project

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/memo"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// NameUseIndex knows which text files use a name. That bears only on whether a rename is automatic.
var NameUseIndex = &Index{Name: "nameuses"}

// Use is a place where a name is written.
type Use struct {
	Path string
	Span source.Span
}

// NameUses answers where a name is used.
type NameUses View

// NameUses returns the view's index of uses.
func (v *View) NameUses() *NameUses { return (*NameUses)(v) }

// Elsewhere returns a place where another text file of the project has name as a whole word.
func (x *NameUses) Elsewhere(name string) (Use, bool) {
	return x.project.searchFor(name).useOutside(name, x.file.Path)
}

// useIndex holds the searches that have begun. A project with fixes tried on it shares that of the original,
// since no fix brings in a name that is to be replaced.
type useIndex struct {
	mu sync.Mutex

	// first is the name that was asked for first. Most projects have no other, and one alone is found much faster.
	first    string
	expected []func() *search // each is made when it is first needed
	alone    memo.Map[string, *search]
}

func (p *Project) useIndex() *useIndex {
	if p.original != nil {
		return p.original.useIndex()
	}
	return &p.uses
}

// Expect names the files that are about to be checked, so that one pass over the project can look for all their names.
func (p *Project) Expect(files []host.File) {
	index := p.useIndex()
	index.mu.Lock()
	defer index.mu.Unlock()
	index.expected = append(index.expected, sync.OnceValue(func() *search {
		return p.newSearch(p.namesApartFromPaths(files))
	}))
}

func (p *Project) searchFor(name string) *search {
	index := p.useIndex()
	index.mu.Lock()
	expected := index.expected
	if index.first = cmp.Or(index.first, name); name == index.first {
		expected = nil
	}
	index.mu.Unlock()
	for _, begin := range expected {
		if _, isSought := slices.BinarySearch(begin().names, name); isSought {
			return begin()
		}
	}
	return index.alone.Get(name, func() *search { return p.newSearch([]string{name}) })
}

var nameValue = words.Pattern(`^[ \t]*(?:"([^"\r\n]+)"|'([^'\r\n]+)'|([^\r\n]*[^\s]))`)

// namesApartFromPaths returns the names that files seem to have, where their paths give others.
// A name that it misses costs only a pass of its own.
func (p *Project) namesApartFromPaths(files []host.File) []string {
	names := iter.Map(files, func(f *host.File) string {
		if !f.Kind.Is(host.Skill|host.Agent) || !f.IsCertain() {
			return ""
		}
		return p.writtenName(f)
	})
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// writtenName returns the name that a file seems to have, if its path gives another. It parses nothing.
func (p *Project) writtenName(f *host.File) string {
	const head = 4 << 10
	text, _ := p.Tree.ReadListed(f.Path, 0)
	_, line, _ := strings.Cut(text[:min(len(text), head)], "\nname:")
	line, _, _ = strings.Cut(line, "\n")
	if strings.TrimSpace(line) == f.Stem() {
		return ""
	}
	if m := nameValue().FindStringSubmatch(line); m != nil && cmp.Or(m[1:]...) != f.Stem() {
		name, _, _ := strings.Cut(cmp.Or(m[1:]...), " #")
		return strings.Clone(name)
	}
	return ""
}

// search looks for several names in one pass over the project's text files. It reads no further than it is asked to.
type search struct {
	project *Project
	names   []string // sorted
	matcher *phrase.Matcher

	mu     sync.Mutex
	unread []string
	uses   map[string][]Use // the first two of each name, since one may be in the file that has it
}

func (p *Project) newSearch(names []string) *search {
	s := &search{project: p, names: names, uses: map[string][]Use{}}
	if len(names) > 0 {
		s.matcher, s.unread = phrase.NewMatcher(names), p.TextFiles()
	}
	return s
}

func (s *search) useOutside(name, path string) (Use, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		if i := slices.IndexFunc(s.uses[name], func(use Use) bool { return use.Path != path }); i >= 0 {
			return s.uses[name][i], true
		}
		if len(s.unread) == 0 {
			return Use{}, false
		}
		s.readOn()
	}
}

func (s *search) readOn() {
	const batchSize = 128
	batch := s.unread[:min(batchSize, len(s.unread))]
	s.unread = s.unread[len(batch):]
	found := iter.Map(batch, func(path *string) map[int]source.Span {
		return firstUses(s.matcher, s.project.textOf(*path))
	})
	for i, inFile := range found {
		for n, span := range inFile {
			if name := s.names[n]; len(s.uses[name]) < 2 {
				s.uses[name] = append(s.uses[name], Use{batch[i], span})
			}
		}
	}
}

// mentionPrefix stands before the name of an agent that a prompt calls on.
const mentionPrefix = "@agent-"

// firstUses returns where each of the matcher's names first stands as a whole word, by its number.
func firstUses(matcher *phrase.Matcher, text string) map[int]source.Span {
	var first map[int]source.Span
	for n, span := range matcher.All(text) {
		start := span.Start
		if strings.HasSuffix(text[:start], mentionPrefix) {
			start -= len(mentionPrefix)
		}
		if _, seen := first[n]; !seen && words.IsWholeName(text, start, span.End) {
			if first == nil {
				first = map[int]source.Span{}
			}
			first[n] = span
		}
	}
	return first
}

// textOf returns the text of any file, and "" if it is binary.
func (p *Project) textOf(name string) string {
	const sample, mostBytes = 512, 256 << 20
	text, err := p.Tree.ReadListed(name, 0)
	if errors.Is(err, tree.ErrTooLarge) {
		if start, _ := p.Tree.ReadListed(name, sample); !strings.Contains(start, "\x00") {
			text, _ = p.Tree.ReadListed(name, mostBytes)
		}
	}
	switch {
	case source.IsUTF16(text):
		return strings.ReplaceAll(text, "\x00", "")
	case source.IsBinary(text[:min(len(text), sample)]):
		return ""
	default:
		return text
	}
}
