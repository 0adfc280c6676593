package rules

import (
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/markdown"
	"github.com/skillvet/skillvet/internal/msg"
	"github.com/skillvet/skillvet/internal/rule"
	"github.com/skillvet/skillvet/internal/words"
	"github.com/skillvet/skillvet/report"
)

// ProhibitionOnly finds a ban that does not say what to do in its place.
var ProhibitionOnly = check.New(check.Check{
	Name:      "prohibition-only",
	Title:     msg.F("Ban gives no alternative"),
	Kinds:     host.Loaded,
	Severity:  report.Low,
	Strict:    true,
	Heuristic: true,
	Rewords:   true,
	Needs:     check.Needs{check.Rules, check.Markdown},
	Run:       prohibitionOnly,
})

// A ban that names a way out, or that bans leaving something undone, already says what to do.
var alternative = words.Pattern(`[;:(—–→（]| - |, (?:use|ask|always|just|only|but)\b|\b(?:instead|rather|unless|without|until|before|except|` +
	`only|prefer|skip|omit|forget|ignore|leave|stop|outside|other than|more than)\b|代わり|かわり|ではなく|せず|ずに|なしに|なしで|以外|省略`)

func prohibitionOnly(p *check.Pass) {
	var bans []*rule.Rule
	bare := map[int]int{} // by group: how many of its blocks are a ban and no more
	for _, r := range p.Rules().Rules() {
		opens := r.IsJapanese() || len(words.Split(strings.TrimPrefix(r.Lower[:r.Keyword.Start], "you "))) == 0
		if r.Mode == rule.Ban && opens && r.IsStatement() && len(r.Block.Prose().Sentences) == 1 && !r.Block.HasDetail() &&
			!alternative().MatchString(r.Lower[r.Keyword.End:]) && !(r.IsJapanese() && alternative().MatchString(r.Lower)) {
			bans = append(bans, r)
			bare[r.Block.Group]++
		}
	}
	if len(bans) == 0 {
		return
	}
	// Any other text in the group may be the alternative.
	for _, b := range p.Markdown().Blocks() {
		if b.Kind == markdown.Paragraph && !b.IsLabel() || b.Kind == markdown.Code {
			bare[b.Group]--
		}
	}
	for _, r := range bans {
		if bare[r.Block.Group] >= 0 {
			p.Report(check.Fault{
				Span: r.Span, Message: msg.F("This ban does not say what to do in its place."),
				Fix: msg.F("Add the way out, as in %q", strings.TrimRight(r.Text, ".。")+"; stop and ask the user instead."),
			})
		}
	}
}
