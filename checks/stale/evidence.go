package stale

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// isStale weighs how a text speaks of something that was removed against when it came to speak of it.
// needed is the least witness that shows that this thing is meant.
func isStale(stance mention.Stance, witness, needed project.Witness) bool {
	if witness == project.SameLine {
		stance &^= mention.Gone // it was written when there was no end to tell of
	}

	return stance == 0 && witness >= needed
}

// isRecord reports whether a file tells how things were, or holds text to be copied elsewhere.
func isRecord(p *check.Pass) bool {
	if strings.HasPrefix(strings.ToLower(path.Base(p.Path)), "changelog") && p.ImportDepth > 0 {
		return true
	}
	if p.Kind != host.Reference {
		return false
	}
	name := strings.ToLower(host.Below(p.Bundle, p.Path))
	isSample := words.ContainsAny(name, "template", "example", "sample", "assets/", "evals/", "how_to_use")
	return isSample || words.ContainsAny(name, "changelog", "history") || path.Base(name) == "sources.md"
}

// readersFolders returns those that a reader would count a path from: the file's own, and each above it.
// The folder that the file describes comes first.
func readersFolders(p *check.Pass) []string {
	bases := []string{p.Scope}
	for dir := path.Dir(p.Path); ; dir = path.Dir(dir) {
		if dir != p.Scope {
			bases = append(bases, dir)
		}
		if dir == "." {
			return bases
		}
	}
}

// namesFolder reports whether the text names the folder dir itself, and not only things in it.
func namesFolder(text, dir string) bool {
	for rest := text; ; {
		before, after, ok := strings.Cut(rest, dir)
		if !ok {
			return false
		}
		// One name alone is a word too, unless it is marked as a folder's.
		isMarked := strings.Contains(dir, "/") || strings.HasPrefix(after, "/") || words.HasSuffix(before, "`", "cd ")
		next := strings.TrimPrefix(after, "/")
		goesOn := next != "" && words.IsByte(next[0])
		goesOn = goesOn || strings.HasPrefix(next, "-")
		isInside := before != "" && words.IsByte(before[len(before)-1])
		if isMarked && !goesOn && !isInside {
			return true
		}
		rest = after
	}
}
