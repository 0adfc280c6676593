// Package rules checks the binding sentences of a file, alone and against those loaded with it.
package rules

import (
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/rule"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/words"
)

// WeakLanguage finds a vague term in a rule.
var WeakLanguage = check.New(check.Check{
	Name:     "weak-language",
	Title:    msg.F("Vague term in a rule"),
	Kinds:    host.Markdown,
	Severity: finding.Low,
	Concern: &check.Concern{
		Guidance: msg.F("A binding rule should say what to do and when, so that anyone can tell whether it was kept."),
		Doubt:    msg.F("The text around it may make the term clear, or the author may want the model to judge."),
	},
	Rewords: true,
	Needs:   check.Needs{check.Rules},
	Run:     weakLanguage,
})

func weakLanguage(p *check.Pass) {
	least := rule.Keyed
	// A skill's pages teach and quote as much as they order, and a specification's MUST is not the author's to reword.
	switch isPage := p.Kind == host.Reference; {
	case isPage && !p.Strict():
		return
	case !isPage && p.Strict():
		least = rule.Imperative
	}
	var own []string
	for _, t := range p.Settings.WeakTerms {
		own = append(own, t.Term)
	}
	for _, r := range p.Rules().WithTerms(least, own) {
		terms := r.Terms(own, func(t rule.Term) bool { return t.MayWeaken(r.Strength) && matters(p, r, t) })
		if len(terms) > 0 {
			p.Report(weakFault(p, r, terms)) // one rewrite mends the sentence
		}
	}
}

// matters leaves out the terms that the rest of their rule excuses.
func matters(p *check.Pass, r *rule.Rule, t rule.Term) bool {
	if r.Strength == rule.Imperative {
		isPreference := words.ContainsAny(r.Lower, "prefer", "推奨")
		return !r.Permits && !isPreference
	}
	// A step with a title of its own is described, and may well be optional. A list of duties may have one to think.
	ordersThought := t.Vagueness == rule.Thought && t.Start == 0
	mayBeMeant := isTitledStep(r) || ordersThought
	if mayBeMeant && r.Keyword.Len() == 0 && !p.Strict() {
		return false
	}
	if t.Vagueness == rule.Frequency && r.Strength < rule.Keyed {
		opensRule := t.Start <= r.Keyword.End+1 || r.IsJapanese()
		return opensRule
	}
	return p.Strict() || !t.IsStrict
}

func isTitledStep(r *rule.Rule) bool {
	b := r.Block
	return b.Item != nil && b.Item.Ordered && strings.HasPrefix(b.Of(b.File()), "**")
}

func weakFault(p *check.Pass, r *rule.Rule, terms []rule.Term) check.Fault {
	t := terms[0]
	written := t.Of(r.Text)
	f := check.Fault{
		Span: r.Source(t.Start, t.End), Slot: check.Slot{Span: r.Span}, Subject: t.Text, Message: vagueMessage(t, written),
		Fix: check.Advise(vagueAdvice(r, t, written)),
	}
	if replacement := replacementOf(p, t); replacement != "" && r.Force == rule.Order {
		f.Fix = check.Draft(msg.F("Replace %q with %q", written, replacement), rewrite(p, r, t.Span, replacement)).
			Proven(msg.F("The project has said what replaces this term."))
		return f
	}
	cut, firm := firmForm(r, t)
	if edits := rewrite(p, r, cut, firm); edits != nil {
		f.Fix = check.Draft(msg.F("Remove %q", written), edits)
	}
	switch {
	case len(f.Fix.Edits) == 0:
		f.Fix = f.Fix.Because(msg.F("No mechanical rewording turns this into an act."))
	case r.Force != rule.Order:
		f.Fix = f.Fix.Because(msg.F("Without the term, the ban or limit would cover more than it does now."))
	case !t.IsRemovable && t.Vagueness != rule.Own, t.Vagueness == rule.Hedge && r.Strength < rule.Keyed:
		f.Fix = f.Fix.Because(msg.F("The term stands for a real condition, which only the author can name."))
	default:
		f.Fix = f.Fix.ProvenIf(len(terms) == 1 && r.Strength >= rule.Firm && firm == "" && ordersHarmlessAct(r, cut),
			msg.F("The sentence orders one harmless act, and the term bears on nothing else."),
			msg.F("Without the term, the rule might order something else, or an act that can do harm."))
	}
	return f
}

func replacementOf(p *check.Pass, t rule.Term) string {
	for _, own := range p.Settings.WeakTerms {
		if t.Vagueness == rule.Own && own.Term == t.Text {
			return own.Replacement
		}
	}
	return ""
}

func vagueMessage(t rule.Term, written string) msg.Text {
	switch t.Vagueness {
	case rule.Frequency:
		return msg.F("%q allows exceptions to this rule, and names none.", written)
	case rule.Effort, rule.Thought:
		return msg.F("With %q, the rule is kept whether or not anything is done.", written)
	case rule.Amount:
		return msg.F("%q leaves the measure to the model.", written)
	default:
		return msg.F("%q leaves it to the model whether or how this rule applies.", written)
	}
}

func vagueAdvice(r *rule.Rule, t rule.Term, written string) msg.Text {
	switch t.Vagueness {
	case rule.Amount:
		return msg.F("Give a number or a test in place of %q", strings.TrimRight(firstWords(r.Text[t.Start:]), ".,。"))
	case rule.Thought:
		return msg.F("Say what to do or to check, in place of %q", strings.TrimRight(r.Text, ".。"))
	default:
		return msg.F("Replace %q with the condition or the act that is meant", written)
	}
}

var nounPhrase = words.Pattern(`^(?:\S+ \S+|.+?[なに][\p{Han}\p{Katakana}ー]+|.*)`)

// firstWords returns an adjective with the word after it.
func firstWords(text string) string { return nounPhrase().FindString(text) }
