package markdown

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Nest is a fence that is meant to hold others, and is too short for that.
type Nest struct {
	opener, closer fenceLine
	longestInner   int
}

// Opener returns the nest's first line, from its first mark.
func (n Nest) Opener() source.Span { return n.opener.Span }

// Lengthen returns the edits that make the fence longer than those in it.
func (n Nest) Lengthen() []source.Edit {
	marks := strings.Repeat(n.opener.marks[:1], n.longestInner+1)
	return slices.Concat(
		source.Replace(source.At(n.opener.Start, len(n.opener.marks)), marks),
		source.Replace(source.At(n.closer.Start, len(n.closer.marks)), marks),
	)
}

// nesting is the fences of a text, paired as their author would.
type nesting struct {
	nests          []Nest
	isComplete     bool // no line is left over
	showsDocuments bool
}

// Nests pairs the fences as their author would, and returns those that are too short for what they hold.
// It returns none if some line is left over.
func (d *Doc) Nests() []Nest {
	if !d.asMeant().isComplete {
		return nil
	}
	return d.asMeant().nests
}

// IsInShownText reports whether offset lies in a sample whose fence an inner fence has closed too early.
// The parser takes the rest of such a sample for the file's own text, and no reader does.
func (d *Doc) IsInShownText(offset int) bool {
	nests := d.asMeant().nests
	i, _ := slices.BinarySearchFunc(nests, offset, func(n Nest, at int) int { return n.closer.End - at })
	return i < len(nests) && nests[i].opener.Start <= offset
}

// ShowsDocuments reports whether some fence is labelled as Markdown.
func (d *Doc) ShowsDocuments() bool { return d.asMeant().showsDocuments }

func (d *Doc) asMeant() *nesting {
	if d.nesting == nil {
		d.nesting = pairAsMeant(d.Text, d.Body)
	}
	return d.nesting
}

func pairAsMeant(text string, start int) *nesting {
	const indentOfCode = 4
	var nests []Nest
	var open Nest
	depth, showsDocuments := 0, false
	for span := range source.Lines(text, start) {
		switch line, isFence := fenceLineAt(text, span); {
		case !isFence:
		case depth == 0:
			open, depth = Nest{opener: line}, 1
			showsDocuments = showsDocuments || line.isLabelledMarkdown()
		case !strings.HasPrefix(line.marks, open.opener.marks), line.indent >= open.opener.indent+indentOfCode:
			// It is too short to end the fence, too far in, or of the other kind.
		case line.label != "", open.opener.showsMarkdown() && line.seemsToOpen(text):
			open.longestInner, depth = max(open.longestInner, len(line.marks)), depth+1
		default:
			if depth--; depth == 0 && open.longestInner > 0 {
				open.closer = line
				nests = append(nests, open)
			}
		}
	}
	return &nesting{nests, depth == 0, showsDocuments}
}

// fenceLine is a line that looks like the opener or closer of a fence.
type fenceLine struct {
	source.Span  // from the first mark to the end of the line
	marks, label string
	indent       int
}

func fenceLineAt(text string, line source.Span) (fenceLine, bool) {
	written := strings.TrimLeft(line.Of(text), " \t>-*+.)0123456789")
	if !words.HasPrefix(written, "```", "~~~") {
		return fenceLine{}, false
	}
	label, indent := strings.TrimLeft(written, written[:1]), line.Len()-len(written)
	return fenceLine{
		Span:  source.At(line.Start+indent, len(written)),
		marks: strings.TrimSuffix(written, label), label: strings.TrimSpace(label), indent: indent,
	}, !strings.Contains(label, "`")
}

func (l fenceLine) isLabelledMarkdown() bool { return l.label == "markdown" || l.label == "md" }

func (l fenceLine) showsMarkdown() bool {
	return l.label == "" || l.isLabelledMarkdown()
}

// seemsToOpen reports whether a line without a label stands as an opener does: set apart from what is above it, and
// with text right below.
func (l fenceLine) seemsToOpen(text string) bool {
	above := strings.TrimSpace(source.Line(text, max(0, source.Line(text, l.Start).Start-1)).Of(text))
	below := strings.TrimSpace(source.RestOfLine(text, source.NextLine(text, l.End)).Of(text))
	isSetApart := above == "" || strings.HasPrefix(above, "##") || words.HasSuffix(above, ":", "**", "：")
	return isSetApart && below != "" && !strings.HasPrefix(below, l.marks)
}
