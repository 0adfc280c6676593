package rule

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/text/words"
)

// isVagueInEnglish tells a vague use of a term from a literal one.
func (r *Rule) isVagueInEnglish(t Term) bool {
	before, after := strings.TrimRight(r.Lower[:t.Start], " "), strings.TrimLeft(r.Lower[t.End:], " ")
	previous, next := before[strings.LastIndexByte(before, ' ')+1:], append(words.Split(after), "")[0]
	if words.HasPrefix(after, ",", ".", ")", ";", ":") {
		next = ""
	}
	// What follows may say just what the term leaves open.
	if t.Vagueness != Own && spellsOut().MatchString(after) {
		return false
	}
	switch t.Vagueness {
	case Thought:
		// "Consider the input before you go on" and "consider it done" are acts.
		return r.isMainVerb(t) && r.Force != Ban && !literalThought().MatchString(after) && !strings.Contains(after, "; ")
	case Effort:
		return r.isMainVerb(t) && r.Force == Order && !words.ContainsAny(" "+r.Lower, " before ", " first")
	case Amount:
		// "The appropriate template" is one that the text has told how to choose, and "not enough" is a judgement.
		isChosen := slices.Contains([]string{"the", "most", "not", "is", "are", "there's", "to"}, previous)
		namesStandard := next != "" && r.Text[len(r.Text)-len(after)] < 'a'
		isMeasured := namesStandard || strings.ContainsAny(after, "0123456789") || words.ContainsAny(after, " to ", " that ")
		bearsOnObject := !slices.Contains([]string{"", "for", "that", "to", "noun", "nouns", "defaults"}, next)
		return bearsOnObject && !isChosen && !isMeasured
	case Hedge:
		// "As needed for the build" names its condition, and "ideally under 50 lines" adds a wish to a firm rule.
		namesCondition := slices.Contains([]string{"for", "to", "by", "after"}, next)
		addsWish := strings.HasSuffix(t.Text, "ly") && words.HasSuffix(before, ",", "(") && !r.isMainVerb(t)
		// "Mark the field as required" says what it is.
		isPredicate := t.Text == "as required" && words.ContainsAny(before, "mark", "treat", "declare", "flag", "list")
		// In "when you can explain it", a verb follows.
		goesOn := words.HasSuffix(t.Text, " can", " want", " like", " wish") && next != ""
		return !namesCondition && !addsWish && !isPredicate && !goesOn && !r.meansIfThereIsOne(t, after)
	case Frequency:
		// In "cache frequently used values" it is part of the object.
		bearsOnNextWord := words.HasSuffix(next, "ed", "ing") || previous == "how" || previous == "most"
		isAside := previous == "(" && next != ""
		// So they are in "continue normally" and "tests in general".
		isAfterVerb := !r.isMainVerb(t) && t.Start > r.Keyword.Start && !strings.HasSuffix(before, ",")
		isManner := isAfterVerb && slices.Contains([]string{"normally", "in general", "usually", "typically"}, t.Text)
		namesBannedAct := r.Force == Ban && r.Keyword.Len() > 0 && t.Start == r.Keyword.End+1 && t.Text != "normally"
		return !bearsOnNextWord && !isAside && !isManner && !namesBannedAct
	default:
		// In "note properly named files" it says which files.
		isInObject := strings.HasSuffix(next, "ed") && len(words.Split(after)) > 1 && !r.isMainVerb(t) &&
			!slices.Contains([]string{"be", "is", "are", "been"}, previous)
		followsCondition := t.Text == "accordingly" && r.hasConditionBefore(t)
		return !isInObject && !followsCondition
	}
}

var (
	spellsOut = words.Pattern(`^(?:--?|[—–]) |^(?:[\w-]+ ){0,3}(?:[\w-]+ ?)?` +
		`(?:\((?:[^)]*[,\d\x1a/]|e\.g|see |\w+ for )| [-—–] |: \S|:$|(?:with|using|via|per|according to) \x1a)`)
	literalThought = words.Pattern(`^(?:that|it|them|this|whether|if)\b|\b(?:before|as|to be|input|done|complete)\b|` +
		`^(?:the|an?|any|every) \w+ (?:\w+ed|invalid|untrusted|broken|stale|unsafe)(?: (?:if|when|unless|until)\b|\.?$)`)
)

// meansIfThereIsOne reports whether a hedge bears on one thing in a list of contents, or on things listed elsewhere.
func (r *Rule) meansIfThereIsOne(t Term, after string) bool {
	before := r.Lower[:t.Start]
	first, _, _ := strings.Cut(afterOpeners(before), " ")
	isNounAlone := r.Keyword.Len() == 0 && !english().Has("verb", first)
	isInSeries := strings.Contains(before, ", ") && strings.HasPrefix(after, ",")
	if strings.HasSuffix(t.Text, "applicable") {
		return isNounAlone || isInSeries
	}
	return words.HasSuffix(before, " these ", " those ")
}

func (r *Rule) hasConditionBefore(t Term) bool {
	return SetsCondition(r.Lower[:t.Start]) || strings.Contains(r.Lower, " and ")
}

// isMainVerb reports whether the term stands where the rule's verb does, with nothing but its keyword before it.
func (r *Rule) isMainVerb(t Term) bool {
	start := r.Keyword.End
	if start > t.Start {
		return false
	}
	between := strings.Trim(r.Lower[start:t.Start], " ,:")
	return afterOpeners(between+" ") == "" || between == "always" || between == "carefully"
}

var (
	otherClause = words.Pattern(`; | (?:--?|[—–]) |—|–|→|: |, (?:and|then|but|so|or|which)\b|` +
		` (?:then|but|because|since|so that|so|to ensure|in order to|` +
		`otherwise|which|who|although|though|while)\b`)
	// subordinate matches the start of a clause whose own verb a later adverb belongs to.
	subordinate = words.Pattern(`\b(?:if|when|whenever|unless|until|once|after|before|without|where|whether|` +
		`to|that|how)\b`)
	checksThat = words.Pattern(`\b(?:verify|ensure|check|confirm|sure|validate)(?: that)?\b`)
)

func (r *Rule) isInOwnEnglishClause(t Term) bool {
	if r.isJapanese {
		return true
	}
	if t.Start < r.Keyword.Start {
		// Before the keyword, only a term that opens the clause bears on it: "Ideally, you MUST".
		between := r.Lower[t.End:r.Keyword.Start]
		isTag := strings.Trim(r.Lower[r.Keyword.End:], ").") == "" && !otherClause().MatchString(between)
		opens := len(words.Split(r.Lower[:t.Start])) == 0 || words.HasSuffix(r.Lower[:t.Start], "you ", ", ", ": ")
		bearsOnWholeRule := t.Vagueness == Hedge || t.Vagueness == Frequency || t.Vagueness == Own
		const longestSubject = 3 // in words
		isNear := !otherClause().MatchString(between) && len(words.Split(between)) <= longestSubject
		opensClause := bearsOnWholeRule && opens && isNear
		isOfSubject := strings.HasSuffix(r.Lower[:t.Start], ", ") && strings.TrimSpace(between) == ","
		bearsOnRule := isTag || opensClause
		return bearsOnRule && !isOfSubject
	}
	between := strings.TrimLeft(r.Lower[min(r.Keyword.End, t.Start):t.Start], ": ")
	if label, rest, isLabelled := strings.Cut(between, ": "); isLabelled && r.Keyword.Len() == 0 && len(label) < 30 {
		between = rest
	}
	isInRemark := strings.Count(between, "(") > strings.Count(between, ")") && !strings.HasSuffix(between, "(")
	isInGloss := r.Keyword.Start > 0 && r.Lower[r.Keyword.Start-1] == '('
	if otherClause().MatchString(between) || isInRemark || isInGloss {
		return false
	}
	if t.Vagueness == Hedge || t.Vagueness == Own {
		return true
	}
	// A preposition "to" begins no clause, and what is to be verified is the rule's own matter.
	if r.Strength < Keyed && checksThat().MatchString(between) {
		return false
	}
	between = checksThat().ReplaceAllString(between, "")
	for _, at := range subordinate().FindAllStringIndex(between, -1) {
		next := append(words.Split(between[at[1]:]), "")[0]
		previous := words.Split("x " + between[:at[0]])
		isInfinitive := english().Has("verb", next) && !english().Has("takes to", previous[len(previous)-1])
		if between[at[0]:at[1]] != "to" || isInfinitive {
			return false
		}
	}
	return true
}
