package commands

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/autorun"
)

var (
	homes = phrase.NewGroup("/home/", "/Users/")
	// entersFolder matches the start of a command that works in the folder that follows.
	entersFolder = words.Pattern("(?:^|[`;&(]|\\$ )\\s*(?:cd|pushd|git -C) +[\"']?$")
	restOfPath   = words.Pattern(`^[\pL\d_./@+-]*[\pL\d_]`)
	// sampleUsers are the people of examples, and the accounts of servers.
	sampleUsers = words.NewSet("alice bob carol jane john joe jdoe johndoe janedoe dev developer admin deploy pi")
	// talksOfPaths matches a line that shows a path as an example, or warns of it.
	talksOfPaths = words.Pattern(`(?i)\b(?:e\.g|example|bad|wrong|never|not|don't|avoid|` +
		`instead|like|absolute|ssh|if)\b|❌|✗`)
)

// homesInBody returns the home folders that the text sends an agent to. Most paths in a body are examples, so
// one counts only if a command enters it, or if it leads to a file of this project.
func homesInBody(p *check.Pass) []check.Fault {
	if !p.IsMarkdown() {
		return nil
	}
	var faults []check.Fault
	for _, hit := range p.Hits(homes) {
		before, after := p.LineAround(hit)
		h, ok := findHome(hit.Of(p.Text)+after, false)
		startsPath := words.HasSuffix(" "+before, " ", "\t", "`", `"`, "'", "(", "=")
		if !ok || !startsPath || !strings.HasPrefix(p.Text[hit.Start:], h.folder) || sampleUsers[strings.ToLower(h.user)] {
			continue
		}
		span := source.At(hit.Start, len(h.folder))
		b := p.Markdown().At(hit.Start)
		if b == nil || talksOfPaths().MatchString(before) || isInCommand(p, span) || isSampleCommand(b, after) {
			continue
		}
		// A collection of loose skills is most often one person's own.
		isShared := p.Origin != host.Portable || p.Strict()
		isEntered := isShared && entersFolder().MatchString(before)
		if isEntered || leadsIntoProject(p, restOfPath().FindString(p.Text[span.End:])) {
			f := h.fault(span)
			f.Fix = check.Advise(msg.F("Give the path from the project's root"))
			faults = append(faults, f)
		}
	}
	return faults
}

var samplePath = words.Pattern(`^\S*/(?:some|my|your|example)[-_]?(?:repo|project|app)|^\S*/(?:repo|project)\b`)

// isSampleCommand reports whether a block shows how commands should or should not look, or runs them elsewhere.
func isSampleCommand(b *markdown.Block, rest string) bool {
	isJudged := b.Lead != nil && words.ContainsAny(b.Lead.Title(), "✅", "❌", "correct", "wrong", "example")
	return isJudged || words.ContainsAny(b.Of(b.File()), "✅", "❌", "ssh ") || samplePath().MatchString(rest)
}

// isInCommand reports whether span lies in a command that the host runs, which has its own finding.
func isInCommand(p *check.Pass, span source.Span) bool {
	runsIt := func(c *autorun.Command) bool { return !c.IsShown && c.Span().Covers(span) }
	return slices.ContainsFunc(check.Commands(p), runsIt)
}

// leadsIntoProject reports whether a path below a home folder ends in one of this project's, of two parts or more.
func leadsIntoProject(p *check.Pass, below string) bool {
	parts := strings.Split(strings.TrimPrefix(below, "/"), "/")
	// The first part is the checkout or a folder above it. A dot there begins the person's own settings.
	if strings.HasPrefix(parts[0], ".") || p.Origin.IsForAnyProject() {
		return false
	}
	for i := 1; i < len(parts)-1; i++ {
		if p.Paths().Has(path.Join(p.Scope, path.Join(parts[i:]...))) {
			return true
		}
	}
	return false
}
