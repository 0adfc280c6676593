package stale

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/parse/shell"
	"github.com/skillvet/skillvet/internal/parse/tasks"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// taskUse is a command that runs one task.
type taskUse struct {
	*check.Pass
	mention.Command
	tasks.Invocation
	name shell.Word
}

func staleTasks(p *check.Pass, c mention.Command, in tasks.Invocation) {
	for _, name := range in.Names {
		if listsAnother := name.Text == c.Words[0].Text; listsAnother {
			return // as in "make test / make lint"
		}
		use := &taskUse{p, c, in, name}
		switch set, isNamed := use.taskSet(); {
		case set == nil:
		case !use.mayRun(set):
			use.judge(set, isNamed)
			return // the words after it may be prose
		case set.Main().TakesOperands:
			return
		}
	}
}

// taskSet returns the tasks that the command chooses from, or nil. isNamed says that the command itself tells which.
func (u *taskUse) taskSet() (set *project.TaskSet, isNamed bool) {
	if u.Package != "" {
		return u.workspace(), true
	}
	folder := path.Join(u.Command.Folder, u.Invocation.Folder)
	if folder == "" {
		if set := u.Tasks().Nearest(u.Runner, u.Scope); set != nil {
			return set, false
		}
		return u.History().RemovedTaskSet(u.Runner, u.Scope), false
	}
	for _, base := range readersFolders(u.Pass) {
		if dir := path.Join(base, folder); !strings.HasPrefix(dir, "..") && u.Paths().IsFolder(dir) {
			return u.Tasks().Nearest(u.Runner, dir), true
		}
	}
	return nil, false
}

// workspace returns the one package that has the selected name or folder, or nil.
func (u *taskUse) workspace() *project.TaskSet {
	found := slices.DeleteFunc(u.Tasks().All(tasks.Node), func(set *project.TaskSet) bool {
		name := set.Main().Package
		return name != u.Package && path.Base(name) != u.Package && set.Folder != path.Clean(u.Package)
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

func (u *taskUse) mayRun(set *project.TaskSet) bool {
	name := u.name.Text
	isFile := u.Runner != tasks.Just && u.Paths().Has(path.Join(set.Folder, name))
	runsFiles := u.Runner == tasks.Make || u.MayBeOther
	if buildsOrRunsIt := isFile && runsFiles; buildsOrRunsIt || set.Defines(name) {
		return true
	}
	// A program is most often named like its package, or like a word of that: @playwright/test has playwright.
	isDependency := func(dependency string) bool {
		return !commonScripts[name] && words.Index(dependency, name) >= 0
	}
	return u.MayBeOther && slices.ContainsFunc(set.Main().Dependencies, isDependency)
}

var commonScripts = words.NewSet("test build dev start lint format check types")

func (u *taskUse) judge(set *project.TaskSet, isNamed bool) {
	name, span := u.name.Text, u.Place(u.name)
	others := slices.DeleteFunc(u.Tasks().All(u.Runner), func(other *project.TaskSet) bool { return !other.Defines(name) })
	if u.mayMeanOneOf(others, isNamed) {
		return
	}
	fault := check.Fault{Span: span, Subject: name}
	stance := stanceOfCommand(u.Pass, u.Command)
	near := append(words.MostAlike(name, set.Names()), "")[0]
	if lost, ok := u.lostFrom(set); ok {
		needed := project.SoonAfter
		if mayBeElsewhere := len(others) > 0 && !isNamed; mayBeElsewhere || u.MayBeOther {
			needed = project.WithRemoval
		} else if u.Kind == host.Instructions {
			needed = project.LongAfter
		}
		if !isStaleCommand(stance, witnessOf(u.Pass, u.Command, u.name, lost.Step), needed) {
			return
		}
		fault.Message = msg.F("The %s %q was removed from %s in %s.",
			u.Runner.Noun(), name, lost.Path, u.History().Commit(lost.Step))
		near = cmp.Or(lost.Successor, near)
	} else {
		isBesideFile := isNamed || set.Folder == u.Scope
		if stance != 0 || len(others) > 0 || !isBesideFile || !u.isCertainlyOf(set) {
			return
		}
		fault.Message = msg.F("%s has no %s named %q.", set.Main().Path, u.Runner.Noun(), name)
	}
	if fault.Fix = useInstead(u.Pass, span, near); near == "" && len(others) > 0 {
		fault.Fix = check.Advise(msg.F("Say that it is run in %s", others[0].Folder))
	}
	u.Report(fault)
}

func (u *taskUse) lostFrom(set *project.TaskSet) (project.LostTask, bool) {
	sets := []*project.TaskSet{set}
	if u.InAny {
		sets = u.Tasks().All(u.Runner)
	}
	for _, set := range sets {
		if lost, ok := u.History().LostTask(set, u.name.Text); ok {
			return lost, true
		}
	}
	return project.LostTask{}, false
}

// mayMeanOneOf reports whether the reader would run the command where one of others is.
func (u *taskUse) mayMeanOneOf(others []*project.TaskSet, isNamed bool) bool {
	return slices.ContainsFunc(others, func(other *project.TaskSet) bool {
		isAbove := host.IsBelow(other.Folder, u.Scope) && u.Package == ""
		isLedThere := !isNamed && u.isLedTo(other.Folder)
		return u.InAny || isAbove || isLedThere
	})
}

// isLedTo reports whether the text names a folder in the section of the command.
func (u *taskUse) isLedTo(dir string) bool {
	start := 0
	if u.Block.Section != nil {
		start = u.Block.Section.Start
	}
	return namesFolder(u.Text[start:u.Block.End], strings.TrimPrefix(dir, u.Scope+"/"))
}

// isCertainlyOf reports whether a task that git has no record of can only have been meant as one of the set.
// A skill may be written for any project, and a word in a block of plain text may be prose.
func (u *taskUse) isCertainlyOf(set *project.TaskSet) bool {
	isInPlainBlock := u.Block.Kind == markdown.Code && !mention.IsShell(u.Block)
	mayBeProse := isInPlainBlock && u.Runner != tasks.Node
	mayBeProgram := u.MayBeOther && !strings.Contains(u.name.Text, ":")
	isMadeUp := mention.IsPlaceholder(u.name.Text)
	return u.Kind == host.Instructions && !set.IsOpen() && !mayBeProse && !mayBeProgram && !isMadeUp
}
