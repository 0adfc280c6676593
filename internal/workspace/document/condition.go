package document

import (
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Obstacle is something that keeps a file from being read as its kind. Obstacles combine with |.
type Obstacle uint8

// The obstacles.
const (
	Unreachable Obstacle = 1 << iota // it is a link that leads to no file of the project
	Undecodable                      // it is UTF-16 or binary, or its lines end in CR alone
	Conflicted                       // it holds both sides of a merge
)

// Condition is the state that a file is in.
type Condition struct {
	Obstacle  Obstacle
	Conflicts []source.Span // each from its opening marker to its closing one
}

func readCondition(pass *analysis.Pass) (*Condition, error) {
	f := Input.Of(pass)
	switch {
	case f.Link != host.SoundLink:
		return &Condition{Obstacle: Unreachable}, nil
	case source.IsUTF16(f.Text) || source.IsBinary(f.Text) || source.HasOnlyCR(f.Text):
		return &Condition{Obstacle: Undecodable}, nil
	}
	if conflicts := findConflicts(f.Text, Phrases.Of(pass), Markdown.Of(pass)); conflicts != nil {
		return &Condition{Conflicted, conflicts}, nil
	}
	return readable, nil
}

var readable = &Condition{}

const (
	oursMarker   = "<<<<<<< "
	divider      = "======="
	theirsMarker = ">>>>>>> "
)

var conflictMarkers = phrase.NewGroup(oursMarker, theirsMarker)

func findConflicts(text string, hits phrase.Hits, body *markdown.Doc) []source.Span {
	var conflicts []source.Span
	done, mayClose := 0, true
	isTopic := sync.OnceValue(func() bool { return tellsOfConflicts().MatchString(text) })
	for _, hit := range hits[conflictMarkers] {
		if hit.Start < done || !source.BeginsLine(text, hit.Start) {
			continue
		}
		// A marker whose partner was deleted is a conflict that was left half resolved.
		conflict := source.Line(text, hit.Start)
		if mayClose && hit.Of(text) == oursMarker {
			var end int
			end, mayClose = conflictEnd(text, hit.Start)
			conflict.End = max(conflict.End, end)
		}
		if done = conflict.End; !isShown(text, conflict, body, isTopic) {
			conflicts = append(conflicts, conflict)
		}
	}
	return conflicts
}

func conflictEnd(text string, start int) (end int, ok bool) {
	isDivided := false
	for span := range source.Lines(text, start) {
		line := span.Of(text)
		if isDivided && strings.HasPrefix(line+" ", theirsMarker) {
			return span.End, true
		}
		isJujutsus := words.HasPrefix(line, "%%%%%%%", "+++++++")
		isDivided = isDivided || line == divider || isJujutsus
	}
	return 0, false
}

var (
	tellsOfConflicts = words.Pattern(`(?i)conflict|marker|コンフリクト|競合|衝突|冲突|충돌|konflikt|conflit`)
	// editMarker matches the markers of the edits that some agents are told to write, and of examples in that form.
	editMarker = words.Pattern(`^[<>]+ (?:SEARCH|REPLACE|ORIGINAL|UPDATED|BEFORE|AFTER)\b`)
)

// isShown reports whether a conflict is an example: a code block holds all of it, and conflicts are the file's topic.
func isShown(text string, conflict source.Span, body *markdown.Doc, isTopic func() bool) bool {
	if editMarker().MatchString(conflict.Of(text)) {
		return true
	}
	block := body.At(conflict.Start)
	return block != nil && block.Fence != nil && block.Covers(conflict) && isTopic()
}
