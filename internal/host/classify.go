package host

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/internal/text/words"
)

var (
	scriptTypes = words.NewSet(".py .ps1 .psm1 .sh .bash .zsh .js .mjs .cjs .ts .rb .pl")
	agentTypes  = words.NewSet(`.md .MD .Md .mdc .txt .json .jsonc .toml .hook
		.cursorrules .windsurfrules .clinerules .roorules .roomodes`)
	// forPeople are the documents that stand beside agent files and are none themselves.
	forPeople = words.NewSet("readme changelog license contributing code_of_conduct security")
)

// IsFolder reports whether name is that of a host's own folder.
func IsFolder(name string) bool { return strings.HasPrefix(name, ".") && byFolder()[name] != nil }

// Surroundings is what the folders above a file make of it.
type Surroundings struct {
	Folder string // the nearest host's folder, or ""
	Plugin string // the nearest plugin, or ""
	Skill  *File  // the nearest skill, or nil
	Nested bool   // that skill lies in another's folder
	Shown  Set    // the optional hosts whose use they show
	IsHome bool   // the root is a user's home folder, and no project
	// Exhaustive is set when documents for people count too, wherever a host or an agent could read them.
	Exhaustive bool
}

// IsInside reports whether the folder lies in a host's folder, a plugin or a skill.
func (s Surroundings) IsInside() bool { return s.Folder != "" || s.Plugin != "" || s.Skill != nil }

// Classify returns what the file at name is. Its Kind is 0 if it is no agent file.
func Classify(name string, in Surroundings) File {
	base, ending := path.Base(name), path.Ext(name)
	if !agentTypes[ending] && !scriptTypes[ending] {
		return classifyOtherType(name, in)
	}
	isBesideSkill := in.Skill != nil && in.Skill.Bundle == path.Dir(name)
	if isMiscased := !isBesideSkill && strings.EqualFold(base, "SKILL.md"); base == "SKILL.md" || isMiscased {
		return classifySkill(name, in)
	}
	isBundled := in.Skill != nil && in.Skill.Misplaced != Loose
	f, isListed := lookUp(name, in)
	// In a skill, a file named like a host's is that skill's material, unless the skill is the whole project.
	isMaterial := isBundled && in.Skill.Bundle != "." && f.isMaterialOf(in.Skill)
	switch {
	case !isListed || isMaterial:
		return classifyUnlisted(name, in, isBundled)
	case IsReadme(name) && !in.Exhaustive:
		return File{}
	default:
		return f
	}
}

var materialFolders = words.NewSet("example examples template templates sample samples assets reference references")

// IsForMaterial reports whether a skill keeps what it reads or copies in a folder of this name.
func IsForMaterial(folder string) bool { return materialFolders[folder] }

func (f *File) isMaterialOf(skill *File) bool {
	folder, _, _ := strings.Cut(Below(skill.Bundle, f.Path), "/")
	isSample := f.Origin == Portable && f.Kind.Is(Loaded) && IsForMaterial(folder)
	return f.AlwaysOn || isSample
}

// classifyOtherType is for the types that count only at a path that some host lists: YAML, and files with no ending.
func classifyOtherType(name string, in Surroundings) File {
	if ending := path.Ext(name); ending != "" && ending != ".yaml" && ending != ".yml" {
		return anyText(name, in)
	}
	if in.Skill != nil && IsBelow(in.Skill.Bundle, name) {
		place, ok := inSkills().placeOf(Below(in.Skill.Bundle, name))
		if ok && in.Skill.Hosts.Has(place.Hosts|place.PassedBy) {
			return File{Path: name, Place: place, Origin: in.Skill.Origin, Scope: in.Skill.Scope, Bundle: in.Skill.Bundle}
		}
	}
	if f, ok := lookUpInFolders(name, in); ok {
		return f
	}
	return anyText(name, in)
}

// isAmongSkills reports whether a file lies below a folder of skills, and in none for agents there.
func isAmongSkills(name string) bool {
	_, below, isBelow := strings.Cut("/"+name, "/skills/")
	return isBelow && !strings.Contains(below, "agent")
}

func classifyUnlisted(name string, in Surroundings, isBundled bool) File {
	f, ending := File{Path: name, Scope: "."}, path.Ext(name)
	if isBundled && in.Skill.Bundle == "." && !in.Exhaustive {
		isBundled = !isForPeople(name)
	}
	mentionsTools := strings.Contains(strings.ToLower(path.Base(path.Dir(name))+"/"+path.Base(name)), "tool")
	switch {
	case ending == ".json" && mentionsTools:
		f.Place = ByKind(Tools)
		f.Requires = IfTools
	case isBundled && ending == ".md":
		f = in.Skill.bundled(name, Reference)
	case isBundled && scriptTypes[ending]:
		f = in.Skill.bundled(name, Script)
	case ending == ".md" && in.Folder != "" && in.Exhaustive:
		return anyText(name, in)
	case ending == ".md" && !isAmongSkills(name):
		f.Place = ByKind(Agent)
		f.Requires = IfAgent
	case scriptTypes[ending]:
		return asHookScript(anyText(name, in), name, in)
	default:
		return anyText(name, in)
	}
	return f
}

// anyText returns a file of no known kind that an agent may still be sent to. Only an exhaustive walk has all those.
func anyText(name string, in Surroundings) File {
	if !in.Exhaustive || !in.IsInside() || strings.HasPrefix(name, ".git/") {
		return File{}
	}
	return AsText(name, IfText)
}

// AsText returns a file of no known kind, which is checked as a script is.
func AsText(name string, requires Content) File {
	return File{Path: name, Place: Place{Kind: Script, Requires: requires, Hosts: All, Home: All}, Scope: "."}
}

func (f *File) bundled(name string, kind Kind) File {
	place := Place{Kind: kind, Hosts: f.Hosts | f.PassedBy, Home: f.Home}
	return File{Path: name, Place: place, Origin: f.Origin, Scope: f.Scope, Bundle: f.Bundle}
}

// loadedSamples stand for all that a host may load from one folder.
var loadedSamples = []string{
	"SKILL.md", "a/SKILL.md", "skills/a/SKILL.md", "a.instructions.md", "a.prompt.md", "a.mdc", "a.toml", "a.json",
}

// LoadedFrom returns a file such as a host would load from the folder dir. Its Kind is 0 if hosts load none there.
func LoadedFrom(dir string, in Surroundings) File {
	if IsFolder(path.Base(dir)) {
		in.Folder = dir
	}
	for _, sample := range loadedSamples {
		if f, ok := lookUpInFolders(dir+"/"+sample, in); ok && f.IsCertain() && f.Hosts != 0 {
			return f
		}
	}
	return File{}
}

// IsReadme reports whether the file at name introduces its folder to people.
func IsReadme(name string) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(name)), "readme.")
}

func isForPeople(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	return forPeople[stem] || strings.HasPrefix(name, ".")
}

func classifySkill(name string, in Surroundings) File {
	dir := path.Dir(name)
	f, _ := lookUp(path.Join(dir, "SKILL.md"), in)
	f.Path, f.Bundle = name, dir
	if f.Misplaced == TooDeep && in.Nested {
		f.Misplaced, f.PassedBy = WellPlaced, 0 // the skill above reads it as a reference
	}
	if path.Base(name) != "SKILL.md" {
		if !strings.HasPrefix(path.Base(path.Dir(dir)), "skill") {
			f.Requires = IfDescribed // docs/skill.md may be about skills
		}
		f.Misplaced, f.PassedBy, f.Hosts = WrongCase, f.PassedBy|f.Hosts&Observed, f.Hosts&^Observed
	}
	return f
}

func lookUpInFolders(name string, in Surroundings) (File, bool) {
	if in.IsHome {
		if place, ok := atHome().placeOf(name); ok {
			return File{Path: name, Place: place, Origin: AtHome, Scope: "."}, true
		}
	}
	if isHostsOwn := in.IsHome && path.Dir(in.Folder) == "."; in.Folder != "" && !isHostsOwn {
		scope := path.Dir(in.Folder)
		if place, ok := byFolder()[path.Base(in.Folder)].placeOf(Below(scope, name)); ok {
			return File{Path: name, Place: place, Origin: Project, Scope: scope}, true
		}
	}
	if in.Plugin != "" {
		if place, ok := inPlugins().placeOf(Below(in.Plugin, name)); ok {
			return File{Path: name, Place: place, Origin: Packaged, Scope: in.Plugin}, true
		}
	}
	return File{}, false
}

func lookUp(name string, in Surroundings) (File, bool) {
	if f, ok := lookUpInFolders(name, in); ok {
		return f, true
	}
	base := path.Base(name)
	// What hosts read in any folder of a project, they do not read in their own at home.
	if in.IsHome && in.Skill == nil && in.Plugin == "" && base != "SKILL.md" {
		return File{}, false
	}
	if scriptTypes[path.Ext(base)] {
		return File{}, false
	}
	place, isListed := anywhere().place(func(row *Row) bool {
		if ending, isEnding := strings.CutPrefix(row.Pattern, "*"); isEnding {
			return strings.HasSuffix(base, ending)
		}
		return base == row.Pattern
	})
	if isUnclaimed := place.Home == 0 && !place.Hosts.Has(in.Shown); isUnclaimed {
		return File{}, false // only guests read this name, and the project shows none of them
	}
	if place.AlwaysOn || place.Kind.Is(Configuration) {
		return File{Path: name, Place: place, Origin: Project, Scope: path.Dir(name)}, true
	}
	return File{Path: name, Place: place, Scope: "."}, isListed
}

// Below returns name relative to dir. A file that a link in dir leads to may lie outside, and then keeps its name.
func Below(dir, name string) string {
	if dir == "." || len(name) <= len(dir) || !IsBelow(dir, name) {
		return name
	}
	return name[len(dir)+1:]
}

// IsBelow reports whether dir is name or holds it.
func IsBelow(dir, name string) bool {
	rest, hasPrefix := strings.CutPrefix(name, dir)
	isInside := hasPrefix && strings.HasPrefix(rest, "/")
	return dir == "." || dir == name || isInside
}
