// Package discover finds the agent files of a project, and the settings that hold for each.
package discover

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/config"
	"github.com/skillvet/skillvet/internal/workspace/git"
	"github.com/skillvet/skillvet/internal/workspace/memo"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// Finder classifies the files of one tree. A file gets the same answer however it is reached.
// It is safe for concurrent use.
type Finder struct {
	Tree   *tree.Tree
	Flags  config.Flags
	Checks []string // the names that a configuration may use
	// Tracked returns the sorted paths that git tracks. It is asked only once something is ignored.
	Tracked   func() []string
	RootOwner Owner

	attributes   memo.Map[struct{}, map[Owner]*patternFile]
	settingsRead sync.Map // the paths of the files that have been read for settings
	folders      memo.Map[string, *folder]
	ignorings    memo.Map[string, ignoring]
	inventories  memo.Map[string, words.Set]
	records      memo.Map[string, *data.Value]
	namings      memo.Map[string, []host.Naming]
	listings     memo.Map[string, []string]
	textFiles    memo.Map[struct{}, []string]
	launches     launches

	linksOnce sync.Once
	links     map[string]host.File
}

// folder is what a folder inherits from those above it, and adds itself.
type folder struct {
	within      host.Surroundings
	config      *config.Config
	configErr   error
	ignore      *patternFile
	marketplace bool
	shown       host.Set // the optional hosts that have a sign here or above
}

// outside returns what the root inherits.
func (f *Finder) outside() *folder {
	inherited := &folder{config: &config.Config{}}
	inherited.within = host.Surroundings{Exhaustive: f.Flags.Isolated, IsHome: f.Tree.IsHome()}
	if !f.Flags.Isolated {
		inherited.ignore = parsePatterns(".", git.Excludes(f.Tree.Root), nil)
	}
	return inherited
}

func (f *Finder) folder(dir string) *folder {
	return f.folders.Get(dir, func() *folder { return f.readFolder(dir) })
}

func (f *Finder) readFolder(dir string) *folder {
	var parent *folder
	if dir == "." {
		parent = f.outside()
	} else {
		parent = f.folder(path.Dir(dir))
	}
	here := *parent
	f.readSettings(dir, &here)
	here.shown |= f.signsIn(dir, host.Optional&^here.shown)
	here.within.Shown = here.shown
	if isPersonal := here.within.IsHome && host.PersonalFolder(dir) == dir; isPersonal || host.IsFolder(path.Base(dir)) {
		here.within.Folder = dir
	}
	// A marketplace's plugins need no manifest of their own.
	if here.marketplace && strings.HasSuffix(path.Base(path.Dir(dir)), "plugins") && here.within.Skill == nil {
		here.within.Plugin = dir
	}
	manifests, marketplaces := host.Markers()
	if f.holdsAny(dir, manifests) {
		here.within.Plugin = dir
	}
	here.marketplace = here.marketplace || f.holdsAny(dir, marketplaces)
	if f.Tree.Child(dir, "SKILL.md") != 0 {
		here.within.Nested = here.within.Skill != nil && here.within.Skill.Bundle != "."
		here.within.Skill = new(host.Classify(tree.Join(dir, "SKILL.md"), here.within))
	}
	if here == *parent {
		return parent
	}
	return new(here)
}

// holdsAny reports whether the folder dir has one of paths, with no link on the way.
func (f *Finder) holdsAny(dir string, paths []string) bool {
	return slices.ContainsFunc(paths, func(name string) bool {
		folder, base, isNested := strings.Cut(name, "/")
		if !isNested {
			return f.Tree.Child(dir, name) != 0
		}
		return f.Tree.Child(dir, folder) == tree.Folder && f.Tree.Child(tree.Join(dir, folder), base) != 0
	})
}

func (f *Finder) readSettings(dir string, here *folder) {
	if f.Flags.Isolated {
		return
	}
	// A host loads a personal file whether or not its user keeps it in git.
	if f.Tree.Child(dir, ".gitignore") == tree.File && !f.Tree.IsHome() {
		// Git goes on without an ignore file that it cannot read.
		text, _ := f.readForSettings(tree.Join(dir, ".gitignore"))
		here.ignore = parsePatterns(dir, text, here.ignore)
	}
	if f.Tree.Child(dir, config.FileName) == 0 {
		return
	}
	name := tree.Join(dir, config.FileName)
	text, err := f.readForSettings(name)
	if err != nil {
		here.configErr = &config.Error{Path: name, Line: 1, Column: 1, Message: err.Error()}
		return
	}
	parsed, err := config.Parse(name, text, f.Checks)
	if here.configErr = err; err == nil {
		here.config = parsed
	}
}

func (f *Finder) readForSettings(name string) (string, error) {
	f.noteSettings(name)
	return f.Tree.Read(name)
}

func (f *Finder) noteSettings(name string) {
	actual, _, _ := f.Tree.Resolve(name)
	f.settingsRead.Store(actual, true)
}

// HoldsSettings reports whether the file at name has been read to find or to configure others.
func (f *Finder) HoldsSettings(name string) bool {
	_, isRead := f.settingsRead.Load(name)
	return isRead
}

// Settings returns what holds for the file at name.
func (f *Finder) Settings(name string) config.Settings {
	return f.folder(path.Dir(name)).config.For(name, f.Flags)
}

// LangAt returns the language of the nearest configuration at or above name that sets one, or "".
// It reads nothing else.
func (f *Finder) LangAt(name string) msg.Lang {
	for dir := name; !strings.HasPrefix(dir, ".."); dir = path.Dir(dir) {
		file := tree.Join(dir, config.FileName)
		if text, err := f.Tree.ReadListed(file, 0); err == nil && strings.Contains(text, "lang") {
			if c, err := config.Parse(file, text, f.Checks); err == nil && c.Lang != "" {
				return c.Lang
			}
		}
		if dir == "." {
			break
		}
	}
	return ""
}

// ConfigError returns the mistake in the configuration that governs dir, if it has one.
func (f *Finder) ConfigError(dir string) error { return f.folder(dir).configErr }

// IsExcluded reports whether the configuration excludes name.
func (f *Finder) IsExcluded(name string) bool {
	c := f.folder(path.Dir(name)).config
	if name == "." || c.Dir == "" {
		return false
	}
	return c.Covers(c.Exclude, name) || f.IsExcluded(c.Dir)
}

// Classify returns what the file at name is. Its Kind is 0 if it is no agent file.
func (f *Finder) Classify(name string) host.File { return f.classify(name, f.folder(path.Dir(name))) }

func (f *Finder) classify(name string, in *folder) host.File {
	file := f.orAsText(name, f.classifyForAll(name, in), in)
	unused := f.unused(&file, in)
	file.Hosts, file.Home = file.Hosts&^unused, file.Home&^unused
	file.PassedBy &^= unused
	return file
}

// classifyForAll is classify as if the project used every host.
func (f *Finder) classifyForAll(name string, in *folder) host.File {
	var file host.File
	isInHomeItself := in.within.IsHome && path.Dir(name) == "."
	if isInHomeItself || f.skipsAsLitter(path.Base(name)) {
		return file
	}
	if skill := in.within.Skill; skill != nil && skill.Path == name {
		file = *skill
	} else {
		file = host.Classify(name, in.within)
	}
	for _, k := range in.config.Kinds {
		isKnownAsSuch := k.Kind == file.Kind && file.IsCertain()
		if !isKnownAsSuch && in.config.Covers(k.Paths, name) {
			return Given(name, k.Kind)
		}
	}
	if isUnsettled := !file.IsCertain() || file.Kind == host.Reference; isUnsettled && f.mayBeNamed(name) {
		if named := f.named(name); named.Kind != 0 {
			return named
		}
	}
	if file.Kind == 0 && !in.marketplace {
		return host.StrayMarketplace(name)
	}
	if file.Kind == host.MCP && f.isOfOtherHostsPlugin(&file) {
		file.Place = host.Place{Kind: host.MCP} // its form is not known
	}
	if file.AlwaysOn && file.Origin != host.AtHome {
		f.shareAlwaysOn(&file)
	}
	return file
}

// isOfOtherHostsPlugin reports whether the file lies in a plugin that has manifests only for hosts other than its own.
func (f *Finder) isOfOtherHostsPlugin(file *host.File) bool {
	if file.Origin == host.Project {
		return f.Tree.Child(file.Scope, "plugin.json") != 0
	}
	if manifests, _ := host.Markers(); file.Origin != host.Packaged || f.holdsAny(file.Scope, manifests) {
		return false
	}
	entries, _ := f.Tree.List(file.Scope)
	return slices.ContainsFunc(entries, func(e tree.Entry) bool {
		return strings.HasSuffix(e.Name, "-plugin") && f.Tree.Child(tree.Join(file.Scope, e.Name), "plugin.json") != 0
	})
}

func (f *Finder) mayBeNamed(name string) bool {
	return f.Flags.Isolated || words.HasSuffix(name, ".md", ".mdx", ".txt", ".json", ".toml")
}

// Given returns the file at name as one of a kind that the user has named.
func Given(name string, kind host.Kind) host.File {
	return host.File{Path: name, Place: host.ByKind(kind), Scope: "."}
}

// shareAlwaysOn settles who reads an always-on file, which depends on its neighbours.
func (f *Finder) shareAlwaysOn(file *host.File) {
	file.Hosts &^= file.Displaced(func(name string) bool { return f.Tree.Has(tree.Join(file.Scope, name)) })
	// Another host's file may be a link to this one.
	for _, name := range host.AlwaysOnPaths() {
		if f.Tree.Child(file.Scope, name) != tree.Link {
			continue
		}
		link := tree.Join(file.Scope, name)
		if target, _, _ := f.Tree.Resolve(link); target == file.Path {
			alias := host.Classify(link, host.Surroundings{Shown: host.All})
			file.Hosts, file.Home = file.Hosts|alias.Hosts, file.Home|alias.Home
		}
	}
}

// Over returns a finder with the same settings for another tree.
func (f *Finder) Over(t *tree.Tree) *Finder {
	return &Finder{Tree: t, Flags: f.Flags, Checks: f.Checks, Tracked: f.Tracked, RootOwner: f.RootOwner}
}
