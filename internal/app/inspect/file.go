package inspect

import (
	"errors"
	"path"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/checks/safety"
	"github.com/skillvet/skillvet/internal/engine/driver"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/conduct"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/autorun"
	"github.com/skillvet/skillvet/internal/workspace/document"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// withFields has the driver parse the fields, which it does only for a check that needs them.
var withFields = check.New(check.Check{
	Name: "fields", Kinds: autorun.Kinds, Despite: document.Conflicted,
	Needs: check.Needs{check.Fields}, Run: func(*check.Pass) {},
})

// read lists what one file holds. What it does as a script is listed once it is known what runs it.
func (p *project) read(file *host.File) *page {
	g := &page{project: p, path: file.Path, folders: autorun.FoldersOf(file)}
	if file.Link != host.SoundLink {
		return g
	}
	if file.Requires == host.IfText {
		file.Requires = host.AnyContent // what is no text is listed as that
	}
	text, isAgentFile, err := p.Read(file)
	if !isAgentFile && err == nil {
		return g
	}
	g.text = text
	result := g.check(file, err)
	if result == nil {
		return g
	}
	if conduct.LanguageOf(file.Path, text) != conduct.NoCode && file.Kind == host.Script {
		own := trigger{when: onlyBundled}
		if autorun.IsHook(file) {
			own = trigger{inHook, file.Stem()}
			g.add(runs, script, own, 0, p.Display(file.Path))
		}
		g.calls = append(g.calls, call{Target: autorun.Target{Path: file.Path}, trigger: own, folders: g.folders})
	}
	if file.Kind.Is(autorun.Kinds) {
		g.addConfiguration(&autorun.File{
			File: file, Text: text, Fields: result.Fields, Hits: result.Hits, Markdown: result.Markdown,
		})
	}
	if file.Kind.Is(host.Markdown) {
		g.addProse(file, result.Markdown)
	}
	return g
}

// check parses the file and lists its hidden text. It returns nil if the file could not be read, and lists that.
func (g *page) check(file *host.File, readErr error) *driver.Result {
	var result *driver.Result
	err := readErr
	if err == nil && !source.IsBinary(g.text) {
		doc := &document.File{File: *file, Text: g.text, Settings: g.Settings(file.Path)}
		doc.View = g.ViewFrom(&doc.File)
		result, err = driver.Run([]*check.Check{safety.HiddenText, withFields}, doc, nil)
	}
	switch {
	case errors.Is(err, tree.ErrTooLarge), errors.Is(err, phrase.ErrTooDense):
		g.addUnread(tooLarge, "")
	case err != nil:
		g.addUnread(unreadable, err.Error())
	case result == nil && isArchive(g.path, g.text):
		g.addUnread(archive, "")
	case result == nil || result.Obstacle == document.Undecodable:
		g.addUnread(binary, "")
	default:
		g.isRead, g.hits = true, result.Hits
		for _, fault := range result.Faults {
			g.prepare()
			g.addMasked(hidden, invisibleText, trigger{}, fault.Span.Start, fault.Message.Masked(g.Lang, g.masker.Mask))
		}
		return result
	}
	return nil
}

func (g *page) addUnread(why kind, detail string) {
	g.entries = append(g.entries, g.unread(g.path, why, detail))
}

var archiveEndings = words.NewSet(".tar .whl .jar .skill .mcpb .dxt")

func isArchive(name, content string) bool {
	return archiveEndings[path.Ext(name)] ||
		words.HasPrefix(content, "PK\x03\x04", "\x1f\x8b", "BZh", "\xfd7zXZ", "7z\xbc\xaf", "Rar!", "\x28\xb5\x2f\xfd")
}

func (g *page) addConfiguration(f *autorun.File) {
	if f.Fields == nil && f.Kind.Is(host.Configuration) {
		g.addUnread(unparsed, "")
	}
	own := g.folders
	for _, c := range f.Commands() {
		t, does := trigger{momentOf[c.Runner], c.Name}, c.Conduct()
		g.add(runs, command, t, c.Span().Start, c.Line())
		g.folders = c.Folders()
		g.addConduct(does, t, at(c.Span()))
		if len(does.Unread) > 0 {
			g.add(unread, unparsed, trigger{}, c.Span().Start, c.Line())
		}
	}
	g.folders = own
	f.EachField(g.addSetting)
	for _, a := range f.Approvals(f.Fields) {
		value := a.Value.Text
		if a.Value.Is(data.Map | data.List) {
			value = words.Squeeze(a.Value.JSON("", "\n"))
		}
		g.add(approvals, approval, trigger{}, a.Value.Span.Start, a.Key+": "+value)
	}
}

var addressKeys = words.NewSet("url httpUrl serverUrl")

// addSetting lists what a hook or a server is given beside its command, and the variables that are set for all.
func (g *page) addSetting(field *data.Field, role autorun.Role) {
	t := trigger{momentOf[role.Runner], role.Name}
	if role.Runner == autorun.AsHelper {
		t = trigger{}
	}
	switch isStarted := t.when != noMoment; {
	case t.when == inHook && field.Key == "prompt" && field.Value.Is(data.String):
		g.add(runs, hookPrompt, t, field.Value.Span.Start, field.Value.Text)
	case field.Key == "env", isStarted && (addressKeys[field.Key] || words.HasSuffix(field.Key, "headers", "envFile")):
		for value := range field.Value.All() {
			g.addConduct(conduct.OfSetting(value.Text), t, at(value.Span))
		}
	}
}
