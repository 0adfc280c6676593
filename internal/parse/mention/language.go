package mention

import (
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/internal/text/words"
)

// commonElsewhere are frequent words of other languages in Latin letters, and none of English.
var commonElsewhere = words.NewSet(`el los las del que para con por una eliminado não foi uma removido les des est une
	dans pour avec supprimé der das und nicht ist wurde mit für il che della sono niet het een wordt nie jest się yang
	dan tidak`)

// IsUnderstood reports whether a line is in a language whose cues are known: English, Japanese or Chinese.
func IsUnderstood(line string) bool {
	isOtherLetter := func(r rune) bool {
		isKnown := r <= unicode.MaxASCII || r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		return !isKnown && unicode.IsLetter(r)
	}
	return !strings.ContainsFunc(line, isOtherLetter) && !commonElsewhere.HasAny(words.Split(line))
}
