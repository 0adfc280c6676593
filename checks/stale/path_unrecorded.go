package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/words"
)

// reportUnrecorded reports a path that git has no record of. Nearly all of those are examples, so it must be a long
// one, into a folder of code that exists, in a text whose other paths are real. Even so, in skills and scoped
// rules, only about half are meant.
func (s *pathSearch) reportUnrecorded(m mention.Path) {
	if isKeyFile := s.AlwaysOn || s.Kind == host.Agent; !isKeyFile && !s.Strict() {
		return
	}
	const fewestNames, fewestSoundPaths = 3, 3
	isLong := strings.Count(m.Name, "/")+1 >= fewestNames
	isDrawn := m.InTree && s.Kind == host.Instructions && !s.Markdown().HasHeading(plans())
	isMarked := m.InCode || isDrawn || s.isInShell(m)
	mayBeImport := strings.HasPrefix(m.Name, "../") // and so be counted from some file of code
	if !isLong || !isMarked || mayBeImport || m.IsCut || s.sound < fewestSoundPaths || !s.History().IsWhole() {
		return
	}
	if isMadeUp := slices.Contains(words.OfName(path.Base(m.Name)), "new"); isMadeUp || s.isTitleOfListing(m) {
		return
	}
	name, meant := path.Join(s.basesOf(m)[0], m.Name), s.longerPathOf(m)
	if meant == "" && !s.fitsItsFolder(name) {
		return
	}
	if s.Paths().EndingIn(m.Name) != nil || s.History().HasHad(name) || !s.isPlainEverywhere(m) {
		return
	}
	fix := check.DeadEnd{Span: m.Span, Target: m.Name, Base: s.basesOf(m)[0]}.Fix(s.Pass)
	if meant != "" && !m.InTree {
		fix = s.pointTo(m, strings.TrimPrefix(meant, s.Scope+"/"))
	}
	s.report(m, msg.F("%s does not exist, and no commit has had it.", m.Name), fix.Because(check.MayBeAnother))
}

// plans matches the heading of a text that also draws what is yet to be built.
var plans = words.Pattern(`\b(?:roadmap|milestones?|phase \d|sprint \d|implementation plan)\b|ロードマップ`)

// isTitleOfListing reports whether the text goes on to give the file's content, for the reader to write it.
func (s *pathSearch) isTitleOfListing(m mention.Path) bool {
	b := s.Markdown().At(m.Start)
	if b == nil || b.Kind == markdown.Code {
		return false
	}
	next, isTitle := s.Markdown().After(b.End), b.Kind == markdown.Heading || b.IsLabel()
	return isTitle && next != nil && next.Fence != nil && !mention.IsShell(next) && !mention.IsPlain(next)
}

func (s *pathSearch) isInShell(m mention.Path) bool {
	b := s.Markdown().At(m.Start)
	return b != nil && mention.IsShell(b) && mention.IsSource(m.Name)
}

// longerPathOf returns the one file of code whose path has the same names and one folder more, or "".
func (s *pathSearch) longerPathOf(m mention.Path) string {
	namesakes := s.Paths().Named(".", path.Base(m.Name))
	if len(namesakes) != 1 || !mention.IsSource(m.Name) {
		return ""
	}
	names := strings.Split(namesakes[0], "/")
	for i := range names {
		if path.Join(slices.Concat(names[:i], names[i+1:])...) == path.Join(s.Scope, m.Name) {
			return namesakes[0]
		}
	}
	return ""
}

var folderName = words.Pattern(`^[a-z][a-z0-9_-]*[a-z0-9]$`)

// fitsItsFolder reports whether name is the kind of thing that its folder holds: code, its README, or a folder of code.
func (s *pathSearch) fitsItsFolder(name string) bool {
	base := path.Base(name)
	isOfItsKind := mention.IsSource(base) || base == "README.md" || folderName().MatchString(base)
	return isOfItsKind && s.Paths().AnyBelow(path.Dir(name), mention.IsSource)
}

// isPlainEverywhere reports whether no mention of the same path holds back. One may say to make it,
// and the next use it.
func (s *pathSearch) isPlainEverywhere(m mention.Path) bool {
	return !slices.ContainsFunc(s.mentions, func(other mention.Path) bool {
		return other.Name == m.Name && s.stanceOf(other) != 0
	})
}
