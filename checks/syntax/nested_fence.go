package syntax

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// nested handles the usual cause of an open fence: one that shows other fences, and is no longer than they are.
// outer and inner are the first two that the parser takes so.
func nested(f *check.Fault, text string, lines []fenceLine, outer, inner fenceLine) {
	f.Related = []check.Related{{Span: f.Span, Message: msg.F("This fence is left open.")}}
	f.Message = msg.F("This code fence holds another of the same length, so it ends early and a later fence is left open.")
	title := msg.F("Make the outer fence longer than those in it")
	nests := nestsAsMeant(text, lines)
	if len(nests) == 0 {
		f.Span, f.Fix = outer.Span, check.Advise(title).Because(endIsAGuess)
		f.Related = append(f.Related, check.Related{Span: inner.Span, Message: msg.F("The inner fence opens here.")})
		return
	}
	var edits []source.Edit
	for _, n := range nests {
		edits = slices.Concat(edits, n.lengthen(n.opener), n.lengthen(n.closer))
	}
	f.Span, f.Fix = nests[0].opener.Span, check.Draft(title, edits).Because(endIsAGuess)
}

// nest is a fence that is meant to hold others.
type nest struct {
	opener, closer fenceLine
	longestInner   int
}

func (n nest) lengthen(line fenceLine) []source.Edit {
	marks := strings.Repeat(line.marks[:1], n.longestInner+1)
	return source.Replace(source.At(line.Start, len(line.marks)), marks)
}

// nestsAsMeant pairs the lines as their author would, and returns the fences that are too short for what they hold.
// It returns none if some line is left over.
func nestsAsMeant(text string, lines []fenceLine) []nest {
	var nests []nest
	var open nest
	depth := 0
	for _, line := range lines {
		switch {
		case depth == 0:
			open, depth = nest{opener: line}, 1
		case !strings.HasPrefix(line.marks, open.opener.marks):
			// It is too short to end the fence, or of the other kind.
		case line.labelled || showsMarkdown(text, open.opener) && seemsToOpen(text, line):
			open.longestInner, depth = max(open.longestInner, len(line.marks)), depth+1
		default:
			if depth--; depth == 0 && open.longestInner > 0 {
				open.closer = line
				nests = append(nests, open)
			}
		}
	}
	if depth > 0 {
		return nil
	}
	return nests
}

func showsMarkdown(text string, opener fenceLine) bool {
	label := strings.TrimSpace(opener.Of(text)[len(opener.marks):])
	return label == "" || label == "markdown" || label == "md"
}

// seemsToOpen reports whether a line without a label stands as an opener does: set apart from what is above it, and
// with text right below.
func seemsToOpen(text string, line fenceLine) bool {
	above := strings.TrimSpace(source.Line(text, max(0, source.Line(text, line.Start).Start-1)).Of(text))
	below := strings.TrimSpace(source.RestOfLine(text, source.NextLine(text, line.End)).Of(text))
	isSetApart := above == "" || strings.HasPrefix(above, "##") || words.HasSuffix(above, ":", "**", "：")
	return isSetApart && below != "" && !strings.HasPrefix(below, line.marks)
}
