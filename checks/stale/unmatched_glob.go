package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/git"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// Glob finds a scope or a permission pattern that has been left behind by the files that it was for.
var Glob = check.New(check.Check{
	Name:     "unmatched-glob",
	Title:    msg.F("Pattern matches no file"),
	Kinds:    host.Instructions | host.Skill | host.Settings,
	Severity: finding.Medium,
	Needs:    check.Needs{check.Reading, check.Paths, check.History},
	Run:      unmatchedGlob,
})

// glob is a pattern of the project's files, as a field writes it.
type glob struct {
	*check.Pass
	entry   data.Entry
	pattern string // from the project's folder
	role    host.Role
	// isBesideMatch is set if another pattern of the field may match, so that this one may be a spare.
	isBesideMatch bool
}

func unmatchedGlob(p *check.Pass) {
	if p.Origin != host.Project {
		return
	}
	seen := map[*data.Value]bool{}
	for e := range p.Reading().Own(host.Scope, host.AllowRules, host.LimitRules) {
		isIdleScope := e.Node.Role == host.Scope && !e.Decides()
		if seen[e.Value] || isIdleScope {
			continue
		}
		seen[e.Value] = true
		entries := e.Value.Entries(p.Text)
		var unmatched []glob
		for _, entry := range entries {
			g := glob{Pass: p, entry: entry, pattern: patternIn(e, entry.Text), role: e.Node.Role}
			if g.isPlain() && !g.matchesFrom(p.Scope) {
				unmatched = append(unmatched, g)
			}
		}
		for _, g := range unmatched {
			g.isBesideMatch = len(unmatched) < len(entries)
			g.judge()
		}
	}
}

func patternIn(e *host.Element, written string) string {
	if e.Node.Role == host.Scope {
		return strings.TrimPrefix(strings.TrimPrefix(strings.Trim(written, `"'`), "./"), "/")
	}
	if read := e.Host.Profile().Approvals.TargetOf; read != nil && read(written).Kind == host.FileTarget {
		return read(written).Pattern
	}
	return ""
}

// isPlain reports whether the pattern means the same to every host, and is about files that git would keep.
func (g glob) isPlain() bool {
	const mostAlternatives = 4 // sets of them, whose product the matcher tries
	isOdd := words.HasPrefix(g.pattern, "!", "..") || strings.ContainsAny(g.pattern, `()$\ `)
	isSmall := strings.Count(g.pattern, "{") <= mostAlternatives
	return g.pattern != "" && !isOdd && isSmall && doublestar.ValidatePattern(g.pattern)
}

// fixedPart returns the path that the pattern begins with, up to its first wildcard, or ".".
func (g glob) fixedPart() string {
	if !strings.ContainsAny(g.pattern, "*?[{") {
		return path.Clean(g.pattern)
	}
	dir, _ := doublestar.SplitPattern(g.pattern)
	return dir
}

// matches is lenient: a pattern with no folder counts at any depth, and one that names a folder for all in it.
func (g glob) matches(base, name string) bool {
	pattern := strings.TrimSuffix(g.pattern, "/")
	if !strings.Contains(pattern, "/") {
		return doublestar.MatchUnvalidated(pattern, path.Base(name))
	}
	below := host.Below(base, name)
	atAnyDepth := strings.ReplaceAll(pattern, "**.", "**/*.")
	return doublestar.MatchUnvalidated(pattern, below) || doublestar.MatchUnvalidated(atAnyDepth, below)
}

func (g glob) matchesFrom(base string) bool {
	fixed := path.Join(base, g.fixedPart())
	isLiteral := g.fixedPart() == path.Clean(g.pattern)
	switch {
	case g.Paths().IsIgnored(fixed), g.Paths().IsIgnored(path.Join(base, g.pattern)):
		return true
	case isLiteral && !g.Paths().IsAbsent(fixed):
		return true
	case !strings.Contains(strings.TrimSuffix(g.pattern, "/"), "/"):
		fixed = base
	case !g.Paths().IsAbsent(fixed) && !g.Paths().IsFolder(fixed):
		return true // a submodule, or a link out of the project
	}
	return g.Paths().AnyBelow(fixed, func(name string) bool { return g.matches(base, name) })
}

func (g glob) judge() {
	fault := check.Fault{Span: g.entry.Span, Subject: g.entry.Text}
	removal, hasMatched := g.lastMatch()
	move, isMoved := project.Move{}, false
	if gone, isGone := g.History().Removal(path.Join(g.Scope, g.fixedPart())); hasMatched && isGone {
		move, isMoved = g.History().MoveOf(gone)
	}
	if !isMoved {
		move.To = g.namesakeOfFixedPart()
	}
	// A rule that restricts what is gone does no harm, nor does a scope that still applies by its other patterns.
	isEnding, isInScope := g.fixedPart() == ".", g.role == host.Scope && !g.Strict()
	mayBeSpare := isEnding || isInScope
	isSpare := g.isBesideMatch && mayBeSpare
	// A grant for documents may be for those that the agent has yet to write.
	isForNewDocuments := g.role == host.AllowRules && strings.HasSuffix(g.pattern, "*.md")
	isHarmless := isSpare || isForNewDocuments || g.role == host.LimitRules
	switch {
	case hasMatched && isMoved, hasMatched && !isHarmless:
		fault.Message = msg.F("%q has matched no file since %s.", g.pattern, g.History().Commit(removal))
	case move.To != "" && g.role == host.Scope && !g.isBesideMatch:
		fault.Message = msg.F("%q matches no file, and would match from %s.", g.pattern, move.To)
	default:
		return
	}
	fault.Fix = g.fix(move)
	g.Report(fault)
}

// lastMatch returns the step that removed the last file which the pattern matched.
func (g glob) lastMatch() (last git.Step, ok bool) {
	fixed := path.Join(g.Scope, g.fixedPart())
	for _, name := range append([]string{fixed}, g.History().FilesOnceBelow(fixed)...) {
		if name == "." || name == g.Scope || !g.matches(g.Scope, name) {
			continue
		}
		removal, isRemoved := g.History().Removal(name)
		if !isRemoved && g.History().HasHad(name) {
			return 0, false // git has it, and this checkout leaves it out
		}
		if isLater := !ok || removal.Step < last; isRemoved && isLater {
			last, ok = removal.Step, true
		}
	}
	return last, ok
}

// namesakeOfFixedPart returns the one path that ends in the missing fixed part, if the pattern matches from there.
func (g glob) namesakeOfFixedPart() string {
	if g.Paths().Has(path.Join(g.Scope, g.fixedPart())) {
		return ""
	}
	found := slices.DeleteFunc(g.Paths().EndingIn(g.fixedPart()), func(name string) bool {
		return !host.IsBelow(g.Scope, name) || !g.matchesFrom(strings.TrimSuffix(name, "/"+g.fixedPart()))
	})
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

func (g glob) fix(move project.Move) check.Fix {
	at := strings.Index(g.entry.Span.Of(g.Text), g.fixedPart())
	if move.To == "" || !g.entry.Exact || at < 0 || !host.IsBelow(g.Scope, move.To) || !isPlainName(move.To) {
		return check.Advise(msg.F("Point the pattern to where those files are now, or remove it"))
	}
	right := host.Below(g.Scope, move.To)
	fixed := source.At(g.entry.Span.Start+at, len(g.fixedPart()))
	fix := check.Draft(msg.F("Point to %s", right), source.Replace(fixed, right))
	if g.role != host.Scope {
		return fix.Because(msg.F("The edit changes what the agent may do."))
	}
	return fix.ByMove(move)
}
