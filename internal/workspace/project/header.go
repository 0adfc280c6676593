package project

import (
	"cmp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/workspace/discover"
)

// Header is how a skill or an agent introduces itself.
type Header struct {
	File            *host.File
	Name            string // the stem, if it gives none
	NameSpan        source.Span
	Description     string
	DescriptionSpan source.Span
}

// Header reads the fields of f. It returns nil if f cannot be read or has none.
func (p *Project) Header(f *host.File) *Header {
	if _, isChanged := p.standIns[f.Path]; p.original != nil && !isChanged {
		return p.original.Header(f)
	}
	return p.headers.Get(f.Path, func() *Header {
		text, _, _ := p.Read(f)
		fields, block := fieldsOf(f, Text{Text: text})
		header := NewHeader(f, fields)
		p.fronts.keep(f.Path, text, block)
		return header
	})
}

// keptFronts holds the frontmatter that was parsed for some headers, until the check of each file takes it.
type keptFronts struct {
	byPath sync.Map
	count  atomic.Int32
}

type keptFront struct {
	text  string
	block *frontmatter.Block
}

func (k *keptFronts) keep(name, text string, block *frontmatter.Block) {
	const mostFiles, mostBytes = 2000, 128 << 10
	if block != nil && len(text) <= mostBytes && k.count.Add(1) <= mostFiles {
		k.byPath.Store(name, keptFront{text, block})
	}
}

// Frontmatter parses that of text, which is the view's file's or stands in for it.
func (v *View) Frontmatter(text string) (*frontmatter.Block, error) {
	if kept, ok := v.project.fronts.byPath.LoadAndDelete(v.file.Path); ok && kept.(keptFront).text == text {
		return kept.(keptFront).block, nil
	}
	return frontmatter.Parse(text)
}

// split returns the fields of a skill or an agent, and its body.
func split(f *host.File, t Text) (fields *data.Value, body string) {
	switch fields, block := fieldsOf(f, t); {
	case block != nil:
		return fields, t.Text[block.Body:]
	case fields != nil:
		return fields, ""
	default:
		return nil, t.Text
	}
}

// fieldsOf returns those of a skill or an agent, with the frontmatter that holds them unless the file is TOML.
func fieldsOf(f *host.File, t Text) (*data.Value, *frontmatter.Block) {
	switch {
	case !f.Kind.Is(host.Skill|host.Agent) || !discover.HasRequiredContent(f, t.Text):
	case f.IsTOML():
		if doc, err := data.ParseTOML(t.Text); err == nil {
			return doc.Root, nil
		}
	case t.Front != nil:
		return t.Front.Root, t.Front
	default:
		if block, err := frontmatter.Parse(t.Text); err == nil {
			return block.Root, block
		}
	}
	return nil, nil
}

// NewHeader returns the header of f, which has the given fields, or nil if it has none.
func NewHeader(f *host.File, fields *data.Value) *Header {
	if fields == nil {
		return nil
	}
	name, description := fields.Get("name"), fields.Get("description")
	// The copies let go of the file's text.
	h := &Header{
		File: f, Name: strings.Clone(Composed(cmp.Or(name.Str(), f.Stem()))), Description: strings.Clone(description.Str()),
	}
	if name != nil {
		h.NameSpan = name.Span
	}
	if description != nil {
		h.DescriptionSpan = description.Span
	}
	return h
}
