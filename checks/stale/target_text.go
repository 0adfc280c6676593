package stale

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

var (
	// A name follows these, in a tool's call.
	agentCalls = phrase.NewGroup("subagent_type", "@agent-")
	skillCalls = phrase.NewGroup("Skill(", "skill: ", "skill=")
	// A name in backticks stands before these.
	agentNouns = phrase.NewGroup("` agent", "` subagent", "` sub-agent", " エージェント", "`エージェント")
	skillNouns = phrase.NewGroup("` skill", " スキル", "`スキル")
	slashes    = phrase.NewGroup("`/", "\n/", "Run /", "run /", "Use /", "use /", "。/", "、/", "は /", "に /")

	argument = words.Pattern("^(?:[\"'`]?[:=] ?|skill[:=] ?)?[\"'`]?([\\w:-]+)")
	lastName = words.Pattern(`[\w:-]*$`)
	slashed  = words.Pattern("^([\\w:-]+)(?:[` \r\n]|$)")
)

func usesInText(p *check.Pass) []use {
	var uses []use
	for _, hit := range p.Hits(agentCalls) {
		uses = appendArgument(uses, p, hit, host.Agent)
	}
	for _, hit := range p.Hits(skillCalls) {
		uses = appendArgument(uses, p, hit, host.Skill)
	}
	for _, hit := range p.Hits(agentNouns) {
		uses = appendQuoted(uses, p, hit.Start, host.Agent)
	}
	for _, hit := range p.Hits(skillNouns) {
		uses = appendQuoted(uses, p, hit.Start, host.Skill)
	}
	for _, hit := range p.Hits(slashes) {
		uses = appendSlashed(uses, p, hit)
	}
	uses = append(uses, qualifiedUses(p)...)
	// The fields are read by their roles, and a description tells of use only by example.
	uses = slices.DeleteFunc(uses, func(u use) bool { return u.span.Start < p.Markdown().Body })
	slices.SortStableFunc(uses, func(a, b use) int { return a.span.Start - b.span.Start })
	return slices.CompactFunc(uses, func(a, b use) bool { return a.span == b.span })
}

func appendArgument(uses []use, p *check.Pass, hit source.Span, kind host.Kind) []use {
	before, after := p.LineAround(hit)
	m := argument().FindStringSubmatchIndex(after)
	if isComment := words.HasPrefix(strings.TrimSpace(before), "//", "# "); isComment {
		return uses
	}
	if m == nil || words.HasPrefix(after[m[1]:], "{", "$", "<", "[", "*", ".", " skill") {
		return uses
	}
	span := source.Span{Start: m[2], End: m[3]}.Shift(hit.End)
	// Without quotes, it may be a variable of the code around it.
	isLiteral := words.HasSuffix(after[:m[2]], `"`, "'", "`") || strings.Contains(span.Of(p.Text), "-")
	return append(uses, use{span: span, name: span.Of(p.Text), kinds: kind, isCall: isLiteral})
}

func appendQuoted(uses []use, p *check.Pass, end int, kind host.Kind) []use {
	before, _ := p.LineAround(source.At(end, 0))
	end -= len(before) - len(strings.TrimSuffix(before, "`"))
	name := lastName().FindString(strings.TrimSuffix(before, "`"))
	return append(uses, use{span: source.At(end-len(name), len(name)), name: name, kinds: kind})
}

var callsOn = words.Pattern("(?i)(?:^\\W*|\\b(?:run|use|invoke|call|type|via|with|then|command|skill)\\w*:? \\**)`?$")

var (
	namesRoute     = words.Pattern("(?i)^`? ?(?:(?:page|route|endpoint|screen|path|folder|directory)s?\\b|画面|ページ|ルート)")
	runsInJapanese = words.Pattern("^`? ?(?:を実行|を使|コマンド|スキル)")
)

// appendSlashed leaves out what may as well be a route or a folder: one plain word that nothing is said to do.
func appendSlashed(uses []use, p *check.Pass, hit source.Span) []use {
	before, after := p.LineAround(source.At(hit.End-1, 1))
	m := slashed().FindStringSubmatch(after)
	if m == nil || namesRoute().MatchString(after[len(m[1]):]) {
		return uses
	}
	if isOneWord := !strings.ContainsAny(m[1], "-_:"); isOneWord && !callsOn().MatchString(before) &&
		!runsInJapanese().MatchString(after[len(m[1]):]) {
		return uses
	}
	return append(uses, use{span: source.At(hit.End, len(m[1])), name: m[1], kinds: host.Command})
}

var (
	callsBefore = words.Pattern("(?i)\\b(?:run|invok|launch|spawn|dispatch|delegat|skill|" +
		"(?:sub)?agent|command)\\w*\\b[^.,`]{0,24}$")
	callsAfter = words.Pattern(`(?i)^[* ]*(?:(?:skill|(?:sub)?agent|command)\b|スキル|エージェント|コマンド|を)`)
)

// qualifiedUses returns the names in backticks that begin with that of the file's own plugin.
func qualifiedUses(p *check.Pass) (uses []use) {
	if p.Origin != host.Packaged || p.Targets().PluginName() == "" {
		return nil
	}
	for _, at := range words.Offsets(p.Text, "`"+p.Targets().PluginName()+":") {
		before, after := p.LineAround(source.At(at, 1))
		name, after, _ := strings.Cut(after, "`")
		if isServersTool := strings.Contains(name, "_"); isServersTool {
			continue
		}
		isCalled := callsBefore().MatchString(before) || callsAfter().MatchString(after)
		uses = append(uses, use{span: source.At(at+1, len(name)), name: name, kinds: host.Skill, isOnlyNamed: !isCalled})
	}
	return uses
}
