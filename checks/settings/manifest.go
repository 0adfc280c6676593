package settings

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Manifest finds a mistake in the manifest of a plugin, a marketplace or an extension.
var Manifest = check.New(check.Check{
	Name:     "manifest",
	Title:    msg.F("Manifest is refused"),
	Kinds:    host.Plugin | host.Marketplace,
	Severity: finding.Medium,
	Needs:    check.Needs{check.Fields, check.Reading, check.Paths, check.Manifests},
	Run:      manifest,
})

func manifest(p *check.Pass) {
	missing := p.NativeSchema().Lacking(p.Fields())
	if len(missing) > 1 && p.Kind == host.Marketplace && p.Fields().Is(data.Map) {
		p.ReportHarm(check.Fault{
			WholeFile: true, Effects: host.Dropped.On(p.Dialect),
			Message: msg.F("The marketplace has no %s.", msg.List(missing)),
			Fix:     check.Advise(msg.F("Add %s", msg.List(missing))),
		})
		return
	}
	for v := range ownViolations(p, host.ManifestArea) {
		f := describe(p, v)
		if name := v.Value; v.Problem == host.BadValue && v.Node.Role == host.Identifier && strings.Contains(name.Text, " ") {
			joined := strings.Join(words.Split(name.Text), "-")
			f.Message = msg.F("The name %q holds a space.", name.Text)
			f.Fix = check.Draft(msg.F("Set the %s to %q", v.Key(), joined), name.Respell(p.Text, joined)).
				Because(msg.F("Users of the plugin may call it by its present name."))
		}
		if isSpare := v.Node.Status == host.Foreign && !v.Parent.Node.Reads(v.Node.Native); isSpare {
			// The key belongs in another file, and does no harm in this one.
			if f.Severity = finding.Low; !p.Strict() {
				continue
			}
		}
		if isBesideEntries := v.Problem == host.NotRead && v.Parent.Parent == nil; isBesideEntries {
			report(p, f)
		} else {
			reportEntry(p, f)
		}
	}
	parts(p)
	hiddenFolders(p)
	strayFolders(p)
	reservedName(p)
	repeatedPlugins(p)
	pluginSources(p)
	listings(p)
}

func reportEntry(p *check.Pass, f check.Fault) {
	if p.Kind == host.Marketplace {
		f.Loses = msg.F("plugin")
	}
	report(p, f)
}

// parts checks the paths of a plugin's files.
func parts(p *check.Pass) {
	for e := range p.Reading().Own(host.Part, host.AgentPart) {
		for _, v := range e.Value.Strings() {
			if strings.Contains(v.Text, "://") || !relativePath(p, e, v) {
				continue
			}
			if e.Node.Role == host.AgentPart && p.Kind == host.Plugin && p.Paths().IsFolder(path.Join(p.Scope, v.Text)) {
				reportEntry(p, check.Fault{
					Span: v.Span, Effects: e.Node.Fault.On(e.Host),
					Message: msg.F("\"agents\" must name files, and %s is a folder.", v.Text),
					Fix:     check.Advise(msg.F("List each agent's file, or remove the field if they are all in agents/")),
				})
			}
		}
	}
}

// hiddenFolders reports a field that keeps the host from a folder of files, and names none of them.
func hiddenFolders(p *check.Pass) {
	for e := range p.Reading().Own(host.Part, host.AgentPart) {
		if !e.Node.ReplacesFolder || !e.IsSound || e.Value.Is(data.Map) {
			continue
		}
		folder := path.Join(p.Scope, e.Key())
		isInside := func(v *data.Value) bool { return host.IsBelow(folder, path.Join(p.Scope, v.Text)) }
		isLoaded := func(name string) bool { return path.Ext(name) == ".md" && !host.IsReadme(name) }
		paths := e.Value.Strings()
		leavesOut := len(paths) > 0 && !slices.ContainsFunc(paths, isInside)
		if leavesOut && slices.ContainsFunc(p.Paths().NamesIn(folder), isLoaded) {
			reportEntry(p, check.Fault{
				Span: e.Field.KeySpan, Subject: folder, Effects: host.Lost.On(e.Host), Loses: msg.F("folder"),
				Message: msg.F("%q takes the place of %s, and names nothing in it.", e.Key(), folder),
				Fix:     check.Advise(msg.F("List the files of %s too", folder)),
			})
		}
	}
}

// strayFolders reports a plugin's files that lie beside its manifest, where the host does not look for them.
func strayFolders(p *check.Pass) {
	beside := path.Dir(p.Path)
	if p.Kind != host.Plugin || beside == p.Scope {
		return
	}
	for _, node := range p.NativeSchema().Fields {
		isPart := node.Role == host.Part || node.Role == host.AgentPart
		stray, right := path.Join(beside, node.Key), path.Join(p.Scope, node.Key)
		hasOwnFindings := node.Names.Is(host.Agent | host.Command) // misplaced-file reports each
		isUnnamed := p.Fields().Get(node.Key) == nil
		if isPart && !hasOwnFindings && isUnnamed && p.Paths().IsFolder(stray) && !p.Paths().Has(right) {
			reportEntry(p, check.Fault{
				WholeFile: true, Subject: stray, Effects: host.Lost.On(p.Dialect), Loses: msg.F("folder"),
				Message: msg.F("%s lies beside the manifest, and not in the plugin's own folder.", stray),
				Fix:     check.Advise(msg.F("Move it to %s", right)),
			})
		}
	}
}

// relativePath reports a path in e that does not begin with ./ or that climbs, and returns whether it is sound.
func relativePath(p *check.Pass, e *host.Element, v *data.Value) bool {
	f := check.Fault{Span: v.Span, Subject: v.Text, Effects: e.Node.Fault.On(e.Host)}
	switch {
	case slices.Contains(strings.Split(v.Text, "/"), "..") || strings.HasPrefix(v.Text, "/"):
		f.Message = msg.F("The path %s leaves the folder that is installed.", v.Text)
		f.Fix = check.Advise(msg.F("Move the files inside, and give a path that begins with ./"))
	case v.Text == "":
		f.Message, f.Fix = msg.F("The field %q is empty.", e.Key()), check.Advise(msg.F("Give it a value"))
	case !strings.HasPrefix(v.Text, "./") && v.Text != ".":
		exists := p.Paths().Has(path.Join(p.Scope, v.Text))
		f.Message = msg.F("The path %s does not begin with ./.", v.Text)
		f.Fix = check.Draft(msg.F("Replace %q with %q", v.Text, "./"+v.Text), source.Insert(v.Span.Start+1, "./")).
			ProvenIf(exists, check.SameMeaning, msg.F("%s does not exist.", v.Text))
	default:
		return true
	}
	reportEntry(p, f)
	return false
}
