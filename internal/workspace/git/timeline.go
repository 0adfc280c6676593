package git

import (
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sourcegraph/conc"
	"github.com/sourcegraph/conc/iter"
)

// MaxCommits is how many commits of a history are read.
const MaxCommits = 20_000

// Step is a place in a timeline. The steps count back in time.
type Step int

// Uncommitted is the step from the last commit to the files under check.
const Uncommitted Step = 0

// Edit is what one step did to one file. Before and After name its objects, and are "" where there was no file.
type Edit struct {
	Step          Step
	Before, After string
}

// Timeline is every change to every file, in the order of the commits' dates. A merge changes nothing itself: the
// commits of its branch do. The zero Timeline knows of no change.
type Timeline struct {
	// IsWhole is set if it goes back to the first commit.
	IsWhole bool

	state   state
	steps   []step
	edits   map[string][]Edit   // by path, the newest first
	paths   []string            // sorted
	removed map[string][]string // the files that are gone, by their last name
}

type step struct {
	sha   string // "" for Uncommitted
	time  time.Time
	paths []string
}

// state is what a timeline of the index or the work tree begins with.
type state struct{ head, uncommitted string }

func (r *Repo) stateOf(side string) state {
	if head, err := r.Commit("HEAD"); err == nil {
		return state{head.SHA, r.uncommittedDiff(side, rawDiff)}
	}
	return state{}
}

// rawDiff is the form in which git lists changes: with their objects, and without reading any.
var rawDiff = []string{"-z", "--raw", "--no-abbrev", "--no-renames", "--relative"}

// readTimeline reads all at once. Git takes longer to match a few dozen paths than to list every change.
func (r *Repo) readTimeline(side string) *Timeline {
	var now state
	var wait conc.WaitGroup
	wait.Go(func() { now = r.stateOf(side) })
	steps := r.stepsTo(side)
	diffs, err := r.diffsOf(steps[1:])
	wait.Wait()
	if len(diffs) == 0 || err != nil {
		return &Timeline{state: now}
	}
	t := &Timeline{state: now, steps: steps, edits: map[string][]Edit{}, removed: map[string][]string{}}
	at := Uncommitted
	for _, diff := range append([]string{now.uncommitted}, diffs...) {
		at = t.add(diff, at)
	}
	t.paths = slices.Sorted(maps.Keys(t.edits))
	for _, name := range t.paths {
		if _, isRemoved := t.lastRemoval(name); isRemoved {
			t.removed[path.Base(name)] = append(t.removed[path.Base(name)], name)
		}
	}
	first, err := r.Commit(steps[len(steps)-1].sha)
	t.IsWhole = err == nil && len(first.Parents) == 0
	return t
}

// uncommittedDiff compares HEAD with the index or the work tree. A commit has no such step.
func (r *Repo) uncommittedDiff(side string, form []string) string {
	var out string
	switch args := slices.Concat([]string{"diff-index"}, form); side {
	case Staged:
		out, _ = run(r.Root, append(args, "--ita-invisible-in-index", Staged, "HEAD", "--")...)
	case WorkTree:
		out, _ = output(r.unfiltered(append(args, "--ignore-submodules=dirty", "HEAD", "--")...))
	}
	return out // it is empty before the first commit
}

// tipOf returns the last commit of a side.
func tipOf(side string) string {
	if side == Staged || side == WorkTree {
		return "HEAD"
	}
	return side
}

func (r *Repo) stepsTo(side string) []step {
	out, _ := run(r.Root, "rev-list", "--no-merges", "--timestamp", fmt.Sprint("-", MaxCommits), tipOf(side), "--")
	steps := []step{Uncommitted: {}}
	for line := range strings.Lines(out) {
		timestamp, sha, _ := strings.Cut(strings.TrimSpace(line), " ")
		seconds, _ := strconv.ParseInt(timestamp, 10, 64)
		steps = append(steps, step{sha: sha, time: time.Unix(seconds, 0)})
	}
	if len(steps) > 1 {
		steps[Uncommitted].time = steps[1].time // so that no finding depends on the clock
	}
	return steps
}

// diffsOf shares the commits among a few processes, each of which is worth its start.
func (r *Repo) diffsOf(commits []step) ([]string, error) {
	const fewestCommits, mostProcesses = 500, 4
	share := max(fewestCommits, len(commits)/min(runtime.GOMAXPROCS(0), mostProcesses)+1)
	return iter.MapErr(slices.Collect(slices.Chunk(commits, share)), func(part *[]step) (string, error) {
		var names strings.Builder
		for _, s := range *part {
			names.WriteString(s.sha + "\n")
		}
		cmd := command(r.Root, slices.Concat([]string{"diff-tree", "--stdin", "-r", "--root", "--always"}, rawDiff)...)
		cmd.Stdin = strings.NewReader(names.String())
		cmd.Env = append(cmd.Env, "GIT_FLUSH=0")
		return output(cmd)
	})
}

// add reads a diff whose first changes belong to the step at, and returns the step that it ends in.
func (t *Timeline) add(diff string, at Step) Step {
	for diff != "" {
		var header, name string
		if header, diff, _ = strings.Cut(diff, "\x00"); !strings.HasPrefix(header, ":") {
			at++ // it is the name of the next commit
			continue
		}
		name, diff, _ = strings.Cut(diff, "\x00")
		objects := header[len(":100644 100644 ") : len(header)-len(" M")]
		edit := Edit{Step: at, Before: objects[:len(objects)/2], After: objects[len(objects)/2+1:]}
		switch header[len(header)-1] {
		case 'A':
			edit.Before = ""
		case 'D':
			edit.After = ""
		}
		t.edits[name] = append(t.edits[name], edit)
		t.steps[at].paths = append(t.steps[at].paths, name)
	}
	return at
}

// SHA returns the name of a step's commit, or "" if it is not committed.
func (t *Timeline) SHA(s Step) string { return t.steps[s].sha }

// Time returns when a step was committed.
func (t *Timeline) Time(s Step) time.Time { return t.steps[s].time }

// Changed returns the files that a step has changed.
func (t *Timeline) Changed(s Step) []string { return t.steps[s].paths }

// Edits returns those of a file, the newest first.
func (t *Timeline) Edits(name string) []Edit { return t.edits[name] }

// EditAt returns what a step did to a file. If it did nothing, Before and After are the same.
func (t *Timeline) EditAt(name string, s Step) Edit {
	edits := t.edits[name]
	i, isEdited := slices.BinarySearchFunc(edits, s, func(e Edit, s Step) int { return int(e.Step - s) })
	switch {
	case isEdited:
		return edits[i]
	case i < len(edits):
		return Edit{s, edits[i].After, edits[i].After}
	case i > 0:
		return Edit{s, edits[i-1].Before, edits[i-1].Before}
	default:
		return Edit{Step: s}
	}
}

// Paths returns every file that there has ever been, sorted.
func (t *Timeline) Paths() []string { return t.paths }

// Below returns every file that there has ever been below dir.
func (t *Timeline) Below(dir string) []string {
	if dir == "." {
		return t.paths
	}
	first, _ := slices.BinarySearch(t.paths, dir+"/")
	end, _ := slices.BinarySearch(t.paths, dir+"0") // which follows "/"
	return t.paths[first:end]
}

// RemovedNamed returns the files that are gone, and whose last name is base.
func (t *Timeline) RemovedNamed(base string) []string { return t.removed[base] }

// Removal returns the step that removed a file, or the last files of a folder. ok is false if git still has it,
// as in a sparse checkout, or never had it.
func (t *Timeline) Removal(name string) (s Step, ok bool) {
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if edits := t.edits[dir]; edits != nil && edits[0].After != "" {
			return 0, false // the folder is a submodule now
		}
	}
	files := t.Below(name)
	if t.edits[name] != nil {
		files = append([]string{name}, files...)
	}
	s = Step(len(t.steps))
	for _, file := range files {
		last, isRemoved := t.lastRemoval(file)
		if !isRemoved {
			return 0, false
		}
		s = min(s, last)
	}
	return s, len(files) > 0
}

// lastRemoval passes over later edits, which a branch may have made before it took the removal in.
func (t *Timeline) lastRemoval(file string) (Step, bool) {
	for _, edit := range t.edits[file] {
		if edit.After == "" || edit.Before == "" {
			return edit.Step, edit.After == ""
		}
	}
	return 0, false
}
