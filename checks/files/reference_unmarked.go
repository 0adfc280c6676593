package files

import (
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
)

var bundleMarks = phrase.NewGroup("scripts/", "references/", "assets/", "templates/")

// unmarkedPaths checks the bundled paths that stand in a shell's block, or in prose without backticks. Most are
// samples, so history must show that the file was there, or a variable must root the path in the skill.
func (r *references) unmarkedPaths() {
	if !r.hasOwnFiles() {
		return
	}
	done := r.Markdown().Body
	for _, hit := range r.Hits(bundleMarks) {
		before, _ := r.LineAround(hit)
		start := hit.Start - len(before) + strings.LastIndexAny(before, " \t\"'`(=") + 1
		if start < done || strings.Count(before, "`")%2 == 1 || strings.HasSuffix(r.Text[:start], "](") {
			continue
		}
		done = hit.End
		ref, ok := r.bundledPath(start)
		if ok && r.isMissing(ref) && !isPlaceholder(ref.target) && r.isUsedUnmarked(ref) {
			r.report(ref)
		}
	}
}

func (r *references) isUsedUnmarked(ref reference) bool {
	// In a project's own files, stale-path has those that history knows.
	if r.Origin == host.Project && !ref.isRooted {
		return false
	}
	b := r.Markdown().At(ref.span.Start)
	if b == nil {
		return false
	}
	if isRead := b.Kind == markdown.Paragraph || mention.IsShell(b); !isRead {
		return false
	}
	if isRunAtLoad := b.Fence != nil && b.Fence.Lang == "!"; isRunAtLoad {
		return false // commandPaths has it
	}
	if r.wasLeftBehind(ref) {
		return true
	}
	isPlainCall := ref.isRooted && b.Fence != nil && mention.StanceAt(r.Markdown(), ref.span) == 0
	return isPlainCall && !mention.TeachesAuthoring(r.Path) && isRunByLine(r.Text, ref.span)
}

// isRunByLine reports whether the path is the program of its line, or the first operand of a launcher.
func isRunByLine(text string, path source.Span) bool {
	command := strings.TrimSpace(text[source.Line(text, path.Start).Start:path.Start])
	for _, launcher := range launchers {
		command = strings.TrimPrefix(command, launcher)
	}
	return !strings.Contains(command, " ")
}
