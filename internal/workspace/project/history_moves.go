package project

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/git"
)

// Move is where a file or a folder has gone.
type Move struct {
	To string
	// IsCertain is set if git records one new path, and no other.
	IsCertain bool
	// IsPutAway is set if the new path says that it is out of use, or only a model for the real thing.
	IsPutAway bool
}

var archives = words.NewSet(`archive archived archives deprecated legacy old attic backup trash bak orig disabled
	example examples sample samples template templates dist fixture fixtures testdata`)

// isPutAway reports whether the new path has a word of that kind which the old one lacks.
func isPutAway(from, to string) bool {
	return slices.ContainsFunc(words.OfName(to), func(word string) bool {
		return archives[word] && !slices.Contains(words.OfName(from), word)
	})
}

// MoveOf follows the renames of something that was removed to where it is now. ok is false if it is nowhere.
func (x *History) MoveOf(removal Removal) (move Move, ok bool) {
	const mostRenames = 8
	move.IsCertain = true
	first := removal.Path
	for range mostRenames {
		next, isMoved := x.nextPlace(removal)
		if !isMoved {
			break
		}
		move = Move{next.To, move.IsCertain && next.IsCertain, isPutAway(first, next.To)}
		later, isRemoved := x.removalAfter(next.To, removal.Step)
		if !isRemoved {
			move.IsCertain = move.IsCertain && !x.wasSwapped(next.To, removal.Step)
			return move, x.project.Tree.Has(next.To)
		}

		removal = later
	}
	return Move{}, false
}

// wasSwapped reports whether a later step gave the content of the file at name to another, and it a new one.
func (x *History) wasSwapped(name string, since git.Step) bool {
	return slices.ContainsFunc(x.timeline().Edits(name), func(edit git.Edit) bool {
		takesIt := func(other string) bool { return x.timeline().EditAt(other, edit.Step).After == edit.Before }
		return edit.Step < since && slices.ContainsFunc(x.timeline().Changed(edit.Step), takesIt)
	})
}

// removalAfter returns the first removal of name after a step. Another file may have taken the name since.
func (x *History) removalAfter(name string, s git.Step) (Removal, bool) {
	for _, edit := range slices.Backward(x.timeline().Edits(name)) {
		if edit.Step < s && edit.After == "" {
			return Removal{name, edit.Step}, true
		}
	}
	removal, ok := x.Removal(name)
	return removal, ok && removal.Step < s
}

func (x *History) nextPlace(removal Removal) (Move, bool) {
	if edit := x.timeline().EditAt(removal.Path, removal.Step); edit.Before != "" {
		return x.nextPlaceOfFile(removal.Path, edit)
	}
	return x.nextPlaceOfFolder(removal)
}

func (x *History) nextPlaceOfFile(name string, edit git.Edit) (Move, bool) {
	copies := x.additions(edit.Step)[edit.Before]
	if len(copies) == 1 && !git.IsEmpty(edit.Before) {
		// Of two files with the same content, either may be the one that has moved.
		return Move{To: copies[0], IsCertain: path.Base(copies[0]) == path.Base(name) || x.isOnlyOneRemoved(edit)}, true
	}
	rename, ok := x.project.Past.Renames(edit.Step)[name]
	// Half of a short file may be a licence and imports, so a new name needs more in common.
	const plainlySame = 75
	isPlain := path.Base(rename.To) == path.Base(name) || rename.Percent >= plainlySame
	return Move{To: rename.To, IsCertain: isPlain && len(copies) == 0}, ok && !git.IsEmpty(edit.Before)
}

// additions returns the files that a step has added, by their objects.
func (x *History) additions(s git.Step) map[string][]string {
	return x.project.additions.Get(s, func() map[string][]string {
		added := map[string][]string{}
		for _, name := range x.timeline().Changed(s) {
			if edit := x.timeline().EditAt(name, s); edit.Before == "" {
				added[edit.After] = append(added[edit.After], name)
			}
		}
		return added
	})
}

func (x *History) isOnlyOneRemoved(edit git.Edit) bool {
	alike := 0
	for _, name := range x.timeline().Changed(edit.Step) {
		if x.timeline().EditAt(name, edit.Step) == edit {
			alike++
		}
	}
	return alike == 1
}

// nextPlaceOfFolder returns the folder that most of its last files have gone to, under the same names.
func (x *History) nextPlaceOfFolder(removal Removal) (Move, bool) {
	return x.project.folderMoves.Get(removal, func() Move {
		votes, files, best := map[string]int{}, 0, ""
		for _, name := range x.timeline().Below(removal.Path) {
			edit := x.timeline().EditAt(name, removal.Step)
			if edit.Before == "" || git.IsEmpty(edit.Before) {
				continue
			}
			files++
			move, _ := x.nextPlaceOfFile(name, edit)
			if folder, ok := strings.CutSuffix(move.To, name[len(removal.Path):]); ok {
				if votes[folder]++; votes[folder] > votes[best] {
					best = folder
				}
			}
		}
		if 2*votes[best] <= files {
			return Move{}
		}
		// A folder that had files already is more than the one that has gone into it.
		hadFiles := slices.ContainsFunc(x.timeline().Below(best), func(name string) bool {
			return !host.IsBelow(removal.Path, name) && x.timeline().EditAt(name, removal.Step).Before != ""
		})
		return Move{To: best, IsCertain: votes[best] == files && !hadFiles && !host.IsBelow(best, removal.Path)}
	}).orNone()
}

func (m Move) orNone() (Move, bool) { return m, m.To != "" }
