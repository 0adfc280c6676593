package files

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
)

// FileSize finds a file that is longer than a host reads.
var FileSize = check.New(check.Check{
	Name:     "file-size",
	Title:    msg.F("File is too long"),
	Kinds:    host.Skill | host.Agent | host.Command | host.Instructions,
	Severity: finding.Low,
	Needs:    check.Needs{check.Front, check.AlwaysOnRules, check.Paths},
	Run:      fileSize,
})

func fileSize(p *check.Pass) {
	f := check.Fault{WholeFile: true}
	if isCut(p, &f) || isLongBody(p, &f) || isLongSkill(p, &f) {
		f.Fix = check.Advise(msg.F("Move what is seldom needed to a file that this one links to"))
		p.Report(f)
	}
}

func isCut(p *check.Pass, f *check.Fault) bool {
	for h := range p.Hosts.Profiles() {
		limit := h.Limits.AlwaysOnBytes
		if !p.AlwaysOn || limit == 0 || isSkillsPage(p) {
			continue
		}
		f.Message = msg.F("The file has %d bytes, and is cut after %d.", len(p.Text), limit)
		// Where the files above pass the limit alone, they have the finding, unless this one does too.
		switch above := p.AlwaysOnRules().BytesAbove(h.Host); {
		case above == 0 || isShipped(p):
		case above < limit:
			limit -= above
			f.Message = msg.F("The files above this one take %d bytes, so it is cut after %d.", above, limit)
		default:
			f.Message = msg.F("The file has %d bytes, and the files above it take all of the %d that are read.",
				len(p.Text), limit)
		}
		if len(p.Text) > limit {
			f.Effects = host.Misread.On(h.Host)
			f.Related = []check.Related{{Span: source.Line(p.Text, limit), Message: msg.F("Nothing is read from here on.")}}
			return true
		}
	}
	return false
}

// isSkillsPage reports whether the file is the long form of a skill in the same folder, which reads it on demand.
func isSkillsPage(p *check.Pass) bool {
	inPlugin := path.Join(p.Scope, "skills", path.Base(p.Scope), "SKILL.md")
	hasSkill := p.Paths().Has(path.Join(p.Scope, "SKILL.md")) || p.Paths().Has(inPlugin)
	return p.Scope != "." && hasSkill
}

// isShipped reports whether the file is part of a package that is copied out of the project.
func isShipped(p *check.Pass) bool {
	return p.Scope != "." && p.Paths().Has(path.Join(p.Scope, "plugin.json"))
}

func isLongBody(p *check.Pass, f *check.Fault) bool {
	body, reader := p.Text[p.Front().Body:], (p.Dialect & p.Hosts).Profile()
	limit := reader.Limits.Characters(p.Kind)
	if p.AlwaysOn || limit == 0 || len(body) <= limit {
		return false
	}
	length := utf8.RuneCountInString(body) - strings.Count(body, "\r\n")
	f.Message = msg.F("The body has %d characters, and %s documents a limit of %d.", length, reader.Title, limit)
	return length > limit
}

func isLongSkill(p *check.Pass, f *check.Fault) bool {
	if p.Kind != host.Skill || !p.Strict() {
		return false
	}
	lines := strings.Count(strings.TrimRight(p.Text, "\r\n"), "\n") + 1
	f.Message = msg.F("The file has %d lines, and the Agent Skills specification advises at most %d.",
		lines, host.SkillAdviceLines)
	return lines > host.SkillAdviceLines
}
