package project

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/git"
)

// HistoryIndex knows what git has recorded. What an edit adds to that, it also changes in another index.
var HistoryIndex = &Index{Name: "history"}

// History answers what has become of things that the project no longer has. The first question starts git.
type History View

// History returns the view's index of history.
func (v *View) History() *History { return (*History)(v) }

func (x *History) timeline() *git.Timeline { return x.project.Past.Timeline() }

// Commit names a step as messages do: "commit 1a2b3c4 (its subject)".
func (x *History) Commit(s git.Step) msg.Text {
	if s == git.Uncommitted {
		return msg.F("a change that is not committed yet")
	}
	const shortName, longestSubject = 9, 72
	subject := x.project.Past.Subject(s)
	if letters := []rune(subject); len(letters) > longestSubject {
		subject = strings.TrimSpace(string(letters[:longestSubject])) + "…"
	}
	return msg.F("commit %s (%s)", x.timeline().SHA(s)[:shortName], subject)
}

var movesOut = words.Pattern(`(?i)\b(?:global\w*|user[- ](?:level|scope)|inherit\w*|upstream|dotfiles|external\w*|` +
	`(?:to|from|via|in|use) (?:\w+ ){0,2}(?:plugins?|marketplace|workspace))\b|~/\.|グローバル|プラグイン`)

// MayHaveMovedOut reports whether a step says that what it has removed is now installed from elsewhere.
func (x *History) MayHaveMovedOut(s git.Step) bool {
	return s != git.Uncommitted && movesOut().MatchString(x.project.Past.Subject(s))
}

// IsWhole reports whether history goes back to the first commit, so that what it lacks never was.
func (x *History) IsWhole() bool { return x.timeline().IsWhole }

// IsOnePersons reports whether a long history shows that one person keeps the project, perhaps under several names.
func (x *History) IsOnePersons() bool {
	const fewestCommits, mostNames, leastShare = 30, 4, 0.8
	var counts []int
	total := 0
	for name, count := range x.project.Past.Authors() {
		_, isHost := host.Parse(name)
		if isProgram := isHost || strings.HasSuffix(name, "[bot]"); !isProgram {
			counts, total = append(counts, count), total+count
		}
	}
	return total >= fewestCommits && len(counts) <= mostNames && float64(slices.Max(counts)) >= leastShare*float64(total)
}

// HasHad reports whether any commit has a file or a folder at name.
func (x *History) HasHad(name string) bool {
	return x.timeline().Edits(name) != nil || len(x.timeline().Below(name)) > 0
}

// Removal is the end of a file or a folder.
type Removal struct {
	Path string
	Step git.Step
}

// Removal returns when the file or the folder at name was removed. ok is false if it never was.
func (x *History) Removal(name string) (removal Removal, ok bool) {
	step, ok := x.timeline().Removal(name)
	return Removal{name, step}, ok
}

// RemovalsEndingIn returns the removals of the files below dir whose paths end in tail, the newest first.
func (x *History) RemovalsEndingIn(dir, tail string) []Removal {
	var found []Removal
	for _, name := range x.timeline().RemovedNamed(path.Base(tail)) {
		if removal, ok := x.Removal(name); ok && host.IsBelow(dir, name) && strings.HasSuffix(name, "/"+tail) {
			found = append(found, removal)
		}
	}
	slices.SortStableFunc(found, func(a, b Removal) int { return int(a.Step - b.Step) })
	return found
}

// FilesOnceBelow returns every file that there has ever been below dir.
func (x *History) FilesOnceBelow(dir string) []string { return x.timeline().Below(dir) }

// Version is a text of a file, from one edit to the next.
type Version struct {
	Text string
	// Until is the step that replaced it.
	Until git.Step
}

// LastVersionThat returns the last committed text of a file of which holds is true. It is for something that the file
// had for a stretch of time, and has no more. A long history is sampled; hint is a step near which it may have held.
func (x *History) LastVersionThat(name string, hint git.Step, holds func(text string) bool) (Version, bool) {
	edits := x.timeline().Edits(name)
	heldBefore := func(i int) bool { return edits[i].Before != "" && holds(x.project.Past.Text(edits[i].Before)) }
	atHint := sort.Search(len(edits), func(i int) bool { return edits[i].Step >= hint })
	probes := []int{atHint - 1, atHint}
	for i := 0; i < len(edits); i += 1 + i/2 {
		probes = append(probes, i)
	}
	for _, held := range append(probes, len(edits)-2) {
		if 0 <= held && held < len(edits) && heldBefore(held) {
			last := edits[sort.Search(held, heldBefore)]
			return Version{x.project.Past.Text(last.Before), last.Step}, true
		}
	}
	return Version{}, false
}

// TextAfter returns the text that a step has left a file with.
func (x *History) TextAfter(name string, s git.Step) string {
	if s == git.Uncommitted {
		text, _ := x.project.Tree.Read(name)
		return text
	}
	return x.project.Past.Text(x.timeline().EditAt(name, s).After)
}
