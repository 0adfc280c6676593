package tasks

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/words"
)

func (f *File) readPackage(text string) {
	var manifest struct {
		Name                          string
		Scripts                       map[string]string
		Dependencies, DevDependencies map[string]any
	}
	if json.Unmarshal([]byte(text), &manifest) != nil {
		f.allowAnything()
	}
	f.Package = manifest.Name
	maps.Copy(f.Bodies, manifest.Scripts)
	f.Dependencies = slices.Collect(maps.Keys(manifest.Dependencies))
	f.Dependencies = slices.AppendSeq(f.Dependencies, maps.Keys(manifest.DevDependencies))
}

var (
	makeInclude    = words.Pattern(`^ *[-s]?include +([^\n#]+)`)
	makeAssignment = words.Pattern(`^\w+ *[:+?]?= *(.*)`)
	// swallowsArguments matches a rule for any word that does nothing.
	swallowsArguments = words.Pattern(`(?m)^%:+\s+@?(?::|true)\s*$`)
	makeVariable      = words.Pattern(`\$[({].*[)}]|\$\w|%`)
)

const escapedColon = "\x00"

func (f *File) readMakefile(text string) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\\\n", " "), `\:`, escapedColon)
	var assigned []string
	for line := range strings.Lines(text) {
		if isRecipeOrComment := words.HasPrefix(line, "\t", "#", "\n"); isRecipeOrComment {
			continue
		}
		if m := makeInclude().FindStringSubmatch(line); m != nil {
			for name := range strings.FieldsSeq(m[1]) {
				f.include(name, "")
			}
		} else if m := makeAssignment().FindStringSubmatch(line); m != nil {
			assigned = append(assigned, strings.Fields(m[1])...)
		} else {
			f.readMakeRule(line)
		}
	}
	if strings.Contains(text, "%:") && swallowsArguments().MatchString(text) {
		delete(f.Bodies, "*")
		f.TakesOperands = true
	}
	if f.IsOpen = f.IsOpen || strings.Contains(text, "$(eval"); f.IsOpen {
		for _, name := range assigned {
			f.Bodies[strings.ReplaceAll(name, "*", "")] = ""
		}
	}
}

func (f *File) readMakeRule(line string) {
	targets, rest, hasColon := strings.Cut(line, ":")
	isAssignment := strings.HasPrefix(strings.TrimLeft(rest, ":"), "=")
	if !hasColon || isAssignment || strings.ContainsAny(targets, "#=\t") {
		return
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(strings.TrimSuffix(targets, "&"), escapedColon, ":")) {
		pattern := name
		if strings.ContainsAny(name, "$%") {
			pattern = makeVariable().ReplaceAllString(name, "*")
		}
		switch isVariable := strings.Trim(pattern, "*") == "" && name != "%"; {
		case isVariable:
			f.IsOpen = true // it is most often a file that is built, but may be any word
		case name == ".DEFAULT":
			f.Bodies["*"] = ""
		case !strings.HasPrefix(name, "."):
			f.Bodies[pattern] = ""
		}
	}
}

var (
	justRecipe = words.Pattern(`(?m)^(?:alias +([\w-]+) *:=|@?([A-Za-z_][\w-]*)(?: [^\n]*?)? *:(?:[^=]|$))`)
	justImport = words.Pattern(`(?m)^import\?? +['"]([^'"]+)`)
	justModule = words.Pattern(`(?m)^mod\?? +([\w-]+)`)
)

func (f *File) readJustfile(text string) {
	for _, recipe := range justRecipe().FindAllStringSubmatch(text, -1) {
		f.Bodies[cmp.Or(recipe[1:]...)] = ""
	}
	for _, module := range justModule().FindAllStringSubmatch(text, -1) {
		f.Bodies[module[1]], f.Bodies[module[1]+"::*"] = "", ""
	}
	for _, imported := range justImport().FindAllStringSubmatch(text, -1) {
		f.include(imported[1], "")
	}
	f.IsOpen = strings.Contains(text, "set fallback")
}

func (f *File) readTaskfile(text string) {
	block, err := frontmatter.ParseYAML(text)
	if err != nil {
		f.allowAnything()
		return
	}
	for _, task := range block.Root.Get("tasks").Members() {
		f.define(task, "aliases", "cmds")
	}
	for _, included := range block.Root.Get("includes").Members() {
		name := cmp.Or(included.Value.Str(), included.Value.Get("taskfile").Str())
		if included.Value.Get("flatten").IsTrue() {
			f.include(name, "")
			continue
		}
		f.Bodies[included.Key] = "" // it runs the default task there
		f.include(name, included.Key+":")
		for _, alias := range included.Value.Get("aliases").Strings() {
			f.include(name, alias.Text+":")
		}
	}
}

// MiseFolders are where mise looks for scripts that are tasks, from the folder of its file.
var MiseFolders = []string{"mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"}

func (f *File) readMise(text string) {
	doc, err := data.ParseTOML(text)
	if err != nil || doc.Root == nil {
		f.allowAnything()
		return
	}
	defined := doc.Root.Get("tasks").Members()
	if defined == nil {
		defined = doc.Root.Members() // an included file has nothing but tasks
	}
	for _, task := range defined {
		f.define(task, "alias", "run")
	}
	for _, included := range doc.Root.Get("task_config").Get("includes").Strings() {
		f.include(included.Text, "")
	}
}

func (f *File) define(task *data.Field, aliasKey, bodyKey string) {
	f.Bodies[task.Key] = ""
	for _, line := range task.Value.Get(bodyKey).Strings() {
		f.Bodies[task.Key] += line.Text + "\n"
	}
	for _, alias := range task.Value.Get(aliasKey).Strings() {
		f.Bodies[alias.Text] = ""
	}
}

var miseAlias = words.Pattern(`(?m)^(?:#|//) ?\[?MISE\]? +alias *=(.*)`)

// MiseScript returns what a script defines, given its path below a folder of tasks.
func MiseScript(below, text string) *File {
	name := strings.ReplaceAll(strings.TrimSuffix(below, "/_default"), "/", ":")
	f := &File{Bodies: map[string]string{name: "", strings.TrimSuffix(name, path.Ext(name)): ""}}
	if m := miseAlias().FindStringSubmatch(text); m != nil {
		for alias := range strings.FieldsFuncSeq(m[1], func(r rune) bool { return strings.ContainsRune("[]\"', \r", r) }) {
			f.Bodies[alias] = ""
		}
	}
	return f
}

// allowAnything is for a file that cannot be parsed. Its tasks have not been removed.
func (f *File) allowAnything() { f.IsOpen, f.Bodies["*"] = true, "" }
