package rule

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// read finds the force of a sentence. In a list, a plain verb is an order too.
func read(bare string, beginsItem bool) reading {
	r := reading{Lower: words.Lower(bare), isJapanese: isJapanese(bare)}
	r.readEnglishWords(bare)
	if r.isJapanese {
		r.readJapaneseWords()
		r.readJapaneseEnding(beginsItem)
	} else if r.Strength == NoRule {
		r.readEnglishOpening(beginsItem)
	}
	if words.HasSuffix(r.Lower, "?", "？") {
		r.Strength = NoRule
	}
	return r
}

func isJapanese(text string) bool {
	return strings.ContainsFunc(text, func(c rune) bool { return 0x3041 <= c && c <= 0x30ff }) ||
		words.ContainsAny(text, "必須", "禁止", "厳禁", "厳守")
}

// note records a word that gives the sentence force. A keyword counts before any weaker word.
func (r *reading) note(force Force, strength Strength, at source.Span) {
	r.Force = max(r.Force, force)
	if isEarlier := strength == r.Strength && at.Start < r.Keyword.Start; isEarlier || strength > r.Strength {
		r.Strength, r.Keyword = strength, at
	}
}

var forceClasses = []struct {
	name  string
	force Force
}{{"ban", Ban}, {"only", Only}, {"order", Order}}

// forceWords are the first words of the English entries of those classes.
var forceWords = words.NewSet("must mustn't shall should shouldn't do don't don never only always")

func (r *reading) readEnglishWords(bare string) {
	end := 0
	for word := range wordsOf(r.Lower) {
		if word.Start < end || !forceWords[word.Of(r.Lower)] {
			continue
		}
		force, at := forceAt(r.Lower, word.Start)
		if end = at.End; at.Len() == 0 || isTalkedAbout(r.Lower, at) {
			continue
		}
		switch {
		case strings.HasPrefix(at.Of(r.Lower), "should"):
			if !describesNoun(r.Lower, at) {
				r.note(force, Imperative, at)
			}
		case hasCapitalWord(at.Of(bare)):
			r.note(force, Keyed, at)
		case at.Of(r.Lower) != "only" && bindsInLowerCase(r.Lower, at):
			r.note(force, Firm, at)
		}
	}
}

// describesNoun reports whether the word of force opens a relative clause, as in "strings that should not match".
func describesNoun(lower string, at source.Span) bool {
	return words.HasSuffix(lower[:at.Start], " that ", " which ", " who ")
}

// wordsOf yields the English words of text, with their apostrophes and hyphens.
func wordsOf(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for start := 0; start < len(text); start++ {
			end := start
			for end < len(text) && isWordByte(text[end], end > start) {
				end++
			}
			if end > start && !yield(source.Span{Start: start, End: end}) {
				return
			}
			start = end
		}
	}
}

func isWordByte(c byte, isInside bool) bool {
	isJoiner := c == '-' || c == '\''
	if isJoiner {
		return isInside
	}
	return words.IsByte(c)
}

// forceAt returns the words of force that begin at start. The span is empty if there are none.
func forceAt(lower string, start int) (Force, source.Span) {
	for _, class := range forceClasses {
		for _, entry := range english().lists[class.name] {
			if strings.HasPrefix(lower[start:], entry) && words.IsWholeName(lower, start, start+len(entry)) {
				return class.force, source.At(start, len(entry))
			}
		}
	}
	return Order, source.Span{}
}

// hasCapitalWord reports whether a word of keyword other than "do" is in capitals.
func hasCapitalWord(keyword string) bool {
	return slices.ContainsFunc(strings.Fields(keyword), func(word string) bool {
		return word != "DO" && word == strings.ToUpper(word)
	})
}

var namesKeywords = words.Pattern(`^(?:, (?:should|may|never)\b| (?:and|or|vs\.?) (?:should|may|never|must)\b|` +
	` (?:keywords?|statements?|rules?|language|requirements?|items?|levels?|clauses?)\b| ?[がをはと])`)

// isTalkedAbout reports whether the word is the subject of the sentence, as in "a MUST" and "MUST/SHOULD/MAY".
func isTalkedAbout(lower string, at source.Span) bool {
	before, after := lower[:at.Start], lower[at.End:]
	if strings.HasPrefix(after, "/") || words.HasSuffix(" "+before, "/", " a ", " word ", " of ") {
		return at.Of(lower) != "only" || strings.HasPrefix(after, "/")
	}
	mayName := words.HasPrefix(after, ",", " a", " o", " v", " k", " s", " r", " l", " i", " c") || !isASCII(after)
	return mayName && namesKeywords().MatchString(after)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
}

// bindsInLowerCase tells "never push" from "never pushes", "the cache never expires" and "tests that do not pass".
func bindsInLowerCase(lower string, at source.Span) bool {
	if words.HasPrefix(at.Of(lower), "must", "shall", "should") {
		return true
	}
	next, _, _ := strings.Cut(strings.TrimPrefix(lower[at.End:], " "), " ")
	if describes := next != Singular(next) && english().Has("verb", Singular(next)); describes {
		return false
	}
	before := strings.TrimRightFunc(lower[:at.Start], func(c rune) bool { return c == ' ' || c > 0x2190 })
	return before == "" || words.HasSuffix(before, ",", ";", ":", "—", "–", "-", "(", " and", " but", " so", "please") ||
		before == "you" || before == "we"
}

// afterOpeners returns text without the marks, labels and courtesies before its first real word.
func afterOpeners(text string) string {
	for {
		text = strings.TrimLeftFunc(text, func(c rune) bool {
			return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != markdown.Blank && c != '`'
		})
		i := slices.IndexFunc(english().lists["opener"], func(opener string) bool {
			return strings.HasPrefix(text, opener) && words.HasPrefix(text[len(opener):], " ", ":")
		})
		if i < 0 || strings.HasPrefix(text, "do not") {
			return text
		}
		text = text[len(english().lists["opener"][i]):]
	}
}

var crosses = []string{"❌", "✗", "🚫", "⛔"}

func (r *reading) readEnglishOpening(beginsItem bool) {
	rest := afterOpeners(r.Lower)
	first, after, _ := strings.Cut(rest, " ")
	at, body := source.At(len(r.Lower)-len(rest), len(first)), strings.TrimRight(r.Lower, ".!")
	switch {
	case english().ending("ban after", body) != "":
		r.note(Ban, Firm, source.At(len(body)-len(english().ending("ban after", body)), len("is")))
	case english().ending("order after", body) != "":
		r.note(Order, Imperative, source.Span{})
	case !beginsItem || after == "":
	case first == "may" && !strings.HasPrefix(after, "not "):
		r.Strength, r.Permits = Imperative, true
	case first == "avoid" || first == "no":
		r.note(Ban, Imperative, at)
	case english().Has("verb", first) || strings.HasPrefix(r.Lower, "do "):
		r.note(Order, Imperative, source.Span{})
	}
	// A cross before an item marks what not to do.
	if r.Strength == Imperative && r.Force == Order && words.HasPrefix(r.Lower, crosses...) {
		r.Force, r.isUnderBan = Ban, true
	}
}

func (r *reading) readJapaneseWords() {
	for _, class := range forceClasses {
		for _, entry := range japanese().lists[class.name] {
			if at := strings.Index(r.Lower, entry); at >= 0 && !strings.HasPrefix(r.Lower[at:], "必ずしも") {
				r.note(class.force, Keyed, source.At(at, len(entry)))
			}
		}
		for _, noun := range japanese().lists[class.name+" noun"] {
			if at := strings.LastIndex(r.Lower, noun); at >= 0 && isLabelOrPredicate(r.Lower[at+len(noun):]) {
				r.note(class.force, Keyed, source.At(at, len(noun)))
			}
		}
	}
}

// isLabelOrPredicate tells, by what follows it, the 必須 of 【必須】 and 必須です from that of 必須項目.
func isLabelOrPredicate(after string) bool {
	if words.HasPrefix(after, ":", "：", "】", "）", ")", "]", "事項:", "事項：") {
		return true
	}
	after = japaneseBody(after)
	return after == "" || japanese().Has("predicate", after)
}

var closingRemark = words.Pattern(`[(（][^()（）]*[)）][。.]?$`)

// japaneseBody returns a sentence without its last marks, and without a remark in parentheses.
func japaneseBody(text string) string {
	if words.HasSuffix(strings.TrimRight(text, "。."), ")", "）") {
		text = closingRemark().ReplaceAllString(text, "")
	}
	return strings.TrimRight(text, "。.!！ ")
}

func (r *reading) readJapaneseEnding(beginsItem bool) {
	v, body := japanese(), japaneseBody(r.Lower)
	endingAt := func(ending string) source.Span { return source.At(len(body)-len(ending), len(ending)) }
	isDescription := v.ending("describing", body) != "" && !words.HasSuffix(body, "答える", "伝える", "揃える", "入れる")
	isPlainVerb := strings.ContainsRune("うくぐすつぶむる", words.Last(body)) && !isDescription
	isDenial := words.HasSuffix(body, "ない", "ません") && !isDescription && !strings.Contains(body, "なければ")
	mayBind := beginsItem || r.Strength > NoRule || strings.Contains(body, "常に")
	switch ban, order := v.ending("ban ending", body), v.ending("order ending", body); {
	case strings.Contains(body, "とは"):
	case ban != "":
		r.note(Ban, Firm, endingAt(ban))
	case order != "":
		r.note(Order, Firm, source.Span{})
	case r.Strength == NoRule && v.ending("permit ending", body) != "" && !strings.Contains(body, "なくて"):
		r.Strength, r.Permits = Imperative, true
	case isDenial && words.ContainsAny(body, "絶対", "決して"):
		r.note(Ban, Firm, endingAt("ない"))
	case isDenial && mayBind:
		r.note(Ban, Imperative, endingAt("ない"))
	case isPlainVerb && mayBind:
		r.note(Order, Imperative, source.Span{})
	}
}
