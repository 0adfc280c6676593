package project

import (
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/cli"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/parse/tasks"
	"github.com/skillvet/skillvet/internal/text/source"
)

// Index is one kind of knowledge that checks may have of other files.
type Index struct {
	Name string
	// ofAnyFile is set if it also holds facts of files that are no agent files.
	ofAnyFile bool
	// isByLine is set if each fact comes from one line and the line above it, so that only edited lines need be read.
	isByLine bool
	// facts returns what the index holds of one version of a file, by the key that a check asks for.
	// It is nil if no edit to a file's text changes whether another has a finding.
	facts func(*Project, version) map[string]string
}

// version is one text of a file. Its fields are parsed once, whichever indexes ask for them.
type version struct {
	file  *host.File
	text  string
	parts func() (fields *data.Value, body string)
}

// Text is a text of a file.
type Text struct {
	Text  string
	Front *frontmatter.Block // nil unless it has been parsed already
}

func newVersion(f *host.File, t Text) version {
	return version{f, t.Text, sync.OnceValues(func() (*data.Value, string) { return split(f, t) })}
}

func (v version) header() *Header {
	fields, _ := v.parts()
	return NewHeader(v.file, fields)
}

// Topic is one key of one index.
type Topic struct {
	index *Index
	key   string
}

// Topics is a set of topics: those that a file's checks have read, or those that an edit changes.
type Topics map[Topic]struct{}

// Add adds all of others.
func (t *Topics) Add(others Topics) {
	if *t == nil && len(others) > 0 {
		*t = Topics{}
	}
	maps.Copy(*t, others)
}

// HasIndex reports whether one of the topics is a key of index.
func (t Topics) HasIndex(index *Index) bool {
	for topic := range t {
		if topic.index == index {
			return true
		}
	}
	return false
}

// Reads is the topics that the checks of one file have asked about.
type Reads []Topic

// Meet reports whether one of reads is among the topics.
func (t Topics) Meet(reads Reads) bool {
	return slices.ContainsFunc(reads, func(read Topic) bool {
		_, ok := t[read]
		return ok
	})
}

// IsIndexed reports whether an index may hold anything of the file at name: it is an agent file, a page that links
// may lead to, or where the project defines its commands.
func IsIndexed(name string, kind host.Kind) bool {
	return kind != 0 || path.Ext(name) == ".md" || tasks.RunnerOf(name) != 0 || cli.IsFrontEnd(name)
}

// Changed returns the topics of indexes that differ between two texts of f.
func (p *Project) Changed(indexes []*Index, f *host.File, before, after string) Topics {
	return p.ChangedBetween(indexes, f, Text{Text: before}, Text{Text: after})
}

// ChangedBetween is Changed for texts that may have been parsed.
func (p *Project) ChangedBetween(indexes []*Index, f *host.File, before, after Text) Topics {
	var changed Topics
	whole := [2]version{newVersion(f, before), newVersion(f, after)}
	for _, index := range indexes {
		if isUnread := f.Kind == 0 && !index.ofAnyFile; index.facts == nil || isUnread {
			continue
		}
		versions := whole
		if index.isByLine {
			versions[0].text, versions[1].text = editedLines(before.Text, after.Text)
		}
		old, now := index.facts(p, versions[0]), index.facts(p, versions[1])
		for _, side := range []map[string]string{old, now} {
			for key := range side {
				if old[key] != now[key] {
					changed.Add(Topics{{index, key}: {}})
				}
			}
		}
	}
	return changed
}

// editedLines returns two texts without the lines that both begin and end with, but for one on each side.
func editedLines(a, b string) (string, string) {
	start, tail, shorter := 0, 0, min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for tail < shorter-start && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	start = source.Line(a, max(0, source.Line(a, start).Start-1)).Start
	tail = len(a) - source.NextLine(a, source.NextLine(a, len(a)-tail))
	return a[min(start, len(a)-tail) : len(a)-tail], b[min(start, len(b)-tail) : len(b)-tail]
}

// View is the project as the checks of one file see it. It records what they read, and is not safe for concurrent use.
type View struct {
	project *Project
	file    *host.File
	Reads   Reads
}

// ViewFrom returns the view from f.
func (p *Project) ViewFrom(f *host.File) *View { return &View{project: p, file: f} }

func (v *View) record(index *Index, key string) {
	if topic := (Topic{index, key}); len(v.Reads) == 0 || v.Reads[len(v.Reads)-1] != topic {
		v.Reads = append(v.Reads, topic)
	}
}
