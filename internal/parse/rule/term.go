package rule

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Vagueness is how a term weakens a rule.
type Vagueness string

// The kinds of vagueness. All but Own are classes of the vocabulary.
const (
	Manner    Vagueness = "manner"    // says nothing of how
	Hedge     Vagueness = "hedge"     // leaves open whether
	Frequency Vagueness = "frequency" // allows exceptions, and names none
	Effort    Vagueness = "effort"    // asks for a try
	Thought   Vagueness = "thought"   // asks for a thought, not an act
	Amount    Vagueness = "amount"    // says nothing of how much
	Own       Vagueness = "own"       // the project's own term
)

// Term is a vague term in a rule.
type Term struct {
	source.Span // in Lower
	Text        string
	Vagueness   Vagueness
	IsRemovable bool // it adds nothing to a harmless order
	IsStrict    bool // only the strict preset minds it
}

// MayWeaken is false where nothing firm is weakened: a plain "Consider caching" is advice, and says so.
func (t Term) MayWeaken(strength Strength) bool {
	switch strength {
	case Imperative:
		// "Load it when needed" tells the time.
		tellsWhen := words.HasPrefix(t.Text, "when ne", "if ne", "if you ")
		isMinded := t.IsRemovable || t.Vagueness == Hedge || t.Vagueness == Own
		return isMinded && !tellsWhen
	case Firm:
		// Without a keyword, a word of degree is most often part of an explanation.
		isOfDegree := t.IsStrict || t.Vagueness == Amount
		return !isOfDegree || t.Vagueness == Frequency
	default:
		return true
	}
}

func termsOf(v *Vocabulary) (terms []Term) {
	for _, vagueness := range []Vagueness{Manner, Hedge, Frequency, Effort, Thought, Amount} {
		for _, prefix := range []string{"removable ", "strict ", ""} {
			for _, text := range v.lists[prefix+string(vagueness)] {
				terms = append(terms, Term{
					Text: text, Vagueness: vagueness, IsRemovable: prefix == "removable ", IsStrict: prefix == "strict ",
				})
			}
		}
	}
	return terms
}

var (
	englishTerms = sync.OnceValue(func() map[string][]Term {
		byFirstWord := map[string][]Term{}
		for _, t := range termsOf(english()) {
			first, _, _ := strings.Cut(t.Text, " ")
			byFirstWord[first] = append(byFirstWord[first], t)
		}
		return byFirstWord
	})
	japaneseTerms = sync.OnceValues(func() ([]Term, *phrase.Matcher) {
		terms := termsOf(japanese())
		texts := make([]string, len(terms))
		for i, t := range terms {
			texts[i] = t.Text
		}
		return terms, phrase.NewMatcher(texts)
	})
)

// termsIn returns the terms in a text, in order. Of two that overlap it keeps the first, or the longer.
func termsIn(lower string, own []string) []Term {
	var found []Term
	add := func(t Term, start int) {
		t.Span = source.At(start, len(t.Text))
		found = append(found, t)
	}
	for _, text := range own {
		if at := words.Index(lower, text); at >= 0 {
			add(Term{Text: text, Vagueness: Own}, at)
		}
	}
	for word := range wordsOf(lower) {
		for _, t := range englishTerms()[word.Of(lower)] {
			if strings.HasPrefix(lower[word.Start:], t.Text) && words.IsWholeName(lower, word.Start, word.Start+len(t.Text)) {
				add(t, word.Start)
			}
		}
	}
	if !isASCII(lower) && isJapanese(lower) {
		terms, matcher := japaneseTerms()
		for n, span := range matcher.All(lower) {
			add(terms[n], span.Start)
		}
	}
	slices.SortStableFunc(found, func(a, b Term) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	end := 0
	return slices.DeleteFunc(found, func(t Term) bool {
		isInside := t.Start < end
		end = max(end, t.End)
		return isInside
	})
}

// Terms returns those that are minded and weaken the rule: they are meant vaguely, and bear on its own clause.
func (r *Rule) Terms(own []string, isMinded func(Term) bool) []Term {
	return slices.DeleteFunc(termsIn(r.Lower, own), func(t Term) bool {
		if !isMinded(t) {
			return true
		}
		// In a list of things not to do, "excessive detail" names the fault, and weakens nothing.
		if r.isUnderBan && slices.Contains([]Vagueness{Amount, Effort, Thought}, t.Vagueness) {
			return true
		}
		if t.Vagueness != Own && r.isSpelledOutBelow(t) {
			return true
		}
		if isASCII(t.Text) {
			return !r.isVagueInEnglish(t) || !r.isInOwnEnglishClause(t)
		}
		return !r.isVagueInJapanese(t) || !r.isInOwnJapaneseClause(t)
	})
}

var listsExceptions = words.Pattern(`^.{0,20}(?:\bexceptions\b|例外(?:$|[^処]))`)

var namesException = words.Pattern(`(?i)\b(?:exceptions?|except|allowed)\b|例外|許容|ただし|但し|除[くき]`)

// isSpelledOutBelow reports whether the rest of the rule's item says what the term leaves open.
func (r *Rule) isSpelledOutBelow(t Term) bool {
	if r.InTable {
		return false
	}
	if words.HasSuffix(r.Text, ":", "：") || r.Block.HasDetail() {
		return true
	}
	// What follows a plain order, a call to think or a "generally" most often says what is meant.
	goesOn := r.Number+1 < len(r.Block.Prose().Sentences)
	if isLoose := r.Strength < Keyed || t.Vagueness == Thought || t.Vagueness == Frequency; isLoose && goesOn {
		return true
	}
	rest := r.Block.File()[r.Source(t.Start, t.End).End:max(r.End, r.Block.End)]
	if t.Vagueness != Frequency {
		return false
	}
	return namesException().MatchString(rest) || r.Block.Doc().HasHeading(listsExceptions())
}
