package syntax

import (
	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
)

// nested handles the usual cause of an open fence: one that shows other fences, and is no longer than they are.
// outer and inner are the first two that the parser takes so.
func nested(f *check.Fault, nests []markdown.Nest, outer, inner fenceLine) {
	f.Related = []check.Related{{Span: f.Span, Message: msg.F("This fence is left open.")}}
	f.Message = msg.F("This code fence holds another of the same length, so it ends early and a later fence is left open.")
	title := msg.F("Make the outer fence longer than those in it")
	if len(nests) == 0 {
		f.Span, f.Fix = outer.Span, check.Advise(title).Because(endIsAGuess)
		f.Related = append(f.Related, check.Related{Span: inner.Span, Message: msg.F("The inner fence opens here.")})
		return
	}
	var edits []source.Edit
	for _, n := range nests {
		edits = append(edits, n.Lengthen()...)
	}
	f.Span, f.Fix = nests[0].Opener(), check.Draft(title, edits).Because(endIsAGuess)
}
