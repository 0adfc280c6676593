package files

import (
	"html"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

var linkMarks = phrase.NewGroup("](", "]: ")

// bases returns the folders that a path in the file's text may be relative to.
func (r *references) bases() []string {
	bases := []string{path.Dir(r.Path)}
	for _, base := range []string{r.Bundle, r.Scope, "."} {
		if base != "" && !slices.Contains(bases, base) {
			bases = append(bases, base)
		}
	}
	return bases
}

// isAboutElsewhere reports whether the file's links lead from another place: it is text to be
// copied there, or a record of how things once were.
func (r *references) isAboutElsewhere() bool {
	if r.Kind == host.Skill {
		return r.Paths().IsSampleSkill(r.Bundle)
	}
	if r.Kind != host.Reference {
		return false
	}
	if isForPeople := host.IsReadme(r.Path) && path.Dir(r.Path) == r.Bundle; isForPeople && !r.Strict() {
		return true
	}
	name := strings.ToLower(host.Below(r.Bundle, r.Path))
	return words.ContainsAny(name, "template", "example", "sample", "assets/", "changelog")
}

func (r *references) links() {
	if r.isAboutElsewhere() {
		return
	}
	for _, hit := range r.Hits(linkMarks) {
		if !r.mayBeBroken(hit.End) {
			r.fragment(hit.End)
			continue
		}
		destination, _ := r.Markdown().Destination(hit.End)
		ref, isFile := r.linkTo(destination)
		if !isFile || !r.isMissing(ref) || isPlaceholder(ref.target) {
			continue
		}
		if !r.isOwn(ref) {
			if r.Origin == host.Project && r.Kind == host.Command && r.wasLeftBehind(ref) {
				r.report(ref)
			}
			continue
		}
		// A list of links may stand under "Examples", and lead to real ones.
		isAmongFiles := r.hasParent(ref) && r.Kind != host.Reference
		if r.Markdown().IsInShownText(destination.Start) || r.isOutput(ref) || r.isAmongSamples(ref) {
			continue
		}
		if isAmongFiles || !r.isAside(destination) {
			r.report(ref)
		}
	}
}

// isAmongSamples reports whether the link is on a page that shows whole documents, and its file was never shipped.
// The fences of such pages often end in the wrong place.
func (r *references) isAmongSamples(ref reference) bool {
	if r.Kind != host.Reference || r.Strict() || !r.Markdown().ShowsDocuments() {
		return false
	}
	_, _, wasShipped := r.removalOf(ref)
	return !wasShipped && r.withSameName(ref) == ""
}

// isOutput reports whether the text lists the file among those that the agent writes, and none of that name was ever
// shipped.
func (r *references) isOutput(ref reference) bool {
	b := r.Markdown().At(ref.span.Start)
	if b == nil || strings.HasPrefix(strings.TrimPrefix(ref.target, "./"), "reference") {
		return false
	}
	isListedSo := b.Lead != nil && b.Lead.IsLabel() && mention.IsAboutOutput(b.Lead)
	before, _ := r.LineAround(ref.span)
	if !isListedSo && !savesTo().MatchString(before) {
		return false
	}
	_, _, wasShipped := r.removalOf(ref)
	return !wasShipped
}

var savesTo = words.Pattern(`(?i)\b(?:(?:save|write|output|append)\w* (?:\w+ ){0,4}(?:to|as|in)|` +
	`create|generate):? \[[^\]]*\]\($`)

// mayBeBroken spares most files the parser: it is false if the text at start names no file, or one that exists.
func (r *references) mayBeBroken(start int) bool {
	const longest = 512
	start = len(r.Text) - len(strings.TrimLeft(r.Text[start:], " "))
	rest := r.Text[start:min(len(r.Text), start+longest)]
	end := strings.IndexAny(rest, " \t\r\n)")
	if end < 0 {
		end = len(rest)
	}
	if words.HasPrefix(rest, notRelative...) {
		return false
	}
	if strings.ContainsAny(rest[:end], "<(") {
		// Only the parser can tell where it ends.
		word := rest[:strings.IndexAny(rest+" ", " \t\r\n")]
		return rest[0] == '<' || fileEnding().MatchString(word)
	}
	ref, isFile := r.linkTo(source.At(start, end))
	return isFile && r.isMissing(ref)
}

var notRelative = []string{"http", "#", "/", "~", "www."}

// linkTo returns the relative path in a link's destination, if it is one.
func (r *references) linkTo(destination source.Span) (reference, bool) {
	written := destination.Of(r.Text)
	if end := strings.IndexAny(written, "#?"); end >= 0 {
		written = written[:end]
	}
	if words.HasPrefix(written, notRelative...) || strings.ContainsAny(written, ":`\"'@") {
		return reference{}, false
	}
	target, err := url.PathUnescape(html.UnescapeString(written))
	// A bare word, as in [text](url), stands for a link and is none.
	if isPath := isFileName(target) || strings.HasSuffix(target, "/"); err != nil || !isPath {
		return reference{}, false
	}
	return reference{span: source.At(destination.Start, len(written)), target: target, bases: r.bases()}, true
}

var fileEnding = words.Pattern(`(?:\.\w+|/)(?:[)#?]|$)`)

var fileName = words.Pattern(`[^./]\.[a-zA-Z][a-zA-Z0-9]{0,6}$`)

func isFileName(target string) bool {
	return fileName().MatchString(target) && !words.HasSuffix(target, ".com", ".org", ".io", ".net", ".dev")
}

// isOwn reports whether the target is the file's to provide. A portable file will be copied into
// a project, whose paths cannot be known here.
func (r *references) isOwn(ref reference) bool {
	if r.Bundle == "" {
		// The links of a command, or of a plugin's agent, are often those of what it is to write.
		isBareInPlugin := r.Origin == host.Packaged && !strings.Contains(ref.target, "/")
		mayDictate := r.Kind == host.Command || isBareInPlugin
		isInstalled := !r.Origin.IsForAnyProject() && !mayDictate
		isBeside := strings.Contains(ref.target, "/") && r.hasParent(ref)
		return isInstalled || isBeside
	}
	target := path.Join(ref.bases[0], ref.target)
	if host.IsBelow(r.Bundle, target) {
		// A skill has no code in a folder such as src. That is a sample of what the agent is to write.
		first, _, _ := strings.Cut(path.Clean(ref.target), "/")
		isInOwnProject := r.Origin == host.Project && r.Paths().Has(first)
		return !projectFolders[first] || r.Paths().Has(path.Join(ref.bases[0], first)) || isInOwnProject
	}
	isKnowable := r.Origin == host.Project || path.Base(target) == "SKILL.md"
	if r.Kind == host.Skill && isKnowable {
		return true
	}
	return r.isInOtherSkill(target)
}

var projectFolders = words.NewSet(`src lib app apps packages pkg internal cmd test tests
	public static styles components`)

// isInOtherSkill reports whether target would lie in a skill that stands beside the file's.
func (r *references) isInOtherSkill(target string) bool {
	shelf := path.Dir(r.Bundle)
	if r.Bundle == "." || target == shelf || !host.IsBelow(shelf, target) {
		return false
	}
	skill, _, _ := strings.Cut(host.Below(shelf, target), "/")
	return r.Paths().Has(path.Join(shelf, skill, "SKILL.md"))
}

// hasParent reports whether the folder that the target would be in exists beside the file.
func (r *references) hasParent(ref reference) bool {
	dir := path.Dir(path.Join(ref.bases[0], ref.target))
	return dir != "." && dir != ref.bases[0] && r.Paths().Has(dir)
}

// isPastLastHop reports whether no host follows an import from here, or comes to its target by another way.
func (r *references) isPastLastHop(target string) bool {
	followers := host.Where(func(h *host.Profile) bool { return h.Imports.Hops > r.ImportDepth })
	return !r.Hosts.Has(followers) && path.Ext(target) == ".md" && r.Paths().Has(target) && !r.Paths().IsLoaded(target)
}

// imports checks the files that instructions pull in with @.
func (r *references) imports() {
	importers := r.Hosts & host.Where(func(h *host.Profile) bool { return h.Imports.Hops > 0 })
	if r.Kind != host.Instructions || !r.Origin.IsInstalled() || importers == 0 {
		return
	}
	literalists := host.Where(func(h *host.Profile) bool { return h.Imports.TakesPunctuation })
	for _, found := range r.Markdown().Imports() {
		dir := path.Dir(r.Path)
		ref := reference{span: found.Span, target: found.Target, bases: []string{dir}, effects: host.Lost.On(importers)}
		switch {
		case r.isMissing(ref) && r.Paths().Has(ref.target) && r.Paths().IsLoaded(ref.target):
			// It is counted from the root, and leads to a file that loads by itself.
		case r.isMissing(ref) && r.Paths().Has(path.Join(r.Scope, ref.target)):
			r.ReportHarm(check.Fault{
				Span: found.Span, Subject: ref.target, Effects: ref.effects, Loses: msg.F("reference"),
				Message: msg.F("An import is counted from this file's folder, so %s is not loaded.", ref.target),
				Fix: r.pointTo(ref, ref.pathTo(path.Join(r.Scope, ref.target))).
					Because(msg.F("The other file would then be loaded whenever this one is.")),
			})
		case r.isMissing(ref) && !isPlaceholder(ref.target):
			r.report(ref)
		case r.isPastLastHop(path.Join(dir, ref.target)):
			r.ReportHarm(check.Fault{
				Span: found.Span, Subject: ref.target, Effects: ref.effects, Loses: msg.F("reference"),
				Message: msg.F("This file is reached by %d imports already, and no more are followed.", r.ImportDepth),
				Fix:     check.Advise(msg.F("Import %s from a file nearer the first", ref.target)),
			})
		case found.Punctuated && r.Home&^literalists == 0 && r.Paths().Has(path.Join(dir, ref.target)):
			r.ReportHarm(check.Fault{
				Span: found.Span, Effects: host.Lost.On(r.Home), Loses: msg.F("reference"),
				Message: msg.F("The punctuation after this import is read as part of its path."),
				Fix: check.Draft(msg.F("Put a space after the path"), source.Insert(found.End, " ")).
					Proven(msg.F("The path without the punctuation exists.")),
			})
		}
	}
}
