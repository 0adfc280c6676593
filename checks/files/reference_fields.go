package files

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/parse/shell"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/autorun"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// names checks the skills and agents that fields name. A portable file's companions cannot be known.
func (r *references) names() {
	if r.Origin.IsForAnyProject() {
		return
	}
	for e := range r.Reading().Own(host.SkillName) {
		r.named(e.Value, host.Skill, e.Host)
	}
	for e := range r.Reading().Own(host.AgentName) {
		r.named(e.Value, host.Agent, e.Host)
	}
}

// isSaidToBePersonal reports whether the text has a path of that skill or agent in a home folder.
func (r *references) isSaidToBePersonal(kind host.Kind, name string) bool {
	return slices.ContainsFunc(words.Offsets(r.Text, "/"+kind.String()+"s/"+name), func(at int) bool {
		before, _ := r.LineAround(source.At(at, 0))
		return words.HasSuffix(path.Dir(before), "~", "$HOME")
	})
}

func (r *references) named(v *data.Value, kind host.Kind, reader host.Set) {
	for _, entry := range v.Entries(r.Text) {
		// A name with a colon belongs to a plugin, which is installed from elsewhere.
		isBuiltIn := kind == host.Agent && host.IsBuiltInAgent(entry.Text)
		if strings.Contains(entry.Text, ":") || isBuiltIn {
			continue
		}
		name := project.Composed(entry.Text)
		if r.Peers().WithStem(kind, name) != nil || r.Peers().Named(kind, name) != nil {
			continue
		}
		if r.isSaidToBePersonal(kind, name) {
			continue
		}
		// Plugins of one marketplace are installed together, and use each other's parts.
		if r.Origin == host.Packaged && r.Targets().Has(name) {
			continue
		}
		if reader.Profile().HasAgentsInSettings && r.NameUses().IsInSettings(name) {
			continue
		}
		f := check.Fault{
			Span: entry.Span, Subject: name, Effects: host.Misread.On(reader), Outcome: msg.F("finds nothing by that name"),
			Message: msg.F("The project has no %s named %q.", kind.Noun(), name),
			Fix:     check.Draft(msg.F("Remove %s, or add it to the project", name), removeEntry(r.Text, v, entry)),
		}
		if near, ok := r.Peers().NearestName(kind, name); ok && entry.Exact {
			// A name one letter away may be another skill, installed for the user.
			f.Fix = check.Draft(msg.F("Point to %s", near), source.Replace(entry.Span, near)).
				ProvenIf(strings.EqualFold(name, near), msg.F("Only the letter case differs."), check.MayBeAnother)
		}
		r.ReportHarm(f)
	}
}

func removeEntry(text string, list *data.Value, entry data.Entry) []source.Edit {
	for _, item := range list.Elements() {
		if item.Text == entry.Text && len(list.Items) > 1 {
			return list.RemoveItem(text, item)
		}
	}
	return nil
}

// commandPaths checks the scripts that commands name.
func (r *references) commandPaths() {
	for _, command := range check.Commands(r.Pass) {
		if command.IsShown || slices.ContainsFunc(command.Calls(), testsOrMoves) {
			continue
		}
		for _, named := range command.Paths() {
			r.scriptPath(command, named)
		}
	}
}

// testsOrMoves reports whether a command may find that a file is absent, make one, or count paths from elsewhere.
func testsOrMoves(c *shell.Call) bool {
	writesScript := slices.ContainsFunc(c.Outputs, func(w shell.Word) bool { return strings.HasSuffix(w.Text, ".sh") })
	changesFolder := slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.Text == "-C" })
	return c.IsTest || looksElsewhere[c.Program()] || writesScript || changesFolder || autorun.Moves(c)
}

var looksElsewhere = words.NewSet("[ test docker podman kubectl ssh")

func (r *references) scriptPath(command *autorun.Command, named autorun.NamedPath) {
	isToldAsProse := command.Runner == autorun.AtLoad && r.reported[named.Target]
	if !named.IsScript() || isPlaceholder(named.Target) || isToldAsProse {
		return
	}
	if named.IsRelative && !r.isPlainlyOwn(named.Target) {
		return
	}
	ref := reference{target: named.Target, bases: named.Bases, isRun: true}
	var isExact bool
	if ref.span, isExact = command.Find(named.Target); isExact && r.isMissing(ref) {
		r.report(ref)
	}
}

// isPlainlyOwn reports whether a relative path in a command can only mean a file of this project.
func (r *references) isPlainlyOwn(target string) bool {
	first, _, _ := strings.Cut(target, "/")
	runsInProject := r.Origin == host.Project && !r.Kind.Is(host.Plugin|host.MCP|host.Markdown)
	isInOwnFolder := first != target && first != ".." && r.Paths().IsFolder(path.Join(r.Scope, first))
	isRelative := first == "." || host.IsFolder(first) || isInOwnFolder
	return runsInProject && isRelative && !strings.Contains(target, " ")
}

func (r *references) manifestPaths() {
	root := path.Join(r.Scope, r.Reading().First(host.SourceRoot).Str())
	for e := range r.Reading().Own(host.Part, host.AgentPart, host.LoosePath, host.PluginSource) {
		for _, v := range e.Value.Strings() {
			ref := reference{target: v.Text, bases: []string{root}, effects: host.Lost.On(e.Host)}
			if strings.HasPrefix(v.Text, "./") {
				ref.bases = []string{r.Scope} // only a bare name is counted from the root of the sources
			}
			if isDefault := e.Node.Role == host.LoosePath && path.Clean(v.Text) == e.Key(); isDefault {
				continue // generators write it whether or not the plugin has such files
			}
			var isExact bool
			ref.span, isExact = v.Locate(r.Text, v.Text)
			if isExact && !strings.ContainsAny(v.Text, "*$:") && !strings.Contains(v.Text, "../") && r.isMissing(ref) {
				r.report(ref)
			}
		}
	}
}

// attachedFiles checks the files that a setting has its host read, such as a prompt or an icon.
func (r *references) attachedFiles() {
	for e := range r.Reading().Own(host.FileURI, host.Asset) {
		target, base, isPath := e.Value.Str(), r.Bundle, r.Bundle != ""
		if e.Node.Role == host.FileURI {
			target, isPath = strings.CutPrefix(target, "file://")
			base = path.Dir(r.Path)
		}
		isOutside := words.HasPrefix(target, "/", "~") || strings.ContainsAny(target, `*$:%\`)
		if !isPath || target == "" || isOutside || r.Reading().Find(host.BadValue, e.Value) != nil {
			continue
		}
		// A prompt that is found for the first time steers an agent with nobody asked.
		ref := reference{target: target, bases: []string{base}, isRun: e.Node.Role == host.FileURI}
		var isExact bool
		if ref.span, isExact = e.Value.Locate(r.Text, target); isExact && r.isMissing(ref) {
			r.report(ref)
		}
	}
}
