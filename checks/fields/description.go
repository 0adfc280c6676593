package fields

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/words"
)

// descriptionFromBody returns the body's opening sentence, and why it cannot simply be taken as the description, if so.
func descriptionFromBody(p *check.Pass) (description string, objection msg.Text) {
	sentence := openingSentence(p)
	switch {
	case sentence == "" || notAboutPurpose().MatchString(sentence):
		return "", msg.F("The body has no opening sentence to take it from.")
	case !saysWhatItDoes(sentence):
		return sentence, msg.F("The opening sentence may not say what the file does.")
	default:
		return sentence, msg.Text{}
	}
}

var introductions = words.NewSet("overview purpose description summary introduction about goal role 概要 目的 説明")

// openingSentence returns the first sentence of the paragraph that opens the body, or "".
func openingSentence(p *check.Pass) string {
	headings := 0
	for _, b := range p.Markdown().Blocks() {
		switch {
		case b.Kind == markdown.Heading && opensBody(b, headings):
			headings++
		case b.Kind == markdown.Comment:
		case b.Kind != markdown.Paragraph || b.Item != nil || b.Quoted || len(b.Prose().Sentences) == 0:
			return ""
		case isWholeSentence(b.Prose().Sentences[0]) && !goesOn(b.Prose().Sentences):
			return ownLabel().ReplaceAllString(b.Prose().Sentences[0].Text, "")
		default:
			return ""
		}
	}
	return ""
}

// opensBody reports whether a heading, which has so many before it, is the title or that of an introduction.
func opensBody(heading *markdown.Block, before int) bool {
	mayBeTitle := heading.Level == 1 || !isOtherSection().MatchString(heading.Title())
	isTitle := before == 0 && mayBeTitle
	return isTitle || introductions[heading.Title()]
}

// goesOn reports whether the first sentence ends at an abbreviation, as in "Acme Inc. customers".
func goesOn(sentences []*markdown.Sentence) bool {
	return len(sentences) > 1 && unicode.IsLower(words.First(sentences[1].Text))
}

func isWholeSentence(s *markdown.Sentence) bool {
	const longest, fewestWords = 400, 4
	if s.InTable || utf8.RuneCountInString(s.Text) > longest || words.HasPrefix(s.Text, "<", "!", "@", "$") {
		return false
	}
	isLongEnough := strings.Count(s.Text, " ")+1 >= fewestWords && !words.HasSuffix(s.Text, ":", "：")
	return words.HasSuffix(s.Text, ".", "。", "!") || isLongEnough
}

var (
	ownLabel       = words.Pattern(`(?i)^(?:\w+ )?(?:description|purpose|summary): +`)
	isOtherSection = words.Pattern(`licen[cs]e|prerequisite|requirement|setup|install|step|note|warning|rule|` +
		`前提|手順|注意`)
	notAboutPurpose = words.Pattern(`(?i)copyright|©|all rights reserved|licen[cs]ed under|spdx-|` +
		`\b(?:todo|fixme|tbd|wip)\b|著作権|無断転載`)

	// purposeVerbs say what a skill does, as "Drafts notes" or as "Draft notes".
	purposeVerbs = words.NewSet(`analyse analyze assess audit automate build classify compare compose convert create
		debug design detect diagnose document draft estimate evaluate explain extract format generate guide help identify
		investigate lint manage migrate optimize orchestrate plan prepare produce provide refactor render research review
		scaffold summarise summarize test transform translate triage troubleshoot validate visualize write`)
	// stepVerbs say it only as "Lists the tags": "List the tags" may be the first step.
	stepVerbs = words.NewSet(`add answer apply check clean collect configure deploy enforce fetch find fix handle
		implement list monitor parse publish query read report run scan search set show sync track turn update verify walk`)
	selfReference = words.Pattern(`(?i)^(?:this (?:skill|agent|command|prompt|guide|workflow) (\w+)|` +
		`use (?:this (?:\w+ )?)?(?:when|to|for) |` +
		`(?:an? )?(?:\w+ )?(?:skill|guide|toolkit|workflow|checklist|reference) (?:for|to|that) )`)
	// caveat matches what makes a sentence a step, a warning or a note on the file's state.
	caveat = words.Pattern(`(?i)\b(?:not|never|no|nothing|don't|must|first|then|next|below|above|following|` +
		`deprecated|obsolete|instead|only|longer)\b|必ず|禁止|ください|まず|最初|次に|以下|下記|非推奨|廃止|ません|ない`)
	japanesePurpose = words.Pattern(`(?:スキル|エージェント|コマンド|ガイド)(?:です|である)?。?$|` +
		`(?:作成|生成|分析|解析|変換|要約|翻訳|レビュー|支援|提供|検証|調査|設計|整形|抽出|評価|自動化)(?:する|します|を行う|を行います)。?$`)
)

func saysWhatItDoes(sentence string) bool {
	if caveat().MatchString(sentence) {
		return false
	}
	if m := selfReference().FindStringSubmatch(sentence); m != nil {
		return m[1] == "" || isThirdPerson(strings.ToLower(m[1]))
	}
	const fewestWords = 3
	isVerb := func(word string) bool { return isThirdPerson(word) || purposeVerbs[word] }
	if list := words.Split(sentence); len(list) >= fewestWords && isVerb(list[0]) {
		// In "Tests are slow" the first word is no verb.
		return !linkingVerbs.HasAny(list[1:min(len(list), 4)]) && !verbOfSubject().MatchString(sentence)
	}
	return japanesePurpose().MatchString(sentence)
}

var (
	linkingVerbs = words.NewSet("is are was were has have will should can may")
	// verbOfSubject matches a second word that makes a noun of the first, as in "Reports go to the CFO".
	verbOfSubject = words.Pattern(`^\w+ (?:(?:live|go|run|belong|come|stay|sit|reside|exist|happen|start|end|` +
		`land|depend|` +
		`fail|pass) (?:in|to|on|at|from|under|with|here|there|into|when|every)|need|require|take|get|use|contain)\b`)
)

func isThirdPerson(word string) bool {
	for ending, base := range map[string]string{"s": "", "es": "", "ies": "y"} {
		stem, hasEnding := strings.CutSuffix(word, ending)
		if isVerb := purposeVerbs[stem+base] || stepVerbs[stem+base]; hasEnding && isVerb {
			return true
		}
	}
	return false
}
