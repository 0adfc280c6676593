package mention

import (
	"strings"

	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Stance is the ways in which a text holds back from saying that a thing is there now. They combine with |.
type Stance uint16

// The stances. A plain mention has none.
const (
	Unread    Stance = 1 << iota // it stands in frontmatter, a comment, or code of another language
	Example                      // it stands for any such thing
	Made                         // the reader is to make it
	Built                        // a tool makes it, and git does not keep it
	Optional                     // it may be absent
	Gone                         // the text tells of its end, or warns against it
	Ended                        // the text says in so many words that it exists no more
	Elsewhere                    // it is in another project
	Recorded                     // it stands in a record of how things were
	Banned                       // the reader is told never to use or make it, or to delete it
	Unmarked                     // it stands inside a literal text that is not known to be a shell's
)

// Has reports whether s has one of stances.
func (s Stance) Has(stances Stance) bool { return s&stances != 0 }

// A cue counts before the mention, or anywhere in its sentence. In Japanese what is done to a thing follows it.
var (
	exampleBefore = words.Pattern(`\b(?:e\.g|eg|for example|for instance|such as|like|something like|say|imagine|` +
		`suppose|(?:pascal|camel|kebab|snake)[-_ ]?case)\b|\bnaming\W*:|case\W*\([\x1a, ]*$|` +
		`^\W*(?:(?:examples?|bad|good|wrong)\b|(?:pattern|format|(?:not )?ok)\W*:)|❌|例えば|たとえば|例[:：]|例如`)
	exampleAfter = words.Pattern(`^\W*\(examples?\)|^[^。]{0,6}(?:のような|のように|など)`)
	madeBefore   = words.Pattern(`\b(?:(?:re)?creat(?:e|es|ed|ing)|(?:re)?generat(?:e|es|ed|ing)|sav(?:e|es|ed|ing)|` +
		`writ(?:e|es|ten|ing)|outputs?|produc(?:e|es|ed)|emits?|dumps?|scaffolds?|append|archived?|installs? (?:in)?to|` +
		`cop(?:y|ies|ied) [^.]* to|stor(?:e|es|ed) [^.]*\b(?:in|at|under)|add an?|(?:new|temp|temporary) (?:\w+ )?` +
		`(?:file|folder|directory)|artifacts?)\b`)
	madeAfter = words.Pattern(`^\W*(?:(?:is|are|will be|gets?) (?:\w+ )?)?(?:auto-?)?(?:generated|created|written)\b|` +
		`^[^。]{0,12}(?:作成|生成|保存|出力|書き出|書き込|追記|创建|输出)`)
	built = words.Pattern(`\b(?:git-?ignored|untracked|excluded locally|(?:not|never) (?:committed|tracked|checked in)|` +
		`(?:generated|build|local) (?:artifact|output)s?|at (?:runtime|build time))\b`)
	optionalBefore = words.Pattern(`\b(?:look for|check for|falls? back to|ignor(?:e|es|ing)|exclud(?:e|es|ing)|skip)\b`)
	optional       = words.Pattern(`\b(?:if|when|where|whether|unless) (?:\S+ ){0,5}(?:exists?|present|available|found|` +
		`missing|absent)\b|\bif (?:any[^ ]|there|the (?:repo|project)\w* has)|\b(?:optional(?:ly)?|planned|proposed|` +
		`coming|upcoming|later release|not yet|may (?:not )?exist|in (?:the )?future)\b|あれば|存在する場合|存在すれば|予定|任意`)
	gone = words.Pattern(`\b(?:remov(?:ed|al)|delet(?:e|ed|ion)|dropped|retired|gone|no longer|` +
		`formerly|former|previously|` +
		`used to|legacy|deprecated|obsolete|old(?:er)?|out of date|superseded|replac(?:es|ed)|renamed|moved|` +
		`migrat(?:ed|ing)|was|were|` +
		`historical(?:ly)?|originally|(?:ported|extracted|split|merged|folded) (?:out )?(?:from|into)|pre-\w+|stale|` +
		`(?:re-?add|reintroduc|re-introduc|resurrect|reviv)\w*|(?:not|n't|never) exists?|there (?:is|are) no|` +
		`matches nothing|rid of|lived|comes? back|is now|until)\b|^\W*(?:before|from|was)\W*[:：]|存在しな|存在しませ|ありません|もうない|` +
		`ていた|だった|削除(?:済|され|した)|廃止|旧|従来|以前|統合され|移行|移動(?:済|され|した)|使わない|使用しない|已删除|已废弃`)
	ended = words.Pattern(`\bno longer (?:exists?|ships?|available)\b|` +
		`\b(?:is|was|were|been) (?:removed|deleted|retired)\b`)
	deniedBefore = words.Pattern(`\b(?:no|not|never|don't|doesn't|avoid|instead of|rather than|without|nor)\b` +
		`(?:[^,;:—]{0,40}|[\x1a\s,]*(?:or|and)?[\x1a\s]*)$`)
	deletedAfter = words.Pattern(`^[^。]{0,16}(?:削除|除去)`)
	bannedBefore = words.Pattern(`\b(?:never|not|n't) (?:use|create|add|put \w+ in) \x1a?$`)
	elsewhere    = words.Pattern(`\b(?:user's|users'|their|that|other|another|target|downstream|upstream|` +
		`consumer|consuming|` +
		`separate|sibling|external|generated|host) (?:own )?(?:\S+ )?(?:repo|repository|project|app|checkout)s?\b|` +
		`\b(?:plugin|skill|tool|framework|library) defaults to\b|` +
		`\bin your (?:repo|repository|project|app)\b|\b(?:in|to) your \x1a|` +
		`\b(?:in|on|of|from) the \S+ (?:repo|repository|branch|tag|fork)\b|` +
		`\x1a (?:branch|tag)\b|(?:[^こ]の|別の?|[\w\x1a] ?)(?:リポジトリ|ブランチ)|ユーザーの`)
	foreignHeading = words.Pattern(`\b(?:upstream|downstream|(?:other|related|external) (?:repo|project)\w*)\b`)
	planHeading    = words.Pattern(`\b(?:target|proposed|desired) (?:\w+ )?(?:structure|layout|architecture)\b`)
	aside          = words.Pattern(`\([^()]*\)`)
	pastColumn     = words.Pattern(`(?i)\| *\**(?:before|old|from|was|previous\w*|former\w*|legacy|旧|変更前)` +
		`[^|]{0,20}\|`)
	recordHeading = words.Pattern(`^\W*(?:(?:version|change|revision) history|history|changelog|release notes|` +
		`recent (?:updates|changes))\W*$|` +
		`\b(?:inlined|archived|migration complete)\b|(?:変更|更新|改訂)履歴|移行完了`)
	pastHeading = words.Pattern(`\b(?:history|changelog|removed|deprecated|legacy|retired|migrated|roadmap|planned|` +
		`future|sources|what changed|recent (?:work|fixes))\b|履歴|廃止`)
)

// switchesBranch matches a step after which the next ones are done on a named branch.
var switchesBranch = words.Pattern("(?i)\\b(?:check ?out|switch to) the `[^`]+` branch")

// How far a cue may stand from a mention, in bytes.
const reachInList, reachInSentence = 300, 1000

// StanceAt reads how the text speaks of what stands at span.
func StanceAt(doc *markdown.Doc, span source.Span) Stance {
	b := doc.At(span.Start)
	if b == nil || b.Kind > markdown.Code {
		return Unread
	}
	var stance Stance
	if b.IsExample() {
		stance |= Example
	}
	if doc.IsInShownText(span.Start) {
		stance |= Example | Elsewhere // a whole document that is shown is about a project of its own
	}
	for h := b.Section; h != nil && h.Level > 1; h = h.Section {
		if pastHeading().MatchString(h.Title()) {
			stance |= Gone
		}
		if recordHeading().MatchString(h.Title()) {
			stance |= Recorded
		}
		if planHeading().MatchString(h.Title()) {
			stance |= Optional
		}
		if foreignHeading().MatchString(h.Title()) {
			stance |= Elsewhere
		}
	}
	if b.Kind == markdown.Code {
		return stance | stanceInCode(doc, b, span)
	}
	if header := source.Line(doc.Text, b.Start); pastColumn().MatchString(header.Of(doc.Text)) {
		stance |= Recorded
	}
	before, after := wordsAround(doc, b, span)
	if isInsideLiteral := strings.HasSuffix(before, strings.Repeat(string(markdown.Blank), 2)); isInsideLiteral {
		stance |= Unmarked
	}
	code, inCode := source.Within(b.Prose().Code, span.Start)
	if inCode && worksElsewhere(doc.Text[code.Start:span.Start]) {
		stance |= Elsewhere
	}
	if b.Item != nil && switchesBranch().MatchString(doc.Text[max(b.Item.List.Start, b.Start-reachInList):b.Start]) {
		stance |= Elsewhere
	}
	if b.Lead != nil && len(b.Prose().Sentences) > 0 && b.Prose().Sentences[0].End > span.Start {
		// What an item is to have done to it may be said in the lead of its list.
		stance |= stanceOf(lastSentence(b.Lead), "") &^ Made
		if isOnlyNamed := len(words.Split(before)) <= 1; isOnlyNamed {
			stance |= stanceOf(lastSentence(b.Lead), "")
		}
	}
	return stance | stanceOf(before, after)
}

func stanceOf(before, after string) Stance {
	var stance Stance
	before, after = strings.ToLower(before), strings.ToLower(after)
	before = aside().ReplaceAllString(before, "")
	whole := before + string(markdown.Blank) + after
	for cue, isThere := range map[Stance]bool{
		Example:   exampleBefore().MatchString(before) || exampleAfter().MatchString(after),
		Made:      madeBefore().MatchString(before) || madeAfter().MatchString(after),
		Built:     built().MatchString(whole),
		Optional:  optionalBefore().MatchString(before) || optional().MatchString(whole),
		Gone:      gone().MatchString(whole) || deniedBefore().MatchString(before),
		Ended:     ended().MatchString(whole),
		Elsewhere: elsewhere().MatchString(whole),
		Banned:    bannedBefore().MatchString(before) || deletedAfter().MatchString(after),
	} {
		if isThere {
			stance |= cue
		}
	}
	return stance
}

// wordsAround returns the sentence, or the row of a table, on both sides of span, with its code blanked out.
func wordsAround(doc *markdown.Doc, b *markdown.Block, span source.Span) (before, after string) {
	line := source.Line(doc.Text, span.Start)
	for _, s := range b.Prose().Sentences {
		isSameRow := s.InTable && line.Overlaps(s.Span)
		if isSameRow || s.Overlaps(span) {
			before += " " + s.Bare[s.Index(span.Start-reachInSentence):s.Index(span.Start)]
			after += s.Bare[s.Index(span.End):s.Index(span.End+reachInSentence)] + " "
		}
	}
	return before, after
}

func lastSentence(b *markdown.Block) string {
	if all := b.Prose().Sentences; len(all) > 0 {
		return all[len(all)-1].Bare
	}
	return ""
}
