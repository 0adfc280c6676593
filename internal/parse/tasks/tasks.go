// Package tasks reads the files that define a project's scripts, targets and recipes, and the commands that run one.
// It errs towards taking a name for defined.
package tasks

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
)

// Runner is a family of programs that run the tasks of one kind of file.
type Runner uint8

// The runners. Node stands for npm, pnpm, yarn and bun.
const (
	Node Runner = iota + 1
	Make
	Just
	Task
	Mise
)

var fileNames = map[Runner][]string{
	Node: {"package.json"},
	Make: {"GNUmakefile", "makefile", "Makefile"},
	Just: {"justfile", "Justfile", ".justfile"},
	Task: {"Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml", "Taskfile.dist.yml", "Taskfile.dist.yaml"},
	Mise: {"mise.toml", ".mise.toml", "mise/config.toml", ".mise/config.toml", ".config/mise.toml"},
}

// FileNames returns the paths, from a folder, at which the runner looks for its tasks.
func (r Runner) FileNames() []string { return fileNames[r] }

// Noun returns the runner's word for a task.
func (r Runner) Noun() msg.Text {
	switch r {
	case Node:
		return msg.F("script")
	case Make:
		return msg.F("target")
	case Just:
		return msg.F("recipe")
	default:
		return msg.F("task")
	}
}

// RunnerOf returns the runner whose file name is, or may be a part of, or 0.
func RunnerOf(name string) Runner {
	for runner, names := range fileNames {
		if slices.ContainsFunc(names, func(own string) bool { return strings.HasSuffix("/"+name, "/"+own) }) {
			return runner
		}
	}
	switch ending := path.Ext(name); {
	case ending == ".mk":
		return Make
	case ending == ".just":
		return Just
	case !strings.Contains(strings.ToLower(name), "task"):
		return 0
	case ending == ".toml":
		return Mise
	case ending == ".yml" || ending == ".yaml":
		return Task
	default:
		return 0
	}
}

// File is what one file defines.
type File struct {
	// Bodies has each name, with what it runs if that is known. A * in a name stands for any text.
	Bodies   map[string]string
	Includes []Include
	// IsOpen is set if there may be more names than can be told.
	IsOpen bool
	// TakesOperands is set if the words after the first name are that task's to read.
	TakesOperands bool

	Package      string   // the name of a Node package
	Dependencies []string // whose programs its runners start by name too
}

// Include is another file or folder of tasks, from the folder of the one that names it.
type Include struct {
	Path   string
	Prefix string // that its names get
}

// Parse reads the text of one of the runner's files.
func (r Runner) Parse(text string) *File {
	f := &File{Bodies: map[string]string{}}
	text = strings.ReplaceAll(strings.ReplaceAll(text[source.Start(text):], "\r\n", "\n"), "\r", "\n")
	switch r {
	case Node:
		f.readPackage(text)
	case Make:
		f.readMakefile(text)
	case Just:
		f.readJustfile(text)
	case Task:
		f.readTaskfile(text)
	case Mise:
		f.readMise(text)
	}
	return f
}

// Defines reports whether the file itself has a task of that name.
func (f *File) Defines(name string) bool {
	if _, ok := f.Bodies[name]; ok {
		return true
	}
	for pattern := range f.Bodies {
		prefix, suffix, isPattern := strings.Cut(pattern, "*")
		suffix = suffix[strings.LastIndex(suffix, "*")+1:]
		if isPattern && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}

// Names returns the file's own names that are no patterns, sorted.
func (f *File) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.Bodies)), func(name string) bool {
		return strings.Contains(name, "*")
	})
}

// include adds one, unless only running the file would tell its path.
func (f *File) include(name, prefix string) {
	if name == "" || strings.ContainsAny(name, "${:~") || path.IsAbs(name) {
		f.Bodies[prefix+"*"] = ""
	} else {
		f.Includes = append(f.Includes, Include{name, prefix})
	}
}
