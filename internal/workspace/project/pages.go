package project

import (
	"path"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// PageIndex knows the headings of Markdown files, and which of a skill's pages the agent is pointed to.
var PageIndex = &Index{Name: "pages", ofAnyFile: true, isByLine: true, facts: pageFacts}

func pageFacts(_ *Project, v version) map[string]string {
	if path.Ext(v.file.Path) != ".md" {
		return nil
	}
	facts := map[string]string{}
	for _, anchor := range markdown.Anchors(v.text) {
		facts[v.file.Path+"#"+anchor] = "anchor"
	}
	return facts
}

// Pages answers questions about other Markdown files.
type Pages View

// Pages returns the view's index of pages.
func (v *View) Pages() *Pages { return (*Pages)(v) }

// HasAnchor reports whether a fragment may lead somewhere in another file.
func (x *Pages) HasAnchor(name, fragment string) bool {
	anchor, ok := markdown.AnchorFor(fragment, x.project.anchors.Get(name, func() []string {
		text, _ := x.project.Tree.Read(name)
		return markdown.Anchors(text)
	}))
	(*View)(x).record(PageIndex, name+"#"+anchor)
	if ok {
		return true
	}
	text, err := x.project.Tree.Read(name)
	return err != nil || markdown.HasAsTerm(text, fragment)
}

// IsPointedTo reports whether the skill of the view's file leads the agent to it, by its name or by that of its folder.
func (x *Pages) IsPointedTo() bool {
	return x.project.pointedPages.Get(x.file.Bundle, func() words.Set {
		return x.project.pagesPointedTo(x.file.Bundle)
	})[x.file.Path]
}

func (p *Project) pagesPointedTo(bundle string) words.Set {
	unreached, reached := p.pagesByName(bundle), words.Set{}
	for pending := []string{tree.Join(bundle, "SKILL.md")}; len(pending) > 0; pending = pending[1:] {
		for name := range namesIn(p.textOf(pending[0])) {
			for _, page := range unreached[name] {
				if !reached[page] {
					reached[page], pending = true, append(pending, page)
				}
			}
			delete(unreached, name)
		}
	}
	return reached
}

// pagesByName lists a skill's pages under each name that points to them: that of the file, that of its folder, and
// its stem if that is more than a word.
func (p *Project) pagesByName(bundle string) map[string][]string {
	pages := map[string][]string{}
	for _, page := range p.AllBelow(bundle) {
		stem, isPage := strings.CutSuffix(path.Base(page), ".md")
		if !isPage {
			continue
		}
		names := []string{path.Base(page)}
		if path.Dir(page) != bundle {
			names = append(names, path.Base(path.Dir(page))+"/")
		}
		if strings.Contains(stem, "-") {
			names = append(names, stem)
		}
		for _, name := range names {
			pages[name] = append(pages[name], page)
		}
	}
	return pages
}

// namesIn returns the last name of each path in a text. That of a folder ends in a slash.
func namesIn(text string) words.Set {
	names := words.Set{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-", r)
	}) {
		word = strings.TrimRight(word, ".")
		if folder, isFolder := strings.CutSuffix(word, "/"); isFolder {
			names[path.Base(folder)+"/"] = true
		} else if name, _, isPage := strings.Cut(path.Base(word), ".md"); isPage {
			names[name+".md"] = true
		} else {
			names[name] = true
		}
	}
	return names
}
