package commands

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/parse/shell"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/autorun"
)

// PersonalPath finds one person's home folder in a file that others use too.
var PersonalPath = check.New(check.Check{
	Name:     "personal-path",
	Title:    msg.F("Path exists for one person only"),
	Kinds:    autorun.Kinds,
	Severity: finding.Medium,
	Needs:    check.Needs{check.Fields, check.Hits, check.Markdown, check.Paths, check.History},
	Run:      personalPath,
})

var (
	// proseKeys hold words for people or for the model, in which a path is an example.
	proseKeys = words.NewSet(`description prompt instructions developer_instructions template statusMessage title
		comment _comment $comment // examples placeholder matcher`)
	// remotes run their arguments on another system, which has its own users.
	remotes = words.NewSet("docker docker-compose podman nerdctl kubectl devcontainer ssh")
)

func personalPath(p *check.Pass) {
	if p.Origin == host.AtHome || strings.Contains(path.Base(p.Path), ".local.") {
		return
	}
	var values []*data.Value
	if p.Kind.Is(host.Configuration) {
		values = stringsIn(p.Fields())
	}
	isRemote := map[*data.Value]bool{}
	for _, c := range check.Commands(p) {
		if c.IsShown || c.IsUnclosed {
			continue
		}
		own := slices.Concat(c.Parts, stringsIn(c.Entry.Get("env")), stringsIn(c.Entry.Get("cwd")))
		values = append(values, own...)
		if slices.ContainsFunc(c.Calls(), func(call *shell.Call) bool { return remotes[call.Program()] }) {
			for _, v := range own {
				isRemote[v] = true
			}
		}
	}
	var found habits
	seen := map[*data.Value]bool{}
	for _, v := range values {
		if h, ok := findHome(v.Text, isRemote[v]); ok && !seen[v] {
			seen[v] = true
			found.add(homeFault(p, v, h))
		}
	}
	for _, f := range homesInBody(p) {
		found.add(f)
	}
	if found.subjects != nil && isShared(p) {
		found.report(p)
	}
}

// isShared reports whether anybody but its author may use the file.
func isShared(p *check.Pass) bool {
	if p.Paths().IsPrivate(p.Path) {
		return false
	}
	isForOthers := p.Origin != host.Project || p.Settings.Isolated
	return isForOthers || p.Strict() || !p.History().IsOnePersons()
}

func homeFault(p *check.Pass, v *data.Value, h home) check.Fault {
	span, exact := v.Locate(p.Text, h.folder)
	if !exact {
		span, _ = v.Locate(p.Text, strings.ReplaceAll(h.folder, `\`, `\\`))
	}
	return h.fault(span)
}

func (h home) fault(span source.Span) check.Fault {
	return check.Fault{
		Span: span, Subject: h.user,
		Message: msg.F("%s is one person's home folder, and others who use this file do not have it.", h.folder),
		Fix:     check.Advise(msg.F("Use a variable or a path in the project, or move the entry to a local file")),
	}
}

// stringsIn returns the strings in v that are no prose.
func stringsIn(v *data.Value) []*data.Value {
	if v.Is(data.String) {
		return []*data.Value{v}
	}
	var found []*data.Value
	for _, item := range v.Elements() {
		found = append(found, stringsIn(item)...)
	}
	for _, f := range v.Members() {
		if !proseKeys[f.Key] {
			found = append(found, stringsIn(f.Value)...)
		}
	}
	return found
}
