package rule

import (
	"strings"

	"github.com/skillvet/skillvet/internal/text/words"
)

var (
	// endsAsVerb matches what makes the rule's own verb of a noun such as 考慮.
	endsAsVerb = words.Pattern(`^(?:する|します|して(?:ください|下さい)|しなければ|せよ|すべき|る|ます|て(?:ください|下さい)|く|いて(?:ください|下さい)|` +
		`なければ|が?必須|を?必須|に入れ|$)`)
	// japaneseBreak matches the end of a clause that another follows.
	japaneseBreak = words.Pattern(`(?:[しきりみびちいえけめせれ]|して|って|んで|いて|ので|ため|ますが|るが|だが|いが|ですが|せず|ずに|上で|後に?|ら)、|` +
		`[—→;；:：]| - |ただし`)
	// followsItsCondition matches a look or a reason before the term, which says when there is a need.
	followsItsCondition = words.Pattern(`(?:(?:確認|検索|調査|チェック|grep|検証|比較) ?して?|調べて?|ため|ので)、$`)
	// namesWhat matches what makes a real condition of 必要なら, as in 検索が必要なら.
	namesWhat    = words.Pattern(`[がる\p{Han}\p{Katakana}]$`)
	modifiesNoun = words.Pattern(`^[^、。をはがに]{0,8}(?:され|し|でき)(?:た|ている|ていない|ない)[\p{Han}\p{Katakana}]`)
)

// isVagueInJapanese tells a vague use of a term from a literal one.
func (r *Rule) isVagueInJapanese(t Term) bool {
	before, after := r.Lower[:t.Start], r.Lower[t.End:]
	switch {
	case t.Vagueness == Own:
		return true
	case words.HasSuffix(before, "不", "非"), strings.ContainsAny(after, "：") && strings.HasSuffix(r.Lower, "："):
		return false
	case words.HasPrefix(t.Text, "必要な", "必要で", "必要が", "可能で", "可能な", "できれば") && namesWhat().MatchString(before):
		return false
	case t.Vagueness == Hedge && strings.HasPrefix(t.Text, "必要") && followsItsCondition().MatchString(before):
		return false
	case t.Vagueness == Thought && words.HasSuffix(strings.TrimSuffix(before, "必ず"), "か", "かを", "か、"):
		return false // it names the question to answer
	case t.Vagueness == Thought:
		const longestEnding = len("してください")
		isLastVerb := len(japaneseBody(after)) <= longestEnding+len("ならない")
		return endsAsVerb().MatchString(japaneseBody(after)) && isLastVerb && r.Force != Ban
	case t.Text == "原則":
		// Not as in SOLID原則 and 原則に従う.
		isPrinciple := scriptOf(words.Last(before), between) != between || words.HasSuffix(before, "の")
		return !isPrinciple && !words.HasPrefix(after, "に", "を", "の", "は", "が", "と", ":", "：") && japaneseBody(after) != ""
	case t.Text == "ちゃんと":
		return scriptOf(words.Last(before), between) == between
	case t.Text == "望ましい":
		return scriptOf(words.First(after), between) == between
	case t.Vagueness == Amount && strings.HasSuffix(japaneseBody(after), "避ける"):
		return false // it names the fault
	case t.Vagueness == Amount:
		return !strings.ContainsAny(after, "0123456789") && !words.ContainsAny(after, "（", "(")
	default:
		return !modifiesNoun().MatchString(after)
	}
}

// isInOwnJapaneseClause tells 必ず適切に処理する from 必ず実行し、必要に応じて直す. A label covers the whole sentence.
func (r *Rule) isInOwnJapaneseClause(t Term) bool {
	isLabel := r.Keyword.Len() == 0 || isASCII(r.Keyword.Of(r.Lower)) ||
		words.HasPrefix(r.Lower[r.Keyword.End:], ":", "：", "】", "）", ")", "]", "事項")
	if remark := closingRemark().FindStringIndex(r.Lower); remark != nil && remark[0] < t.Start {
		// A remark in parentheses is a clause of its own, unless it is nothing but the term.
		return strings.Trim(r.Lower[remark[0]:], "()（）。.") == t.Text
	}
	before := r.Lower[:t.Start]
	rest, _, _ := strings.Cut(r.Lower[t.End:], "）")
	isInRemark := strings.Count(before, "（") > strings.Count(before, "）")
	if isBeforeRule := r.Keyword.Start > t.End+len(rest); isInRemark && rest != "" && isBeforeRule {
		return false
	}
	if isLabel {
		return !words.ContainsAny(r.Lower[:t.Start], "ただし", ";", "—")
	}
	between := r.Lower[min(t.End, r.Keyword.End):max(t.Start, r.Keyword.Start, min(t.End, r.Keyword.End))]
	return !japaneseBreak().MatchString(between)
}
