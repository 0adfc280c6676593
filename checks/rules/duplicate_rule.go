package rules

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/rule"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// DuplicateRule finds a rule that the model is given twice.
var DuplicateRule = check.New(check.Check{
	Name:     "duplicate-rule",
	Title:    msg.F("Rule is repeated"),
	Kinds:    host.Markdown,
	Severity: finding.Low,
	Needs:    check.Needs{check.Rules, check.Markdown, check.AlwaysOnRules},
	Run:      duplicateRule,
})

// copies finds the repeated rules of one file.
type copies struct {
	*check.Pass
	alwaysOn   []*project.Rules
	isSequence map[*markdown.List]bool
}

func duplicateRule(p *check.Pass) {
	// A skill's pages teach and quote as much as they order.
	if p.Kind == host.Reference && !p.Strict() {
		return
	}
	c := &copies{Pass: p, alwaysOn: alwaysLoadedWith(p)}
	var isAlwaysOn func(gist string) bool
	if len(c.alwaysOn) > 0 {
		isAlwaysOn = func(gist string) bool {
			return slices.ContainsFunc(c.alwaysOn, func(other *project.Rules) bool { return other.Gists[gist] })
		}
	}
	type place struct {
		group   int
		wording string
	}
	first, firstMeant := map[place]*rule.Rule{}, map[place]*rule.Rule{}
	for _, r := range p.Rules().Repeated(isAlwaysOn) {
		if isStep := r.Block.Item != nil && r.Block.Item.Ordered; isStep || !r.IsStatement() || mayBeStep(r) {
			continue
		}
		here := place{r.Block.Group, r.Wording()}
		if earlier := first[here]; earlier != nil && repeats(r, earlier) && !c.isAboutOtherThing(r, earlier) {
			c.reportInFile(r, earlier)
			continue
		}
		meant := place{r.Block.Group, r.Meaning()}
		if earlier := firstMeant[meant]; earlier != nil && rewords(r, earlier) {
			c.reportReworded(r, earlier)
			continue
		}
		if first[here], firstMeant[meant] = r, r; r.Number == 0 {
			c.reportIfAlwaysOn(r)
		}
	}
}

// mayBeStep reports whether a plain verb in a list may tell of one step or case among others, which do repeat.
func mayBeStep(r *rule.Rule) bool {
	isTask := words.HasPrefix(r.Text, "[ ]", "[x]")
	if isTask || r.Strength > rule.Imperative {
		return isTask
	}
	return redone().MatchString(r.Bare) || isUnderSteps(r.Block) || r.Block.HasDetail()
}

// repeats reports whether r says again what earlier, with the same words in the same section, has said.
func repeats(r, earlier *rule.Rule) bool {
	// A later sentence leans on those before it, so it repeats only one in its own block.
	if r.Number > 0 || earlier.Number > 0 {
		return r.Block == earlier.Block
	}
	// The text between two lists may give each its own subject, and so may that between two plain sentences.
	isInProse := r.Block.Item == nil || earlier.Block.Item == nil
	isKeyedProse := isInProse && r.Strength == rule.Keyed
	return isInSameList(r, earlier) || isKeyedProse
}

// rewords reports whether r, which has the meaning of earlier, is a second item for it in one list.
func rewords(r, earlier *rule.Rule) bool {
	areFirm := min(r.Strength, earlier.Strength) >= rule.Firm
	// Where only a mark or a link differs, that is the point.
	hasOtherWords := rule.Gist(r.Text) != rule.Gist(earlier.Text)
	areItems := isInSameList(r, earlier) && r.IsWholeBullet() && earlier.Number == 0
	return r.Meaning() != "" && areFirm && hasOtherWords && areItems
}

func (c *copies) reportReworded(r, earlier *rule.Rule) {
	c.Report(check.Fault{
		Span: r.Span, Message: msg.F("This rule says the same as %q.", earlier.Text),
		Related: []check.Related{{Span: earlier.Span, Message: msg.F("The first copy.")}},
		Fix:     c.deletion(r).Because(msg.F("The words differ, so a person confirms that the meaning does not.")),
	})
}

// isAboutOtherThing reports whether r takes its object from the item above it, which is not the first copy.
func (c *copies) isAboutOtherThing(r, earlier *rule.Rule) bool {
	isApart := r.Block != earlier.Block && c.Markdown().After(earlier.Block.End) != r.Block
	return isApart && pointsAround().MatchString(r.Bare) && ordersSteps().MatchString(r.Bare)
}

func isInSameList(a, b *rule.Rule) bool {
	return a.Block.Item != nil && b.Block.Item != nil && a.Block.Item.List == b.Block.Item.List
}

func (c *copies) reportInFile(r, earlier *rule.Rule) {
	objection := c.objectionToDeleting(r)
	switch {
	case !objection.IsZero():
	case !isInSameList(r, earlier):
		objection = msg.F("The two copies are not in one list, so each may have its own subject.")
	case r.Strength == rule.Imperative:
		objection = msg.F("The items of this list are steps, or refer to each other.")
	case r.Force == rule.Order && redone().MatchString(r.Bare) && c.Markdown().After(earlier.Block.End) != r.Block:
		objection = msg.F("The act may have to be done again after the items in between.")
	case !earlier.IsWholeBullet():
		objection = msg.F("The first copy goes on, and may be limited by what follows it.")
	}
	c.Report(check.Fault{
		Span: r.Span, Message: msg.F("This rule appears twice in one section."),
		Related: []check.Related{{Span: earlier.Span, Message: msg.F("The first copy.")}},
		Fix: c.deletion(r).
			ProvenIf(objection.IsZero(), msg.F("Both copies stand alone in one list of rules."), objection),
	})
}

// alwaysLoadedWith returns the always-on files that every host of the file loads.
func alwaysLoadedWith(p *check.Pass) []*project.Rules {
	if !p.Kind.Is(host.Skill|host.Agent) || p.Hosts == 0 {
		return nil
	}
	return slices.DeleteFunc(p.AlwaysOnRules().Files(), func(other *project.Rules) bool {
		return other.File.Hosts&p.Hosts != p.Hosts || len(other.ByWording) == 0
	})
}

func (c *copies) reportIfAlwaysOn(r *rule.Rule) {
	for _, other := range c.alwaysOn {
		i := slices.IndexFunc(other.ByWording[r.Wording()], func(theirs project.Rule) bool {
			return theirs.Scope == "" || theirs.Scope == r.ScopeTitle()
		})
		if i < 0 || !c.AlwaysOnRules().IsCommitted(&other.File, r.Wording()) {
			continue
		}
		original := other.ByWording[r.Wording()][i]
		objection := c.objectionToDeleting(r)
		switch {
		case c.Kind == host.Agent:
			objection = msg.F("An agent may run without the always-on file.")
		case r.Force == rule.Ban:
			objection = msg.F("A ban may be repeated on purpose where it matters most.")
		case !objection.IsZero():
		case r.Block.Item.List.Items == 1:
			objection = msg.F("Deleting the copy would leave its lead-in with nothing after it.")
		case original.Scope != "" || !original.IsAlone || !other.File.AlwaysOn:
			objection = msg.F("The first copy may be limited by its heading, or by what follows it.")
		}
		c.Report(check.Fault{
			Span: r.Span, Message: msg.F("%s already gives this rule with every request.", other.File.Path),
			Related: []check.Related{{Path: other.File.Path, Span: original.Span, Message: msg.F("The first copy.")}},
			Fix: c.deletion(r).
				ProvenIf(objection.IsZero(), msg.F("A committed always-on file has the same rule."), objection),
		})
		return
	}
}

var (
	// pointsAround matches a word by which a rule takes its meaning from its neighbour.
	pointsAround = words.Pattern(`(?i)\b(?:it|its|they|them|their|this|these|those|that one|there|here|again|also|` +
		`too|both|same|above|below|previous|former|latter|so)\b|それ|その|これ|この|上記|下記|同様|再度|もう一度|再び`)
	// redone matches an act that steps repeat, with nothing that says when it is due.
	redone = words.Pattern(`(?i)^\W*(?:you )?(?:must |always )?(?:re-?)?` +
		`(?:run|build|test|lint|commit|push|pull|fetch|save|` +
		`restart)(?: (?:the|all|your))?(?: \S+)?\W*$|^(?:必ず)?.{1,12}を(?:実行|ビルド|コミット|保存)`)
	stepsTitle = words.Pattern(`\b(?:steps?|workflow|procedure|process|sequence|in order|how to|runbook|pipeline)\b|` +
		`手順|流れ|フロー|ステップ|順`)
	// ordersSteps matches a word that makes steps of a list's items.
	ordersSteps = words.Pattern(`(?i)\b(?:first|then|next|afterwards?|finally|lastly|otherwise|again|after that)\b|` +
		`まず|次に|その後|続いて|最後に|再度|再び`)
)

// objectionToDeleting returns why the text around r may need it, or the zero Text.
func (c *copies) objectionToDeleting(r *rule.Rule) msg.Text {
	switch {
	case deleteBullet(c.Pass, r) == nil || len(r.Block.Prose().HTML) > 0:
		return msg.F("The copy is not a whole bullet, so the text around it may lean on it.")
	case pointsAround().MatchString(r.Bare) || c.isLeanedOn(r) || isUnderSteps(r.Block) ||
		!c.isListOfRules(r.Block.Item.List):
		return msg.F("The items of this list are steps, or refer to each other.")
	default:
		return msg.Text{}
	}
}

func isUnderSteps(b *markdown.Block) bool {
	return slices.ContainsFunc([]*markdown.Block{b.Section, b.Lead}, func(title *markdown.Block) bool {
		return title != nil && title.Level != 1 && stepsTitle().MatchString(title.Title())
	})
}

// isLeanedOn reports whether the next item may refer to r.
func (c *copies) isLeanedOn(r *rule.Rule) bool {
	next := c.Markdown().After(r.Block.End)
	return next != nil && next.Start < r.Block.Item.List.End && pointsAround().MatchString(next.Of(c.Text))
}

// isListOfRules reports whether each item of a list is a rule, and none says that their order counts.
func (c *copies) isListOfRules(list *markdown.List) bool {
	if c.isSequence == nil {
		c.isSequence = map[*markdown.List]bool{}
	}
	if _, isKnown := c.isSequence[list]; !isKnown {
		c.isSequence[list] = ordersSteps().MatchString(list.Of(c.Text)) || c.hasPlainItems(list)
	}
	return !c.isSequence[list]
}

// hasPlainItems reports whether a list has an item that is no rule, and so may be a subject, or that is a step.
func (c *copies) hasPlainItems(list *markdown.List) bool {
	for b := c.Markdown().After(list.Start); b != nil && b.Start < list.End; b = c.Markdown().After(b.End) {
		rules := c.Rules().In(b)
		isRule := len(rules) > 0 && !mayBeStep(rules[0])
		if !isRule && b.Item != nil && b.Item.List == list {
			return true
		}
	}
	return false
}

func (c *copies) deletion(r *rule.Rule) check.Fix {
	edits := deleteBullet(c.Pass, r)
	switch {
	case edits != nil:
	case r.Block.Item == nil && len(r.Block.Prose().Sentences) == 1:
		edits = source.DeleteLines(c.Text, r.Block.Span)
	case r.Of(c.Text) == r.Text:
		next := len(c.Text) - len(strings.TrimLeft(c.Text[r.End:], " "))
		edits = source.Replace(source.Span{Start: r.Start, End: next}, "")
	}
	return check.Draft(msg.F("Delete this copy"), edits)
}

// deleteBullet returns the edit that deletes a rule with its bullet, or nil if its lines hold more than that.
func deleteBullet(p *check.Pass, r *rule.Rule) []source.Edit {
	if !r.IsWholeBullet() || source.WholeLines(p.Text, r.Block.Span).Trim(p.Text).Start != r.Block.Item.Start {
		return nil
	}
	return source.DeleteLines(p.Text, r.Block.Span)
}
