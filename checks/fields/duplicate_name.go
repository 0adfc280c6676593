package fields

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/checks/stale"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// DuplicateName finds two skills or agents that one host loads under the same name.
var DuplicateName = check.New(check.Check{
	Name:     "duplicate-name",
	Title:    msg.F("Name is used twice"),
	Kinds:    host.Skill | host.Agent | host.Command,
	Severity: finding.Medium,
	Needs:    check.Needs{check.Fields, check.Peers, check.Mirrors, check.History, check.Paths},
	Run:      duplicateName,
})

func duplicateName(p *check.Pass) {
	own, stem := project.NewHeader(&p.File.File, p.Fields()), project.Composed(p.Stem())
	if reportIfHidden(p, own) || own == nil || own.Name == "" || p.Kind == host.Command {
		return
	}
	// Two portable files in one folder cannot have one stem, so the other is the one at fault.
	if own.Name == stem && p.Origin == host.Portable {
		return
	}
	var rivals []*project.Header
	if own.Name == stem {
		rivals = p.Peers().NamedByPath(p.Kind, stem)
	} else {
		rivals = p.Peers().Named(p.Kind, own.Name)
	}
	for _, other := range rivals {
		// The finding goes to the file whose path gives another name, or else to the later one.
		hasBetterClaim := own.Name != stem && project.Composed(other.File.Stem()) == own.Name
		isOthersFinding := other.File.Path > p.Path && !hasBetterClaim
		if other.File.Path == p.Path || isOthersFinding {
			continue
		}
		both := p.Hosts & other.File.Hosts & host.Where(func(h *host.Profile) bool { return h.KeepsOnePerName })
		if both == 0 || isMirror(p, other) || isVariant(p, other, both) || stale.HasDriftedFrom(p, other.File.Path) {
			continue
		}
		p.Report(check.Fault{
			Span: own.NameSpan, WholeFile: own.NameSpan.Len() == 0, Effects: host.Misread.On(both),
			Message: msg.F("%s has the name %q too, and only one of the two is active.", other.File.Path, own.Name),
			Outcome: msg.F("one hides the other"),
			Related: []check.Related{
				{Path: other.File.Path, Span: other.NameSpan, Message: msg.F("The other file with this name.")},
			},
			Fix: check.Advise(msg.F("Rename one of the two, or delete the one that is out of date")),
		})
		return
	}
}

// reportIfHidden reports a personal file that is loaded in place of this one. own may be nil.
func reportIfHidden(p *check.Pass, own *project.Header) bool {
	own = cmp.Or(own, &project.Header{})
	hider, isHidden := p.Peers().HiddenBy(own.Name, p.Text)
	if isHidden {
		p.Report(check.Fault{
			Span: own.NameSpan, WholeFile: own.NameSpan.Len() == 0, Effects: host.Dropped.On(hider.Hosts),
			Message: msg.F("Your own %s has the same name, and is loaded in place of this file.", hider.Path),
			Fix:     check.Advise(msg.F("Rename or delete %s", hider.Path)),
		})
	}
	return isHidden
}

// isMirror reports whether other is a copy for another host, so that it does not matter which is active.
func isMirror(p *check.Pass, other *project.Header) bool {
	return other.File.Hosts != p.Hosts && other.File.Stem() == p.Stem() && p.Peers().SaysTheSame(other.File, p.Text)
}

// isVariant reports whether other is the same skill or agent as fitted to another host, in a project that shows no use
// of the hosts which read both.
func isVariant(p *check.Pass, other *project.Header, both host.Set) bool {
	if isAskedFor := p.Strict() || p.Settings.Hosts != host.All; isAskedFor || other.File.Parent() == p.Parent() {
		return false
	}
	// Nothing shows that a portable copy is installed with the other, and a tool would write its copies again.
	isEitherPortable := p.Origin == host.Portable || other.File.Origin == host.Portable
	if isEitherPortable || p.Fields().Get("metadata").Get("generatedBy") != nil {
		return true
	}
	if other.File.Stem() != p.Stem() || !p.Peers().IsRewritten(other.File, p.Text) {
		return false
	}
	for h := range both.Profiles() {
		if slices.ContainsFunc(h.OwnPaths(), func(name string) bool { return p.Paths().Has(path.Join(p.Scope, name)) }) {
			return false
		}
	}
	return true
}
