package mention

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// treeReader follows the lines of a drawn folder tree.
type treeReader struct {
	root    string
	parents []branch
	above   string // the last line that was no entry
	// isPattern is set if the root stands for any of several folders.
	isPattern bool
}

// branch is an entry that later ones may stand under. Its path is "" if it is no plain name.
type branch struct {
	column int
	path   string
}

var (
	treeEntry    = words.Pattern("^([ \t│|\u00a0]*)(?:[├└]─+|[|`+]--+)[ \u00a0]*(?:[📁📂📄] *)?([^\\s#←→(,]*)")
	madeUpFolder = words.Pattern(`(?:(?:^|[/_-])(?:my|your|example|sample)[-_][\w-]+|/new[-_]\w+|[-_]name)/$`)
	plainName    = words.Pattern(`^[\w.@\[\]/+-]*[\w\]]/?$`)
)

// read takes the next line. If it is part of a tree, it returns the path that it names, if it names one.
func (t *treeReader) read(text string, line source.Span) (entry []Path, isEntry bool) {
	written := line.Of(text)
	var m []int
	if words.ContainsAny(written, "─ ", "-- ") {
		m = treeEntry().FindStringSubmatchIndex(written)
	}
	if m == nil {
		// A line of only uprights, or a comment between them, leaves the tree open.
		if !words.HasPrefix(strings.TrimSpace(written), "│", "| ") {
			t.above, t.parents = written, nil
		}
		return nil, false
	}
	if t.parents == nil {
		t.root = rootIn(t.above)
		first, _, _ := strings.Cut(strings.TrimSpace(t.above), " ")
		isStandIn := strings.ContainsAny(first, "<{") || madeUpFolder().MatchString(first)
		t.isPattern = strings.HasSuffix(first, "/") && isStandIn
	}
	here := branch{column: utf8.RuneCountInString(written[:m[3]])}
	t.parents = slices.DeleteFunc(t.parents, func(b branch) bool { return b.column >= here.column })
	name, isFolder := strings.CutSuffix(written[m[4]:m[5]], "/")
	switch {
	case t.isPattern, !plainName().MatchString(name):
	case len(t.parents) == 0:
		here.path = name
	case t.parents[len(t.parents)-1].path != "":
		here.path = t.parents[len(t.parents)-1].path + "/" + name
	}
	if t.parents = append(t.parents, here); here.path == "" {
		return nil, true
	}
	span := source.At(line.Start+m[4], len(name))
	return []Path{{Span: span, Name: here.path, IsFolder: isFolder, InTree: true, TreeRoot: t.root}}, true
}

// rootIn returns the folder that the line above a tree names, or "".
func rootIn(line string) string {
	name, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	if !plainName().MatchString(name) {
		return ""
	}
	return strings.Trim(path.Clean(name), "/")
}
