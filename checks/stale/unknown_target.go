package stale

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// Target finds a skill, an agent, a slash command or a server that is named for use, and is not there.
var Target = check.New(check.Check{
	Name:     "unknown-target",
	Title:    msg.F("Named thing is not there"),
	Kinds:    host.Markdown | host.Settings | host.Hooks,
	Severity: finding.Medium,
	Needs: check.Needs{
		check.Hits, check.Markdown, check.Reading, check.Paths, check.Targets, check.Manifests, check.History,
	},
	Run: unknownTarget,
})

func unknownTarget(p *check.Pass) {
	// A portable file's companions cannot be known.
	if p.Origin.IsForAnyProject() || isRecord(p) {
		return
	}
	unknownServers(p)
	uses := usesInRules(p)
	if p.IsMarkdown() {
		uses = append(uses, usesInText(p)...)
	}
	reported, installs := words.Set{}, sync.OnceValue(func() installed { return findInstalled(p) })
	for _, u := range uses {
		if !u.mayExist(p) && !installs().mayBring(p, u) && u.judge(p, reported[u.name]) {
			reported[u.name] = true
		}
	}
}

// use is a place that names a skill, an agent or a command.
type use struct {
	span  source.Span // of the name
	name  string      // with the prefix of its plugin or its folder, if it has one
	kinds host.Kind
	// isCall is set where a tool is given the name, which no prose does by chance.
	isCall bool
	// isOnlyNamed is set where no word says what the name is. A plugin's prefix also marks its labels and comments.
	isOnlyNamed bool
}

func (u use) bareName() string { return u.name[strings.LastIndexByte(u.name, ':')+1:] }

func (u use) noun() msg.Text {
	if u.kinds.Is(host.Command) {
		return host.Command.Noun()
	}
	return u.kinds.Noun()
}

var (
	targetName = words.Pattern(`^[a-z][a-z0-9_-]*[a-z0-9](?::[a-z0-9][a-z0-9_-]*)*$`)
	// madeUpName matches the names that documentation gives in place of real ones.
	madeUpName = words.Pattern(`(?:^|[-_:])(?:name|type|example|custom|other|x)(?:$|[-_:])|` +
		`^(?:agent|skill|command)s?(?:-\w)?$`)
)

func (u use) mayExist(p *check.Pass) bool {
	if !targetName().MatchString(u.name) || mention.IsPlaceholder(u.name) || madeUpName().MatchString(u.name) {
		return true
	}
	if host.IsBuiltInAgent(u.name) || host.IsBuiltInCommand(u.name) {
		return true
	}
	// A model finds the skill git-commit when it is told of git:commit.
	_, withoutPlugin, _ := strings.Cut(u.name, ":")
	spellings := slices.Compact([]string{
		u.bareName(), cmp.Or(withoutPlugin, u.name), u.name, strings.ReplaceAll(u.name, ":", "-"),
	})
	return slices.ContainsFunc(spellings, p.Targets().Has)
}

// judge reports the use if its target is gone or was never shipped. The second is said once for each name.
func (u use) judge(p *check.Pass, isReported bool) bool {
	var stance mention.Stance
	if p.IsMarkdown() && u.span.Start >= p.Markdown().Body {
		stance = mention.StanceAt(p.Markdown(), u.span) &^ (mention.Made | mention.Built | mention.Unmarked)
	}
	if before, _ := p.LineAround(u.span); showsRule().MatchString(before) {
		return false
	}
	if u.isCall {
		stance &^= mention.Unread
	}
	bare := source.Span{Start: u.span.End - len(u.bareName()), End: u.span.End}
	fault := check.Fault{Span: u.span, Subject: u.name, Fix: useInstead(p, bare, "")}
	prefix, _, isQualified := strings.Cut(u.name, ":")
	isOwn := isQualified && prefix == p.Targets().PluginName()
	removal, isGone := p.History().LostTarget(u.kinds|u.alsoCalls(), u.bareName())
	isOfAnotherPlugin := isQualified && !isOwn && !strings.Contains(removal.Path, prefix+"/")
	// A plugin's files call another plugin's agents with its prefix, and a page may explain calls in general.
	isPluginsOrder := p.Origin == host.Packaged && p.Kind != host.Reference
	dispatches := isPluginsOrder && u.isCall && !isQualified && u.kinds == host.Agent
	switch {
	case isGone && p.Paths().IsIgnored(removal.Path):
		return false // it was taken out of git, and its users may still have it
	case isGone && !isOfAnotherPlugin:
		if !u.isStale(p, stance, removal) {
			return false
		}
		fault.Message = msg.F("The %s %q was removed in %s.", u.noun(), u.name, p.History().Commit(removal.Step))
		fault.Fix = useInstead(p, bare, p.History().SuccessorOf(removal))
	case isReported, stance != 0, mention.TeachesAuthoring(p.Path), p.Kind == host.Reference && !p.Strict():
		return false
	case isOwn && !u.isOnlyNamed && u.isOrdered(p), dispatches:
		fault.Message = msg.F("The plugin has no %s named %q.", u.noun(), u.bareName())
	default:
		return false // it may be a person's own, or come with another plugin
	}
	p.Report(fault)
	return true
}

// isOrdered reports whether the name is there to be called, and not only to say who calls this file.
func (u use) isOrdered(p *check.Pass) bool {
	return u.isCall || u.kinds == host.Command || p.Kind != host.Agent
}

// isStale reports whether the use means what was removed. Unlike a file, a skill or an agent may live on elsewhere,
// among a person's own or in another plugin.
func (u use) isStale(p *check.Pass, stance mention.Stance, removal project.Removal) bool {
	line := source.Line(p.Text, u.span.Start).Of(p.Text)
	witness, needed := p.History().Witness(u.name, line, removal.Step), project.WithRemoval
	isRenamed := p.History().SuccessorOf(removal) != ""
	if !isRenamed && !p.Strict() && p.History().MayHaveMovedOut(removal.Step) {
		return false
	}
	// A name that prose takes up after the removal is most often of something that people have installed.
	if isDistinct := strings.ContainsAny(u.name, "-_:"); isDistinct && u.isCall {
		needed = project.SoonAfter
	}
	return isStaleCommand(stance, witness, needed)
}

// showsRule matches what leads to a name that only shows how names are formed.
var showsRule = words.Pattern("` (?:becomes|maps to|→|->) `/?$")

// alsoCalls returns the other kinds that answer to the use. Skills and commands are called alike.
func (u use) alsoCalls() host.Kind {
	if u.kinds == host.Agent {
		return 0
	}
	return host.Skill | host.Command | host.Prompt
}

var kindsOfTargets = map[host.TargetKind]host.Kind{host.SkillTarget: host.Skill, host.AgentTarget: host.Agent}

func usesInRules(p *check.Pass) []use {
	var uses []use
	for e := range p.Reading().Own(host.AllowRules, host.LimitRules, host.ToolList, host.DeniedToolList) {
		read := e.Host.Profile().Approvals.TargetOf
		if read == nil {
			continue
		}
		for _, entry := range e.Value.Entries(p.Text) {
			target := read(entry.Text)
			if at := strings.Index(entry.Text, "("+target.Pattern); kindsOfTargets[target.Kind] != 0 && entry.Exact && at >= 0 {
				span := source.At(entry.Span.Start+at+1, len(target.Pattern))
				uses = append(uses, use{span: span, name: target.Pattern, kinds: kindsOfTargets[target.Kind], isCall: true})
			}
		}
	}
	return uses
}
