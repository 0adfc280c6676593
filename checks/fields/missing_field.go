package fields

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// MissingField finds a skill or an agent that lacks its name or description.
var MissingField = check.New(check.Check{
	Name:     "missing-field",
	Title:    msg.F("Required field is missing"),
	Kinds:    host.Loaded,
	Severity: finding.Low,
	Needs: check.Needs{
		check.Markdown, check.Fields, check.Front, check.Reading, check.Paths, check.Peers, check.NameUses,
	},
	Run: missingField,
})

func missingField(p *check.Pass) {
	if !hasLooseLines(p.Front()) {
		missingForMode(p)
	}
	identified := p.Kind.Is(host.Skill | host.Agent)
	switch {
	case isPageForAgents(p):
	case p.IsTOML():
		missingTOML(p)
	case p.AlwaysOn || p.Misplaced == host.Loose:
	case !p.Front().Present && needsFrontmatter(p):
		unattached(p)
	case !p.Front().Present && p.Kind == host.Prompt:
		missingOfPrompt(p)
	case !identified && !p.Strict():
		missingOfPrompt(p)
	case !p.Front().Present && identified:
		noFrontmatter(p)
	case p.Front().Present && !hasLooseLines(p.Front()):
		for _, key := range []string{"name", "description"} {
			if isRequired(p, key) {
				missingKey(p, key)
			}
		}
	}
}

// missingOfPrompt reports the fields that a prompt's own host requires.
func missingOfPrompt(p *check.Pass) {
	if p.Kind != host.Prompt || hasLooseLines(p.Front()) {
		return
	}
	for _, key := range p.NativeSchema().Lacking(p.Fields()) {
		if isMisspelled(p, key) {
			continue
		}
		p.ReportHarm(check.Fault{
			WholeFile: true, Subject: key, Effects: effectsOn(p, key, ifMissing),
			Outcome: msg.F("without a field that it requires"),
			Message: msg.F("The field %q is missing.", key), Fix: check.Advise(msg.F("Add %s to the frontmatter", key)),
		})
	}
}

// hasLooseLines reports whether some lines could not be read, among which any field may be.
func hasLooseLines(b *frontmatter.Block) bool {
	return slices.ContainsFunc(b.Faults, func(f frontmatter.Fault) bool {
		return f.Kind == frontmatter.Unreadable && f.Entry == nil
	})
}

func isRequired(p *check.Pass, key string) bool {
	switch {
	case key == "description" || p.Kind == host.Skill:
		return true
	case p.Kind == host.Agent && p.Strict():
		return true
	case p.Kind == host.Agent && p.Dialect == 0:
		return true
	default:
		return slices.ContainsFunc(p.Reading().Schemas, func(s host.Schema) bool {
			return s.Reads(key) && s.Field(key).Required
		})
	}
}

func isBlank(v *data.Value) bool {
	return v.Is(data.Null|data.String) && strings.TrimSpace(v.Text) == ""
}

func missingKey(p *check.Pass, key string) {
	field := p.Fields().Field(key)
	f := check.Fault{WholeFile: true, Subject: key, Effects: effectsOn(p, key, ifMissing), Loses: p.Kind.Noun()}
	switch {
	case field == nil && !isMisspelled(p, key):
		f.Message = msg.F("The field %q is missing.", key)
	case field != nil && isBlank(field.Value):
		if f.Message = msg.F("The field %q is empty.", key); field.Value.Is(data.String) {
			f.Effects = effectsOn(p, key, func(node *host.Node) host.Effect { return node.Empty })
		}
	default:
		return
	}
	if key == "name" && p.Kind == host.Agent && p.Origin == host.Packaged {
		// It loads under its file's name.
		if f.Effects = (host.Effects{}); !p.Strict() {
			return
		}
	}
	if key == "name" && p.Origin == host.Packaged && !p.Strict() && p.Peers().AreAllUnnamed() {
		return // the plugin is for a host that takes each name from the folder
	}
	var objection msg.Text
	var value string
	after := "name"
	if key == "name" {
		value, objection = nameFromPath(p)
		f.Fix, after = check.Advise(msg.F("Add a name of lower-case words joined by hyphens")), ""
	} else {
		value, objection = descriptionFromBody(p)
		f.Fix = check.Advise(msg.F("Add a description that says what this does and when to use it"))
	}
	switch {
	case value == "" || !isEditable(p):
	case field != nil:
		f.Fix = setTo(p, field, value)
	default:
		f.Fix = check.Draft(msg.F("Set the %s to %q", key, value), p.Front().AddField(p.Text, after, key, value))
	}
	if p.Kind == host.Agent && p.Fields().Get("name") == nil && p.Fields().Get("description") == nil {
		objection = mayBeNote
	}
	f.Fix = f.Fix.ProvenIf(objection.IsZero(), fileSaysIt, objection)
	p.Report(f)
}

var fileSaysIt = msg.F("The path gives the name, and the opening sentence says what the file does.")

var mayBeNote = msg.F("The file may be a note, and these fields would make it a live agent with every tool.")

func isMisspelled(p *check.Pass, key string) bool {
	return p.Settings.Runs(UnknownField.Name, false) && hasSlipOf(p, key)
}

func hasSlipOf(p *check.Pass, key string) bool {
	return slices.ContainsFunc(readable(p), func(f *data.Field) bool {
		near, ok := nearKey(p, f)
		return ok && near == key
	})
}

// bareFields matches a text that begins as YAML does, and has a name or a description before any blank line.
var bareFields = words.Pattern(`^(?:#.*\n|\s*\n)*(?:[a-z][\w-]*:.*\n(?:[ -].*\n)*)*(?:name|description): `)

func noFrontmatter(p *check.Pass) {
	if bareFields().MatchString(p.Text[source.Start(p.Text):]) {
		p.Report(check.Fault{
			WholeFile: true, Effects: p.Unreadable(),
			Message: msg.F("The fields do not stand between two --- lines, so none of them is read."),
			Fix:     check.Advise(msg.F("Begin the file with the fields between two --- lines, and put the prompt below")),
		})
		return
	}

	name, nameObjection := nameFromPath(p)
	description, objection := descriptionFromBody(p)
	var edits []source.Edit
	if name != "" && description != "" {
		lines := []string{
			"---", "name: " + frontmatter.String(name), "description: " + frontmatter.String(description), "---", "", "",
		}
		edits = source.Insert(source.Start(p.Text), strings.Join(lines, source.Newline(p.Text, 0)))
	}
	switch {
	case p.Kind == host.Agent:
		objection = mayBeNote
	case words.ContainsAny("\n"+p.Text[:min(len(p.Text), 2000)], "\nname:", "\ndescription:"):
		objection = check.Ambiguous // it may be frontmatter that is broken past recognition
	case objection.IsZero():
		objection = nameObjection
	}
	p.Report(check.Fault{
		WholeFile: true, Effects: p.Unreadable(),
		Message: msg.F("The file has no frontmatter, so it has no name or description."),
		Fix: check.Draft(msg.F("Begin the file with frontmatter that has a name and a description"), edits).
			ProvenIf(objection.IsZero(), fileSaysIt, objection),
	})
}

func missingTOML(p *check.Pass) {
	for v := range p.Reading().In(host.FieldArea) {
		f := check.Fault{WholeFile: true, Effects: v.Effects}
		switch {
		case v.Problem == host.Empty && v.IsTopLevel():
			f.Subject, f.Message = v.Key(), msg.F("The field %q is empty.", v.Key())
		case v.Problem != host.Missing || v.Parent != nil || isMisspelled(p, v.Keys[0]):
			continue
		case p.Kind == host.Agent && p.NameUses().IsInSettings(p.Stem()):
			continue // the settings that name the file may give what it lacks
		default:
			f.Subject, f.Message = v.Keys[0], msg.F("The field %q is missing.", v.Keys[0])
		}
		f.Fix = check.Advise(msg.F("Add %s", f.Subject))
		p.ReportHarm(f)
	}
}
