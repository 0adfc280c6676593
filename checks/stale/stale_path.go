// Package stale has the checks that hold instructions to the repository that they describe.
package stale

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/checks/files"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Path finds a path that the repository no longer has.
var Path = check.New(check.Check{
	Name:     "stale-path",
	Title:    msg.F("Path is gone"),
	Kinds:    host.Markdown,
	Severity: finding.Medium,
	Needs:    check.Needs{check.Markdown, check.Paths, check.History, files.BrokenReference.Analyzer},
	Run:      stalePath,
})

func stalePath(p *check.Pass) {
	if !p.IsMarkdown() || p.Origin.IsForAnyProject() || isRecord(p) {
		return
	}
	s := &pathSearch{
		Pass: p, mentions: mention.Paths(p.Text, p.Markdown().Body), bases: readersFolders(p),
		namedFolders: map[string]bool{},
	}
	var missing []mention.Path
	for _, m := range s.mentions {
		if s.mayBeMissing(m) {
			missing = append(missing, m)
		}
	}
	for _, m := range missing {
		if !s.isTold(m) {
			s.judge(m)
		}
	}
}

// pathSearch checks the paths of one file.
type pathSearch struct {
	*check.Pass
	mentions []mention.Path
	bases    []string

	namedFolders map[string]bool
	sound        int          // how many of the mentions are paths that exist, with a folder in them
	last         mention.Path // that was reported
}

// isTold reports whether a finding names the same missing thing already.
func (s *pathSearch) isTold(m mention.Path) bool {
	if m.InTree {
		isRootTold := !s.last.InTree && s.last.Name != "" && s.last.Name == m.TreeRoot
		isParentTold := s.last.InTree && strings.HasPrefix(m.Name, s.last.Name+"/")
		return isRootTold || isParentTold
	}
	line := source.Line(s.Text, m.Start)
	isLabel := m.IsBare() && words.HasPrefix(s.Text[m.End:], "](", "`](")
	isRepeat := s.last.Name == m.Name && line.Has(s.last.Start)
	if isLabel || isRepeat {
		return true
	}
	// Where that check has an automatic fix, each other line needs its own.
	return slices.ContainsFunc(s.RemarksOf(files.BrokenReference), func(r *check.Remark) bool {
		isSame := strings.HasSuffix("/"+strings.TrimSuffix(r.Subject, "/"), "/"+m.Name)
		coversLine := r.Fix.Applicability != check.Automatic || line.Overlaps(r.Span)
		return isSame && coversLine
	})
}

// basesOf returns the folders that a reader may count a path from, the likeliest first.
func (s *pathSearch) basesOf(m mention.Path) []string {
	if m.TreeRoot == "" {
		return s.bases
	}
	// The first line of a tree may be the name of the repository, or of the file's own folder.
	var bases []string
	for _, base := range s.bases {
		bases = append(bases, path.Join(base, m.TreeRoot))
	}
	if isPathInside := words.HasPrefix(m.TreeRoot, "src/", "lib/", "app/", "tests/"); isPathInside {
		return bases
	}
	return append(bases, s.bases...)
}

// mayBeMissing reports whether the path is worth a question to git: it is meant as a path, and leads nowhere.
func (s *pathSearch) mayBeMissing(m mention.Path) bool {
	bases := s.basesOf(m)
	first, _, _ := strings.Cut(m.Name, "/")
	hasFirstFolder := slices.ContainsFunc(bases, func(base string) bool {
		return s.Paths().IsFolder(path.Join(base, first))
	})
	isPlainlyPath := m.HasEnding() || m.IsFolder || m.InTree
	// A plugin's files describe the project that it is used in, but for those that name the plugin's own.
	isOwn := s.Origin == host.Project || namesComponent(m.Name)
	mayBePath := isPlainlyPath || hasFirstFolder
	isAnyProjects := isConvention(m.Name) && !s.sendsTo(m)
	if !isOwn || !mayBePath || isAnyProjects {
		return false
	}
	if s.mayExist(bases, m.Name) {
		if !m.IsBare() {
			s.sound++
		}
		return false
	}
	if s.sendsTo(m) {
		return true
	}
	// Git keeps no empty folder, so one that files come and go in is missing between them.
	if !m.HasEnding() && s.isForDocuments(m.Name) {
		return false
	}
	return !mention.IsPlaceholder(m.Name) && !s.isInWorkingFolder(m)
}

// isForDocuments reports whether the text gives a pattern for the names of Markdown files in a folder.
func (s *pathSearch) isForDocuments(dir string) bool {
	return slices.ContainsFunc(words.Offsets(s.Text, dir+"/"), func(at int) bool {
		return documentPattern().MatchString(s.Text[at+len(dir):])
	})
}

var documentPattern = words.Pattern(`^/[\w-]*[<{][^\s/]*\.md\b`)

var pointer = words.Pattern("(?i)\\b(?:see|refer to) [`\\[]?$")

// sendsTo reports whether instructions send the reader to those of another host.
func (s *pathSearch) sendsTo(m mention.Path) bool {
	before, _ := s.LineAround(m.Span)
	return s.AlwaysOn && slices.Contains(host.AlwaysOnPaths(), m.Name) && pointer().MatchString(before)
}

var outputFolders = words.NewSet(".git node_modules generated __generated__ dist target .venv")

// isConvention reports whether a path means the same in every project, whether or not this one has it:
// a place in which hosts look, or something that a tool makes.
func isConvention(name string) bool {
	parts := strings.Split(name, "/")
	isHostsFolder := host.IsFolder(parts[0]) && len(parts) <= 2 && !mention.HasFileEnding(name)
	isHostsFile := strings.EqualFold(name, "SKILL.md") || slices.Contains(host.AlwaysOnPaths(), name)
	manifests, _ := host.Markers()
	return isHostsFolder || isHostsFile || slices.Contains(manifests, name) || outputFolders.HasAny(parts)
}

func namesComponent(name string) bool {
	return words.HasPrefix(name, "skills/", "agents/", "commands/") && path.Ext(name) == ".md"
}

// mayExist also holds for what git ignores, which is made later, and for a module that is named without its ending.
func (s *pathSearch) mayExist(bases []string, target string) bool {
	var names []string
	for _, base := range bases {
		if name := path.Join(base, target); !strings.HasPrefix(name, "..") {
			if !s.Paths().IsAbsent(name) {
				return true
			}
			names = append(names, name)
		}
	}
	return names == nil || slices.ContainsFunc(names, s.Paths().IsIgnored) || slices.ContainsFunc(names, s.isModule)
}

func (s *pathSearch) isModule(name string) bool {
	isItsFile := func(other string) bool {
		return strings.HasPrefix(other, path.Base(name)+".") && mention.IsSource(other)
	}
	return path.Ext(name) == "" && slices.ContainsFunc(s.Paths().NamesIn(path.Dir(name)), isItsFile)
}

// isInWorkingFolder reports whether the path exists from a folder that the reader is to know of.
// One name alone may be anywhere, and a path that many packages have may stand for any of them.
func (s *pathSearch) isInWorkingFolder(m mention.Path) bool {
	found := s.Paths().EndingIn(m.Name)
	if isGeneric := len(found) > 1 && s.Kind != host.Instructions; isGeneric {
		return true
	}
	return slices.ContainsFunc(found, func(name string) bool {
		isOneName := m.IsBare() && !m.InTree
		return isOneName || s.namesFolder(strings.TrimSuffix(name, "/"+m.Name))
	})
}

func (s *pathSearch) namesFolder(dir string) bool {
	isNamed, isKnown := s.namedFolders[dir]
	if !isKnown {
		isNamed = namesFolder(s.Text, strings.TrimPrefix(dir, s.Scope+"/"))
		s.namedFolders[dir] = isNamed
	}
	return isNamed
}

func (s *pathSearch) judge(m mention.Path) {
	if s.reportOtherCase(m) {
		return
	}
	if gone, ok := s.removalOf(m); ok {
		s.reportRemoved(m, gone)
	} else {
		s.reportUnrecorded(m)
	}
}

func (s *pathSearch) report(m mention.Path, message msg.Text, fix check.Fix) {
	s.last = m
	s.Report(check.Fault{Span: m.Span, Subject: m.Name, Message: message, Fix: fix})
}

// reportOtherCase needs no history. Most folders in which letter case differs are another project's, such as Tests/.
func (s *pathSearch) reportOtherCase(m mention.Path) bool {
	if m.IsBare() || !m.HasEnding() || m.InTree {
		return false
	}
	for _, base := range s.bases {
		right := s.Paths().InOtherCase(base, m.Name)
		if right == "" {
			continue
		}
		// A text that names both spellings knows of both.
		if mention.StanceAt(s.Markdown(), m.Span)&^mention.Made == 0 && !strings.Contains(s.Text, right) {
			s.report(m, msg.F("%s differs from the file's name in letter case, which counts on Linux.", m.Name),
				s.pointTo(m, right).ProvenIf(!s.isRun(m), msg.F("Only the letter case differs."), check.StartsCode))
		}
		return true
	}
	return false
}

var leadsToPath = words.Pattern("(?:^|`)" + `\s*(?:[$%] )?(?:\w+=\S+ )*` +
	`(?:(?:bash|sh|source|python3?|pytest|uv|node|npx|bun|tsx|deno|go|cargo|` +
	`ruby|cat|cd|ls|docker|npm|pnpm|yarn|grep|rg|git|vitest|jest) [^#` + "`" + `]*)?(?:\./|@|"?\$\{?\w+\}?"?/)?$`)

func (s *pathSearch) stanceOf(m mention.Path) mention.Stance {
	stance := mention.StanceAt(s.Markdown(), m.Span)
	// Plain text in a block, a longer code span or a quotation is most often a sample, unless it begins with the
	// path or runs it.
	before, after := s.LineAround(m.Span)
	isQuotedAlone := words.HasSuffix(before, "「", "“") && words.HasPrefix(after, "」", "”")
	if m.InTree || isQuotedAlone || leadsToPath().MatchString(before) {
		stance &^= mention.Unmarked
	}
	return stance
}

func (s *pathSearch) pointTo(m mention.Path, right string) check.Fix {
	var edits []source.Edit
	end := source.Line(s.Text, m.Start).End
	for _, other := range s.mentionsFrom(m) {
		if other.Start >= end {
			break
		}
		if other.Name == m.Name {
			edits = append(edits, source.Rewrite(s.Text, other.Span, right)...)
		}
	}
	return check.Draft(msg.F("Point to %s", right), edits)
}

// mentionsFrom returns m and the mentions after it.
func (s *pathSearch) mentionsFrom(m mention.Path) []mention.Path {
	return s.mentions[sort.Search(len(s.mentions), func(i int) bool { return s.mentions[i].Start >= m.Start }):]
}

// isRun reports whether the path is part of a command that a host runs when it loads the file.
func (s *pathSearch) isRun(m mention.Path) bool {
	before, _ := s.LineAround(m.Span)
	b := s.Markdown().At(m.Start)
	isInLoadFence := b != nil && b.Fence != nil && b.Fence.Lang == "!"
	return isInLoadFence || strings.Contains(before, "!`")
}
