package rule

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/text/words"
)

// joint stands for any preposition, since "push to main" and "push on main" are one act.
const joint = "·"

var clauseBreak = words.Pattern(`; | [—–-] |—|,? (?:(?:and|but) )?(instead of|rather than) |` +
	`, (?:(?:and|but) )?(not) |` +
	`(?:,|,? and|,? but) (never|always|do not|don't) `)

// englishClauses reads "Use pnpm, never npm" as an order and a ban of one act.
func (r *reading) englishClauses(text string) []clause {
	text = strings.TrimRight(english().without("emphasis", text), ".! ")
	if strings.Contains(text, "ask") {
		text = english().without("after ask", text)
	}
	// "On main, never squash" makes the claim of "never squash on main".
	var condition string
	if front, rest, ok := strings.Cut(text, ", "); ok && beginsCondition(front) {
		text, condition = rest, " "+front
	}
	var breaks [][]int
	mayTurn := words.ContainsAny(text, ",", " and ", " but ") &&
		words.ContainsAny(text[strings.IndexAny(text+" ", ", "):], " not ", " never ", " always ", " don't ")
	if mayTurn || words.ContainsAny(text, ";", " - ", "—", "–", "instead", "rather") {
		breaks = clauseBreak().FindAllStringSubmatchIndex(text, -1)
	}
	breaks = append(breaks, []int{len(text), len(text)})
	first, ok := englishClause(text[:breaks[0][0]]+condition, "")
	if !ok || r.Force == Only {
		return nil
	}
	first.isBan = first.isBan || r.isUnderBan
	clauses := []clause{first}
	for i, b := range breaks[:len(breaks)-1] {
		later, mark := text[b[1]:breaks[i+1][0]], text[b[0]:b[1]]
		if hasCondition(later) {
			return nil // it may be an exception to the first
		}
		switch {
		case words.ContainsAny(mark, "instead", "rather", "not", "never", "n't"):
			later = "never " + later
		case !words.HasPrefix(later, "never ", "do not ", "don't "):
			continue // it gives the reason, or says what to do instead
		}
		if c, ok := englishClause(later+condition, first.parts[0]); ok && !r.isUnderBan {
			clauses = append(clauses, c)
		}
	}
	return clauses
}

func hasCondition(text string) bool {
	return slices.ContainsFunc(words.Split(text), func(word string) bool {
		return english().Has("condition", word) && word != "because"
	})
}

// englishClause reads one clause. usualAct is the verb that it has if it names none, or "".
func englishClause(text, usualAct string) (c clause, ok bool) {

	subject, rest, isBan := splitAtForce(text)
	c.isBan = isBan
	list := strings.Fields(rest)
	switch first := append(list, "")[0]; {
	case first == "be" && len(list) > 1 && subject != "" && VerbOf(list[1]) != "":
		list, subject = slices.Concat([]string{VerbOf(list[1])}, strings.Fields(subject), list[2:]), ""
	case first == "avoid" || first == "no":
		c.isBan, list = !c.isBan, list[1:]
		if len(list) > 0 && strings.HasSuffix(list[0], "ing") && VerbOf(list[0]) != "" {
			list[0] = VerbOf(list[0])
		} else {
			list = slices.Insert(list, 0, "use")
		}
	case len(list) > 2 && first == "ask" && list[1] == "before" && VerbOf(list[2]) != "":
		// To ask before an act is never to do it without asking.
		c.isBan, list = !c.isBan, slices.Concat([]string{VerbOf(list[2])}, list[3:], []string{"without", "asking"})
	case first == "":
		list, subject = append([]string{"use"}, strings.Fields(subject)...), ""
	case usualAct != "" && !english().Has("verb", first):
		list = slices.Insert(list, 0, usualAct)
	}
	// A subject, or a label such as "Tests:", limits the claim like a condition.
	for i, word := range slices.Concat(list, strings.Fields(subject)) {
		word = strings.Trim(word, "`\"'“”:,.()")
		switch isObject := i == 1 || i == len(list)-1; {
		case isObject && english().Has("pointer", word):
			return c, false
		case english().Has("preposition", word):
			c.parts = append(c.parts, joint)
		case i == 0:
			c.parts = append(c.parts, usual(word))
		case word != "" && !english().Has("filler", word) && !isOrnament(word):
			c.parts = append(c.parts, Singular(word))
		}
	}
	return c, len(c.parts) > 1 && !slices.Contains(c.parts, "no")
}

func isOrnament(word string) bool {
	return words.First(word) > 0x2000 && !words.IsCJK(words.First(word))
}

func beginsCondition(text string) bool {
	first, _, _ := strings.Cut(afterOpeners(text), " ")
	return english().Has("condition", first) || english().Has("preposition", first)
}

// splitAtForce returns what stands before and after the words that give a clause its force.
func splitAtForce(text string) (subject, rest string, isBan bool) {
	text = strings.TrimPrefix(afterOpeners(text), "may ")
	for _, class := range []string{"ban after", "order after"} {
		if ending := english().ending(class, text); ending != "" {
			return strings.TrimSuffix(text, ending), "", class == "ban after"
		}
	}
	for word := range wordsOf(text) {
		if !forceWords[word.Of(text)] {
			continue
		}
		force, at := forceAt(text, word.Start)
		if at.Len() > 0 && force != Only && bindsInLowerCase(text, at) && !describesNoun(text, at) {
			_, rest, isAlsoBan := splitAtForce(text[at.End:]) // as in "MUST: never push"
			subject = strings.TrimSuffix(strings.TrimSpace(text[:at.Start]), "you")
			return subject, rest, force == Ban || isAlsoBan
		}
		break
	}
	return "", text, false
}
