package project

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/tasks"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// TaskIndex knows the scripts, targets and recipes that the project defines.
var TaskIndex = &Index{Name: "tasks", ofAnyFile: true, facts: taskFacts}

func taskFacts(_ *Project, v version) map[string]string {
	runner := tasks.RunnerOf(v.file.Path)
	if runner == 0 {
		return nil
	}
	file := runner.Parse(v.text)
	return map[string]string{"": fmt.Sprint(slices.Sorted(maps.Keys(file.Bodies)), file.Includes, file.Package)}
}

// Tasks answers questions about the project's scripts, targets and recipes.
type Tasks View

// Tasks returns the view's index of tasks.
func (v *View) Tasks() *Tasks { return (*Tasks)(v) }

// TaskSet is the tasks that a runner has in one folder.
type TaskSet struct {
	Runner tasks.Runner
	Folder string
	Parts  []TaskPart // the runner's own file, and then all that it includes
	// ScriptFolders are those in which each script is a task.
	ScriptFolders []string
}

// TaskPart is one file of a set.
type TaskPart struct {
	*tasks.File
	Path, Prefix string
}

// Main returns the file that the runner finds by itself.
func (s *TaskSet) Main() TaskPart { return s.Parts[0] }

// Defines reports whether the set has a task of that name.
func (s *TaskSet) Defines(name string) bool {
	return slices.ContainsFunc(s.Parts, func(part TaskPart) bool {
		rest, ok := strings.CutPrefix(name, part.Prefix)
		return ok && part.Defines(rest)
	})
}

// IsOpen reports whether the set may have more tasks than can be told.
func (s *TaskSet) IsOpen() bool {
	return slices.ContainsFunc(s.Parts, func(part TaskPart) bool { return part.IsOpen })
}

// Names returns the name of each task.
func (s *TaskSet) Names() []string {
	var names []string
	for _, part := range s.Parts {
		for _, name := range part.Names() {
			names = append(names, part.Prefix+name)
		}
	}
	return names
}

type taskSetKey struct {
	runner tasks.Runner
	dir    string
}

// In returns the runner's tasks in the folder dir, or nil if it has no file there.
func (x *Tasks) In(runner tasks.Runner, dir string) *TaskSet {
	(*View)(x).record(TaskIndex, "")
	return x.project.taskSets.Get(taskSetKey{runner, dir}, func() *TaskSet { return x.project.readTaskSet(runner, dir) })
}

// Nearest returns the runner's tasks in dir or in the nearest folder above it, or nil.
func (x *Tasks) Nearest(runner tasks.Runner, dir string) *TaskSet {
	for ; ; dir = path.Dir(dir) {
		if set := x.In(runner, dir); set != nil || dir == "." {
			return set
		}
	}
}

// All returns the runner's tasks in every folder that has some.
func (x *Tasks) All(runner tasks.Runner) []*TaskSet {
	var sets []*TaskSet
	for _, fileName := range runner.FileNames() {
		for _, name := range x.project.named(".", path.Base(fileName)) {
			dir, isOwn := strings.CutSuffix("/"+name, "/"+fileName)
			if set := x.In(runner, path.Clean("."+dir)); isOwn && set != nil && !slices.Contains(sets, set) {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

func (p *Project) readTaskSet(runner tasks.Runner, dir string) *TaskSet {
	name := p.taskFileIn(runner, dir)
	if name == "" {
		return nil
	}
	set := &TaskSet{Runner: runner, Folder: dir}
	p.addTaskFile(set, name, "")
	if runner == tasks.Mise {
		for _, folder := range tasks.MiseFolders {
			p.addTaskScripts(set, path.Join(dir, folder))
		}
	}
	return set
}

func (p *Project) taskFileIn(runner tasks.Runner, dir string) string {
	for _, fileName := range runner.FileNames() {
		if name := path.Join(dir, fileName); p.Tree.Has(name) {
			return name
		}
	}
	return ""
}

func (p *Project) addTaskFile(set *TaskSet, name, prefix string) {
	const mostFiles = 200 // which also ends a circle of includes
	text, err := p.Tree.Read(name)
	file := set.Runner.Parse(text)
	file.IsOpen = file.IsOpen || err != nil || len(set.Parts) >= mostFiles
	if set.Parts = append(set.Parts, TaskPart{file, name, prefix}); len(set.Parts) > mostFiles {
		return
	}
	base := path.Dir(name)
	if set.Runner == tasks.Make || set.Runner == tasks.Mise {
		base = set.Folder
	}
	for _, included := range file.Includes {
		for _, other := range p.matching(path.Join(base, included.Path)) {
			switch _, kind, _ := p.Tree.Resolve(other); {
			case kind != tree.Folder:
				p.addTaskFile(set, other, prefix+included.Prefix)
			case set.Runner == tasks.Mise:
				p.addTaskScripts(set, other)
			default:
				p.addTaskFile(set, p.taskFileIn(set.Runner, other), prefix+included.Prefix)
			}
		}
	}
}

// matching returns the files that a path stands for, whose last name may have wildcards.
func (p *Project) matching(pattern string) []string {
	if !strings.Contains(pattern, "*") {
		return []string{pattern}
	}
	var found []string
	entries, _ := p.Tree.List(path.Dir(pattern))
	for _, e := range entries {
		if ok, _ := path.Match(path.Base(pattern), e.Name); ok {
			found = append(found, path.Join(path.Dir(pattern), e.Name))
		}
	}
	return found
}

func (p *Project) addTaskScripts(set *TaskSet, dir string) {
	set.ScriptFolders = append(set.ScriptFolders, dir)
	if !p.Tree.Has(dir) {
		return
	}
	for _, name := range p.AllBelow(dir) {
		text, err := p.Tree.Read(name)
		switch {
		case err != nil:
		case path.Ext(name) == ".toml":
			set.Parts = append(set.Parts, TaskPart{File: tasks.Mise.Parse(text), Path: name})
		default:
			set.Parts = append(set.Parts, TaskPart{File: tasks.MiseScript(host.Below(dir, name), text), Path: name})
		}
	}
}
