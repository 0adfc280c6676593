package files

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// BrokenReference finds a path or a name that leads to nothing.
var BrokenReference = check.New(check.Check{
	Name:     "broken-reference",
	Title:    msg.F("Reference leads to nothing"),
	Kinds:    host.AnyKind &^ (host.Script | host.Tools),
	Severity: finding.Medium,
	Needs: check.Needs{
		check.Hits, check.Markdown, check.Fields, check.Reading, check.Paths, check.Targets, check.Peers, check.NameUses,
		check.Pages, check.History,
	},
	Run: brokenReference,
})

func brokenReference(p *check.Pass) {
	r := &references{Pass: p}
	if p.IsMarkdown() {
		r.links()
		r.attachments()
		r.bundledPaths()
		r.unmarkedPaths()
		r.imports()
		r.names()
	}
	r.commandPaths()
	r.manifestPaths()
	r.attachedFiles()
}

// references checks the references of one file.
type references struct {
	*check.Pass
	reported map[string]bool
	anchors  []string // of the file itself, once a link has needed them
	// These are found once a missing path has needed them.
	foreignTails words.Set
	namedSkills  []string
}

// reference is a path as a file writes it.
type reference struct {
	span    source.Span // where it is written
	target  string      // with its escapes undone
	bases   []string    // the folders that it may be relative to, the likeliest first
	effects host.Effects
	isRun   bool // a host runs the file with nobody asked
	// isRooted is set where a variable before the path names its base.
	isRooted bool
}

// isMissing reports whether the reference leads to nothing in the project.
// What lies outside the project, or is ignored by git and so made later, is not missing.
func (r *references) isMissing(ref reference) bool {
	mayExist := func(base string) bool {
		name := path.Join(base, ref.target)
		leavesProject := strings.HasPrefix(name, "..") && base != ref.bases[0]
		return !leavesProject && !r.Paths().IsAbsent(name)
	}
	isIgnored := func(base string) bool { return r.Paths().IsIgnored(path.Join(base, ref.target)) }
	return !slices.ContainsFunc(ref.bases, mayExist) && !slices.ContainsFunc(ref.bases, isIgnored)
}

func (r *references) report(ref reference) {
	if r.Paths().IsLeftOut(path.Join(ref.bases[0], ref.target)) {
		return
	}
	f := check.Fault{
		Span: ref.span, Subject: ref.target, Effects: ref.effects, Loses: msg.F("reference"),
		Message: msg.F("%s does not exist.", ref.target),
	}
	if !r.findRightPath(&f, ref) {
		if r.reported[ref.target] {
			return // one missing file is one finding, unless each place has its own right path
		}
		f.Fix = check.DeadEnd{Span: ref.span, Target: ref.target, Base: ref.bases[0]}.Fix(r.Pass)
	}
	r.note(ref.target)
	r.Report(f)
}

// findRightPath gives the fault a fix with the path that was meant, and reports whether there is one.
func (r *references) findRightPath(f *check.Fault, ref reference) bool {
	if right := r.inOtherCase(ref); right != "" {
		f.Message = msg.F("%s differs from the file's name in letter case, which counts on Linux.", ref.target)
		f.Fix = r.pointTo(ref, right).ProvenIf(!ref.isRun, msg.F("Only the letter case differs."), check.StartsCode)
		return true
	}
	if right := r.fromOtherBase(ref); right != "" {
		f.Fix = r.pointTo(ref, right).Proven(msg.F("The same path exists from the folder of the file or of its skill."))
		return true
	}
	if r.followHistory(f, ref) {
		return true
	}
	right := r.withSameName(ref)
	if right != "" {
		f.Fix = r.pointTo(ref, right).Because(msg.F("A file of the same name elsewhere may be another file."))
	}
	return right != ""
}

func (r *references) note(target string) {
	if r.reported == nil {
		r.reported = map[string]bool{}
	}
	r.reported[target] = true
}

// isAside reports whether the text at span is a sample, speaks of another project, or is on a page that no agent is
// sent to.
func (r *references) isAside(span source.Span) bool {
	isUnread := r.Kind == host.Reference && !r.Pages().IsPointedTo()
	return isUnread || mention.StanceAt(r.Markdown(), span).Has(mention.Example|mention.Elsewhere)
}

func (r *references) pointTo(ref reference, right string) check.Fix {
	written := right
	isEscaped := ref.span.Of(r.Text) != ref.target
	needsEscapes := strings.HasSuffix(r.Text[:ref.span.Start], "](") && strings.ContainsAny(right, "#?%()")
	if isEscaped || needsEscapes {
		written = (&url.URL{Path: right}).EscapedPath()
	}
	return check.Draft(msg.F("Point to %s", right), source.Rewrite(r.Text, ref.span, written))
}

// inOtherCase returns the target with each name in the letter case that it has on disk, or "".
func (r *references) inOtherCase(ref reference) string {
	for _, base := range ref.bases {
		// A name alone may match any file of that name further up, such as the repository's SECURITY.md.
		if isByChance := base != ref.bases[0] && !strings.Contains(ref.target, "/") && r.Bundle != ""; isByChance {
			continue
		}
		if right := r.Paths().InOtherCase(base, ref.target); right != "" {
			return right
		}
	}
	return ""
}

// fromOtherBase returns the right path for one that its author counted from the wrong folder, or "".
// Authors confuse the file's folder, the skill's folder and the folder that holds the skill.
func (r *references) fromOtherBase(ref reference) string {
	if r.Bundle == "" || !r.IsMarkdown() {
		return ""
	}
	candidates := []string{path.Join(path.Dir(r.Bundle), ref.target)}
	// A bare name is too common to tell by.
	if rest := strings.TrimLeft(ref.target, "./"); strings.HasPrefix(ref.target, "../") && strings.Contains(rest, "/") {
		candidates = append(candidates, path.Join(r.Bundle, rest))
	}
	for _, candidate := range candidates {
		if host.IsBelow(r.Bundle, candidate) && candidate != r.Path && r.Paths().Has(candidate) {
			return ref.pathTo(candidate)
		}
	}
	return ""
}

// withSameName returns the path of the one file with the target's name in the skill, the plugin or
// the project's top folder that the target names. It is "" if there is none.
func (r *references) withSameName(ref reference) string {
	home, name := cmp.Or(r.Bundle, ref.bases[0]), path.Base(ref.target)
	if r.Bundle == "" && r.Origin == host.Packaged {
		home = r.Scope
	}
	if first, _, hasFolder := strings.Cut(path.Join(ref.bases[0], ref.target), "/"); r.Bundle == "" && hasFolder &&
		r.Origin == host.Project {
		home = first
	}
	isWholeProject := home == "." && r.Bundle == ""
	if isWholeProject || strings.HasPrefix(home, "..") || commonNames[strings.ToLower(name)] {
		return ""
	}
	isSelf := func(other string) bool { return other == r.Path }
	found := slices.DeleteFunc(slices.Clone(r.Paths().Named(home, name)), isSelf)
	if len(found) != 1 {
		return ""
	}
	return ref.pathTo(found[0])
}

var commonNames = words.NewSet("skill.md readme.md index.md license license.txt license.md __init__.py")

// pathTo returns the path of a file as the reference would write it, or "" if it would need escapes.
func (ref reference) pathTo(name string) string {
	relative, err := filepath.Rel(ref.bases[0], name)
	right := filepath.ToSlash(relative)
	if err != nil || strings.Contains(right, " ") {
		return ""
	}
	if strings.HasPrefix(ref.target, "./") && !strings.HasPrefix(right, "../") {
		return "./" + right
	}
	return right
}

func isPlaceholder(target string) bool {
	return strings.ContainsAny(target, "[]") || mention.IsPlaceholder(target)
}
