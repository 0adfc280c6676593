package stale

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// gonePath is a removal that a mention may be of.
type gonePath struct {
	project.Removal
	base string // the folder that the mention is then counted from
	// isGuessed is set if no reader would count from there unless the text had led them to it.
	isGuessed bool
}

// mapsTo matches a literal and an arrow, after which a path shows how such paths are formed.
var mapsTo = words.Pattern("[\"'`] (?:→|->|=>) `$")

func (s *pathSearch) removalOf(m mention.Path) (gonePath, bool) {
	for _, base := range s.basesOf(m) {
		if removal, ok := s.History().Removal(path.Join(base, m.Name)); ok {
			return gonePath{Removal: removal, base: base}, true
		}
	}
	for _, removal := range s.History().RemovalsEndingIn(s.Scope, m.Name) {
		base := strings.TrimSuffix(removal.Path, "/"+m.Name)
		isNamed := s.namesFolder(base)
		isResultOfRule := mapsTo().MatchString(s.Text[source.Line(s.Text, m.Start).Start:m.Start])
		if isLedThere := isNamed && !m.IsBare() && !isResultOfRule; isLedThere || mention.IsSource(m.Name) {
			return gonePath{removal, base, !isNamed}, s.Paths().EndingIn(m.Name) == nil
		}
	}
	return gonePath{}, false
}

func (s *pathSearch) reportRemoved(m mention.Path, gone gonePath) {
	stance := s.stanceOf(m)
	if m.IsFolder && s.heldCode(gone) {
		stance &^= mention.Made // what is made there would be in the wrong place
	}
	line := source.Line(s.Text, m.Start).Of(s.Text)
	witness := s.History().Witness(m.Of(s.Text), line, gone.Step)
	// However a line spoke of a file of code while that was there, it is wrong once the file has another path.
	move, isMoved := s.History().MoveOf(gone.Removal)
	holdsBack := stance
	if isMoved && !move.IsPutAway && witness == project.SameLine && mention.IsSource(m.Name) && !m.IsBare() {
		holdsBack &^= mention.Made | mention.Example | mention.Optional
	}
	needed := s.witnessNeeded(m, gone)
	if !mention.IsUnderstood(line) {
		needed = max(needed, project.BeforeRemoval) // a newer line may tell of the removal
	}
	if !isStale(holdsBack, witness, needed) || s.isAmongPlacesToTry(m) || s.isForOtherProjects(m, gone) {
		return
	}
	isCode := mention.IsSource(m.Name) || s.heldCode(gone)
	if !isCode && s.History().Foretells(m.Of(s.Text), gone.Removal) {
		return
	}
	commit := s.History().Commit(gone.Step)
	switch {
	case !isMoved:
		s.report(m, msg.F("%s was removed in %s.", m.Name, commit), s.withoutMove(m, gone))
	case !s.tellsOf(m, move.To):
		// A line that is newer than the move needs evidence that it does not speak of the old place on purpose.
		isUnaware := witness == project.SameLine || mention.IsPointer(s.Markdown(), m.Span)
		mayBeMeant := !isUnaware || stance != 0 || s.mayBeQuoted(m)
		s.report(m, msg.F("%s was moved to %s in %s.", m.Name, move.To, commit), s.followMove(m, gone, move, mayBeMeant))
	}
}

// isAmongPlacesToTry reports whether the line also names the same thing in a place where it is.
func (s *pathSearch) isAmongPlacesToTry(m mention.Path) bool {
	line := source.Line(s.Text, m.Start)
	for _, other := range s.mentionsFrom(mention.Path{Span: line}) {
		if other.Start >= line.End {
			break
		}
		isInHostsFolder := strings.HasPrefix(other.Name, ".") && strings.HasPrefix(m.Name, ".")
		if isInHostsFolder && path.Base(other.Name) == path.Base(m.Name) && s.Paths().Has(other.Name) {
			return true
		}
	}
	return false
}

// isForOtherProjects reports whether the text is shipped to other projects, and only happens to fit this one's past.
func (s *pathSearch) isForOtherProjects(m mention.Path, gone gonePath) bool {
	if s.Origin == host.Packaged {
		b := s.Markdown().At(m.Start)
		isOutput := b != nil && b.Section != nil && mention.IsAboutOutput(b.Section)
		return isOutput || s.mayBeQuoted(m)
	}
	top, _, _ := strings.Cut(gone.Path, "/")
	isKeptApart := s.AlwaysOn && !host.IsBelow(s.Scope, gone.Path) && !s.Paths().Has(top)
	return isKeptApart && !s.Paths().AnyBelow(s.Scope, mention.IsSource)
}

// mayBeQuoted reports whether the path stands in a quotation or a block of plain text, as a sample of output would.
func (s *pathSearch) mayBeQuoted(m mention.Path) bool {
	b := s.Markdown().At(m.Start)
	if b == nil || m.InTree {
		return false
	}
	isPlainBlock := b.Kind == markdown.Code && !mention.IsShell(b)
	return isPlainBlock || b.Quoted
}

// witnessNeeded is the greater, the more easily the words could mean another thing than the one that was removed.
func (s *pathSearch) witnessNeeded(m mention.Path, gone gonePath) project.Witness {
	isOneName, isCode := m.IsBare() && !m.InTree, mention.IsSource(m.Name)
	switch {
	case isOneName && !isCode && s.Kind != host.Instructions:
		return project.SameLine
	case isOneName, gone.isGuessed, s.Paths().EndingIn(m.Name) != nil:
		return project.WithRemoval
	case s.Kind == host.Instructions, isCode && !m.InTree:
		return project.LongAfter
	default:
		return project.SoonAfter
	}
}

func (s *pathSearch) heldCode(gone gonePath) bool {
	files := s.History().FilesOnceBelow(gone.Path)
	others := slices.DeleteFunc(slices.Clone(files), mention.IsSource)
	return 2*len(others) < len(files)
}

// tellsOf reports whether the mention's line or one beside it names the new path too. The text is then about the move,
// or lists places to try.
func (s *pathSearch) tellsOf(m mention.Path, to string) bool {
	const reach = 400
	above := source.Line(s.Text, max(0, source.Line(s.Text, m.Start).Start-1))
	before, near := s.Text[max(above.Start, m.Start-reach):m.Start], s.Text[m.End:min(len(s.Text), m.End+reach)]
	near = before + near[:source.NextLine(near, source.NextLine(near, 0))]
	isLabelOfLink := words.HasPrefix(s.Text[m.End:], "](", "`](")
	isInCommand := words.ContainsAny(near, "./"+to+"/", "|"+to+"|", "|"+to+"/") && !isLabelOfLink
	return isInCommand || words.ContainsAny(near, "`"+to+"`", "`"+to+"/`", " "+to+" ")
}

// followMove returns the fix that gives the new path. mayBeMeant says that the old one could stand there on purpose.
func (s *pathSearch) followMove(m mention.Path, gone gonePath, move project.Move, mayBeMeant bool) check.Fix {
	right, isBelowBase := strings.CutPrefix(move.To, gone.base+"/")
	if strings.HasPrefix(m.Name, "../") {
		relative, err := filepath.Rel(gone.base, move.To)
		right, isBelowBase = filepath.ToSlash(relative), err == nil
	}
	if m.InTree {
		if path.Dir(move.To) != path.Dir(gone.Path) || strings.Contains(m.Of(s.Text), "/") {
			return check.Advise(msg.F("Move the entry to where %s is", move.To))
		}
		right = path.Base(move.To)
	}
	before, after := s.LineAround(m.Span)
	if isProgram(before) && !strings.Contains(right, "/") {
		right = "./" + right
	}
	fix := s.pointTo(m, right)
	leavesBase, labelsURL := gone.base != "." && !isBelowBase, words.HasPrefix(after, "](http", "`](http")
	isBesideNew := strings.Contains(before+" "+after, right) && !words.HasPrefix(after, "](", "`](")
	switch {
	case s.isRun(m):
		return fix.Because(check.StartsCode)
	case s.hasMovedWithPackage(gone, move):
		return fix.Because(msg.F("The whole package has moved, so the text may be meant from its new folder."))
	case leavesBase, labelsURL, gone.isGuessed, m.IsCut, mayBeMeant, isBesideNew, !isPlainName(right):
		return fix.Because(msg.F("The text around the path may have to change with it."))
	default:
		return fix.ByMove(move)
	}
}

var packageFiles = []string{"package.json", "pyproject.toml", "go.mod", "Cargo.toml", "composer.json", "Gemfile"}

// hasMovedWithPackage reports whether the path is what it was, but from the root of a package further down.
func (s *pathSearch) hasMovedWithPackage(gone gonePath, move project.Move) bool {
	root, isDeeper := strings.CutSuffix(move.To, "/"+gone.Path)
	isAtRoot := func(name string) bool { return s.Paths().Has(root + "/" + name) }
	return isDeeper && slices.ContainsFunc(packageFiles, isAtRoot)
}

var beginsCommand = words.Pattern(`(?:^\s*(?:\$ )?|[;&|] )$`)

// isProgram reports whether a path after these words may be run, which a name alone cannot be.
func isProgram(before string) bool { return beginsCommand().MatchString(before) }

// isPlainName reports whether a path needs no quotes or escapes, in prose or in a command.
func isPlainName(name string) bool { return !strings.ContainsAny(name, " `'\"$()[]|*;&<>#?%") }

// withoutMove offers what stands in the place of something that git knows no rename of.
func (s *pathSearch) withoutMove(m mention.Path, gone gonePath) check.Fix {
	var fix check.Fix
	stem := strings.TrimSuffix(m.Name, path.Ext(m.Name))
	switch namesakes := s.Paths().Named(".", path.Base(m.Name)); {
	case m.InTree:
		fix = check.Draft(msg.F("Remove the entry"), source.DeleteLines(s.Text, s.branchOf(m)))
	case stem != m.Name && stem != "" && !strings.HasSuffix(stem, "/") && s.Paths().IsFolder(path.Join(gone.base, stem)):
		fix = s.pointTo(m, stem+"/")
	case len(namesakes) == 1:
		fix = s.pointTo(m, strings.TrimPrefix(namesakes[0], gone.base+"/"))
	default:
		fix = check.DeadEnd{Span: m.Span, Target: m.Name, Base: gone.base}.Fix(s.Pass)
	}
	return fix.Because(check.NoPlainRename)
}

// branchOf returns the span of a tree's entry with those below it.
func (s *pathSearch) branchOf(m mention.Path) source.Span {
	span := m.Span
	for _, other := range s.mentionsFrom(m)[1:] {
		if !other.InTree || !strings.HasPrefix(other.Name, m.Name+"/") {
			break
		}
		span.End = other.End
	}
	return span
}
