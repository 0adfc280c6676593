package scope

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/rule"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// MissingTrigger finds a description that does not say when to use the skill or agent.
var MissingTrigger = check.New(check.Check{
	Name:     "missing-trigger",
	Title:    msg.F("Description has no trigger"),
	Kinds:    host.Skill | host.Agent,
	Severity: finding.Low,
	Strict:   true,
	Concern: &check.Concern{
		Guidance: msg.F("The model picks a skill or an agent by its description, so that should say when to use it."),
		Doubt:    msg.F("What it does may make plain when to use it, or other files may call it by name."),
	},
	Needs: check.Needs{check.Fields},
	Run:   missingTrigger,
})

var triggerWords = words.NewSet(`when whenever use used useful trigger triggers triggered triggering invoke invoked
	proactively activate activates activated if after before during asks asked requests mentions ideal called spawned
	wants auto-triggers déclenche required delegate dispatch dispatched orchestrator keywords quand lorsque wenn cuando`)

// triggerInAsia leaves out the 時 of 時間 and the 使用 of 「Xを使用して」, which say nothing of when.
var triggerInAsia = words.Pattern(`場合|とき|[^実国]際[にはの、]|時(?:[にはの、。]|$)|たら|[前後]に|トリガー|キーワード|発動|起動|呼び出|呼ば|` +
	`依頼|求められ|言われ|[にで](?:自動で?)?(?:使用|利用|使[ういっ]|適用)|使用(?:する|します|してください|場面|条件)|用途|向け|専用|オーケストレータ|` +
	`时|触发|觸發|」「|用于|适用|として使|때|사용| 시[ ,]`)

func missingTrigger(p *check.Pass) {
	fields := p.Fields()
	description := fields.Get("description")
	pickers := host.Where(func(h *host.Profile) bool { return h.ModelPicksAgents })
	isMenuItem := p.Kind == host.Agent && !p.Home.Has(pickers)
	isPersonsChoice := isMenuItem || fields.Get("disable-model-invocation").IsTrue()
	isLoadedNowhere := p.Requires == host.IfAgent
	if isLoadedNowhere || description.Str() == "" || fields.Get("when_to_use") != nil || isPersonsChoice {
		return
	}
	quotesUser := words.ContainsAny(description.Text, ` "`, " '", "“")
	namesCase := strings.Contains(". "+description.Text, ". For ")
	if quotesUser || namesCase || triggerWords.HasAny(words.Split(description.Text)) ||
		hasTriggerInAsia(description.Text) {
		return
	}
	sentence := triggerFor(strings.TrimSpace(description.Text), p.Stem())
	var edits []source.Edit
	isOneLine := !strings.Contains(strings.TrimSpace(description.Text), "\n")
	if p.IsMarkdown() && isOneLine && !strings.Contains(sentence, blank) {
		longer := strconv.Quote(followedBy(strings.TrimSpace(description.Text), sentence))
		edits = frontmatter.SetValue(p.Text, fields.Field("description"), longer)
	}
	p.Report(check.Fault{
		Span: description.Span, Message: msg.F("The description says what this does, but not when to use it."),
		Fix: check.Draft(msg.F("Add a sentence such as %q", sentence), edits),
	})
}

func hasTriggerInAsia(text string) bool {
	const firstAsian = 0x3000
	return strings.ContainsFunc(text, func(c rune) bool { return c >= firstAsian }) && triggerInAsia().MatchString(text)
}

// blank stands in a sentence for what only the author knows.
const blank = "〜"

// triggerFor makes a trigger of the description's first words if they are an act, and else of the name.
func triggerFor(description, name string) string {
	if first, _, _ := strings.Cut(description, "。"); words.IsCJK(words.Last(first)) {
		if !words.HasHiragana(description) {
			return "Use when " + blank
		}
		for _, ending := range []string{"する", "します"} {
			if act, isAct := strings.CutSuffix(first, ending); isAct {
				return "「" + act + "して」と依頼されたときに使用する。"
			}
		}
		return "「" + blank + "して」と依頼されたときに使用する。"
	}
	first, rest, _ := strings.Cut(description, " ")
	if verb := rule.VerbOf(rule.Singular(strings.ToLower(first))); verb != "" {
		return "Use when the user asks to " + verb + " " + strings.TrimSpace(rest[:strings.IndexAny(rest+".", ".,:;(")]) + "."
	}
	return "Use when the user asks about " + strings.ReplaceAll(cmp.Or(name, "this"), "-", " ") + "."
}

func followedBy(text, sentence string) string {
	if words.IsCJK(words.First(sentence)) {
		return strings.TrimSuffix(text, "。") + "。" + sentence
	}
	return strings.TrimSuffix(text, ".") + ". " + sentence
}
