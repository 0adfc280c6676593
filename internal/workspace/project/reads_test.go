package project

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/internal/parse/markdown"
)

func TestEditedLinesShowEachAnchorThatChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"# One\n", "# Two", "Three\n", "---\n", "\n", "\r\n", "**Four**\n", "x"}
	some := func() string {
		var text strings.Builder
		for range random.IntN(4) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	for range 5000 {
		head, tail := some(), some()
		before, after := head+some()+tail, head+some()+tail
		old, now := editedLines(before, after)
		for _, anchor := range markdown.Anchors(before) {
			isSeen := slices.Contains(markdown.Anchors(old), anchor) && !slices.Contains(markdown.Anchors(now), anchor)
			if isLost := anchor != "" && !slices.Contains(markdown.Anchors(after), anchor); isLost && !isSeen {
				t.Fatalf("%q to %q loses %q, but %q to %q does not", before, after, anchor, old, now)
			}
		}
	}
}
