package files

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// removalOf returns when the target was removed, and the folder that it is then counted from.
func (r *references) removalOf(ref reference) (removal project.Removal, base string, ok bool) {
	for _, base := range ref.bases {
		if isBeyondReach := r.Origin != host.Project && base != ref.bases[0] && base != r.Bundle; isBeyondReach {
			continue // the file is installed without the repository around it
		}
		if removal, ok := r.History().Removal(path.Join(base, ref.target)); ok {
			return removal, base, true
		}
	}
	return project.Removal{}, "", false
}

// wasLeftBehind reports whether the text named the file while that was there, and does not tell of its end.
func (r *references) wasLeftBehind(ref reference) bool {
	removal, _, isRemoved := r.removalOf(ref)
	if !isRemoved {
		return false
	}
	line := source.Line(r.Text, ref.span.Start).Of(r.Text)
	holdsBack := mention.StanceAt(r.Markdown(), ref.span) &^ (mention.Made | mention.Unmarked)
	witness := r.History().Witness(ref.span.Of(r.Text), line, removal.Step)
	return holdsBack == 0 && witness >= project.WithRemoval && !r.History().Foretells(ref.span.Of(r.Text), removal)
}

// followHistory has the fault name the commit that removed the target. It reports whether git knows of a new path,
// which is then the fix.
func (r *references) followHistory(f *check.Fault, ref reference) bool {
	removal, base, isRemoved := r.removalOf(ref)
	if !isRemoved {
		return false
	}
	commit := r.History().Commit(removal.Step)
	f.Message = msg.F("%s was removed in %s.", ref.target, commit)
	move, isMoved := r.History().MoveOf(removal)
	ref.bases = []string{base}
	right := ref.pathTo(move.To)
	if !isMoved || right == "" {
		return false
	}
	if strings.HasSuffix(ref.target, "/") {
		right += "/"
	}
	f.Message, f.Fix = msg.F("%s was moved to %s in %s.", ref.target, move.To, commit), r.pointTo(ref, right)
	f.Fix.Edits = append(r.relabel(ref, removal.Path, move.To, right), f.Fix.Edits...)
	// A skill or a plugin is installed without what lies outside it.
	home := cmp.Or(r.Bundle, r.Scope)
	leavesHome := host.IsBelow(home, removal.Path) && !host.IsBelow(home, move.To)
	if leavesHome && move.To == ref.target {
		f.Message = msg.F("%s was moved from here to the project's root in %s.", ref.target, commit)
	}
	switch {
	case ref.isRun || !r.IsMarkdown():
		f.Fix = f.Fix.Because(check.StartsCode)
	case leavesHome || move.To == r.Path:
		f.Fix = f.Fix.Because(msg.F("The text around the path may have to change with it."))
	default:
		f.Fix = f.Fix.ByMove(move)
	}
	return true
}

// relabel returns the edit for the text of a link that repeats its path.
func (r *references) relabel(ref reference, from, to, right string) []source.Edit {
	before, _ := r.LineAround(ref.span)
	label, isLink := strings.CutSuffix(before, "](")
	label = label[strings.LastIndexByte(label, '[')+1:]
	shown := strings.Trim(label, "`")
	newLabel := map[string]string{
		path.Base(path.Dir(from)): path.Base(path.Dir(to)), path.Base(from): path.Base(to), from: to, ref.target: right,
	}[shown]
	if !isLink || newLabel == "" || newLabel == shown {
		return nil
	}
	start := ref.span.Start - len("](") - len(label) + strings.Index(label, shown)
	return source.Rewrite(r.Text, source.At(start, len(shown)), newLabel)
}
