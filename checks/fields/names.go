package fields

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

var agentName = words.Pattern(`^[\p{L}\p{N}][\p{L}\p{N}_.-]*$`)

// nameFromPath returns the name that the path gives, and why it cannot simply be taken, if so.
func nameFromPath(p *check.Pass) (name string, whyNot msg.Text) {
	name = project.Composed(p.Stem())
	if name == "" {
		return "", msg.F("The skill is at the root, so its path gives no name.")
	}
	form, specified := agentName, host.Specification().Field("name")
	if p.Kind == host.Skill {
		form = specified.Pattern
	}
	if p.Reading().Refusal("name", name) != nil || !form().MatchString(name) || len(name) > specified.Max {
		return "", msg.F("The path gives %q, which is no valid name.", name)
	}
	if !p.Kind.Is(host.Skill | host.Agent) {
		return name, msg.Text{}
	}
	if p.Kind == host.Agent && host.IsBuiltInAgent(name) {
		return name, msg.F("A built-in agent is named %q, and this one would take its place.", name)
	}
	for _, other := range p.Peers().Named(p.Kind, name) {
		if other.File.Path != p.Path && other.File.Hosts.Has(p.Hosts) && project.Composed(other.File.Stem()) != name {
			return name, msg.F("The name %q is taken by %s.", name, other.File.Path)
		}
	}
	for _, other := range p.Peers().WithStem(p.Kind, name) {
		if other.Path != p.Path && other.Hosts == p.Hosts {
			return name, msg.F("The path of %s gives the name %q too.", other.Path, name)
		}
	}
	return name, msg.Text{}
}

// rename adds to f the fix that gives the file the name of its path.
func rename(p *check.Pass, f *check.Fault, field *data.Field) {
	name, objection := nameFromPath(p)
	if name == "" {
		title := msg.F("Give the path and the name the same lower-case words, joined by hyphens")
		f.Fix = check.Advise(title).Because(objection)
		return
	}
	old := field.Value.Text
	switch {
	case hasPrefixFromAbove(p, old):
		objection = msg.F("The name's prefix comes from a folder above it, and may be what keeps it unique.")
	case p.Kind == host.Skill && strings.HasSuffix(old, "-"+name):
		objection = msg.F("The name's prefix may be its publisher's, and what keeps it unique.")
	case p.Kind == host.Skill && path.Dir(p.Path) != p.Bundle:
		objection = msg.F("Only a link gives the file this path, and it may have another use where it lies.")
	case p.Origin == host.AtHome:
		objection = msg.F("Any of your projects may call it by its present name.")
	case p.Origin == host.Packaged:
		objection = msg.F("Users of the plugin may call it by its present name.")
	case objection.IsZero():
		if guard, isGuarded := p.NameUses().GuardBetween(old, name); isGuarded {
			objection = msg.F("A rule or a matcher in %s tells the two names apart.", guard)
		} else if use, isUsed := useOf(p, field); isUsed {
			objection = msg.F("%s uses the present name.", cmp.Or(use.Path, p.Path))
			f.Related = []check.Related{{Path: use.Path, Span: use.Span, Message: msg.F("The present name is used here.")}}
		}
	}
	evidence := msg.F("No text file of the project uses the present name.")
	f.Fix = setTo(p, field, name).ProvenIf(objection.IsZero(), evidence, objection)
}

// useOf returns a place that uses the name in field. Its path is "" if it is in the same file.
func useOf(p *check.Pass, field *data.Field) (project.Use, bool) {
	name := field.Value.Text
	// In its own file, a plain word or a title is a name only where it is marked as one.
	isPlain := !strings.ContainsAny(name, "-_")
	for at := 0; ; at++ {
		i := strings.Index(p.Text[at:], name)
		if i < 0 {
			return p.NameUses().Elsewhere(name)
		}
		at += i
		span := source.At(at, len(name))
		isMarked := words.HasSuffix(p.Text[:at], "/", "$", "@", "`")
		isName := isMarked || !isPlain
		if !span.Overlaps(field.Span()) && words.IsWholeName(p.Text, span.Start, span.End) && isName {
			return project.Use{Span: span}, true
		}
	}
}

// hasPrefixFromAbove reports whether a skill's name begins with the same word as a folder above its own.
func hasPrefixFromAbove(p *check.Pass, name string) bool {
	prefix, _, hasPrefix := strings.Cut(name, "-")
	return p.Kind == host.Skill && hasPrefix && words.ContainsAny("/"+p.Parent()+"/", "/"+prefix+"/", "/"+prefix+"-")
}

// writtenName returns the name field of a Markdown file, if it holds text.
func writtenName(p *check.Pass) *data.Field {
	field := p.Fields().Field("name")
	if field == nil || !p.IsMarkdown() || strings.TrimSpace(field.Value.Str()) == "" || field.Value.Style == data.Unknown {
		return nil
	}
	return field
}
