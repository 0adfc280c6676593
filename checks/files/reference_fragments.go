package files

import (
	"net/url"
	"path"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// fragment checks the heading that a link leads to, given the start of its destination.
func (r *references) fragment(start int) {
	const longest = 512
	rest := r.Text[start:min(len(r.Text), start+longest)]
	rest, _, _ = strings.Cut(rest, ")")
	if strings.HasPrefix(rest, "http") || !strings.Contains(rest, "#") {
		return
	}
	written := rest[:strings.IndexAny(rest+"?", " \t\r\n?")]
	file, escaped, hasFragment := strings.Cut(written, "#")
	if !hasFragment || strings.ContainsAny(written, ":(") || strings.HasPrefix(file, "/") {
		return
	}
	if isRouteOfSite := strings.Contains(escaped, "/"); isRouteOfSite {
		return
	}
	// An agent reads a bundled page whole, and needs no table of contents.
	if isInPage := file == "" && r.Kind == host.Reference; isInPage && !r.Strict() {
		return
	}
	target := r.Path
	if file != "" {
		target = path.Join(path.Dir(r.Path), file)
	}
	fragment, err := url.PathUnescape(escaped)
	if err != nil || path.Ext(target) != ".md" || isPlaceholder(fragment) || r.hasAnchor(target, fragment) {
		return
	}
	destination, _ := r.Markdown().Destination(start)
	if destination.Len() == 0 || r.reported[written] || r.isAside(destination) {
		return
	}
	r.note(written)
	r.Report(check.Fault{
		Span: destination, Subject: written, Severity: finding.Low,
		Message: msg.F("%s has no heading for #%s.", path.Base(target), fragment),
		Fix:     r.withoutFragment(destination, file, fragment),
	})
}

func (r *references) withoutFragment(destination source.Span, file, fragment string) check.Fix {
	if file == "" {
		return check.RemovalOf(r.Pass, destination, "#"+fragment)
	}
	return check.Draft(msg.F("Point to the whole of %s", file), source.Replace(destination, file))
}

func (r *references) hasAnchor(target, fragment string) bool {
	if target != r.Path {
		return r.Pages().HasAnchor(target, fragment)
	}
	if r.anchors == nil {
		r.anchors = markdown.Anchors(r.Text)
	}
	_, ok := markdown.AnchorFor(fragment, r.anchors)
	return ok
}

// attachments checks the files that a host attaches where the text has its mark before their path.
func (r *references) attachments() {
	for h := range r.Hosts.Profiles() {
		if h.Imports.Opener != "" && r.Origin == host.Project {
			r.attachmentsAfter(h.Imports.Opener)
		}
	}
}

func (r *references) attachmentsAfter(mark string) {
	for _, at := range words.Offsets(r.Text, mark) {
		hit := source.At(at, len(mark))
		_, after := r.LineAround(hit)
		written := strings.TrimRight(after[:strings.IndexAny(after+" ", " \t`)]\"'*|,;")], ".:")
		ref := reference{span: source.At(hit.End, len(written)), target: written, bases: r.bases()}
		// One name alone is looked up in the whole workspace.
		isFound := !strings.Contains(written, "/") && r.Paths().Named(".", written) != nil
		if !isFileName(written) || isPlaceholder(written) || !r.isMissing(ref) || isFound {
			continue
		}
		if b := r.Markdown().At(hit.Start); b != nil && b.Kind <= markdown.Heading && !r.isAside(ref.span) {
			r.report(ref)
		}
	}
}
