package secret

import (
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// pieceLength is the length from which a part of a hidden value is recognised in other text.
const pieceLength = 8

// Masker hides the secrets of one text: in the text itself, and in all that is made from it.
type Masker struct {
	// Text has an asterisk for each byte of a secret, so that offsets and lines still hold.
	Text   string
	pieces map[string]bool
}

// NewMasker returns the masker of text, in which hits were found.
func NewMasker(text string, hits phrase.Hits) *Masker {
	hidden := hiddenAt(text, hits)
	m := &Masker{Text: withAsterisks(text, hidden), pieces: map[string]bool{}}
	for _, span := range hidden {
		for word := range strings.FieldsSeq(span.Of(text)) {
			for i := 0; i+pieceLength <= len(word); i++ {
				m.pieces[word[i:i+pieceLength]] = true
			}
		}
	}
	return m
}

// Mask hides the secrets in a message or a draft, even where it holds only a part of one.
func (m *Masker) Mask(derived string) string {
	if len(m.pieces) == 0 {
		return Mask(derived)
	}
	hidden := hiddenSpans(derived)
	for i := 0; i+pieceLength <= len(derived); i++ {
		if m.pieces[derived[i:i+pieceLength]] {
			hidden = append(hidden, source.At(i, pieceLength))
		}
	}
	return withAsterisks(derived, hidden)
}

// Leaks reports whether derived shows a secret.
func (m *Masker) Leaks(derived string) bool { return m.Mask(derived) != derived }

// Mask returns text with an asterisk for each byte of a secret. A credential keeps its prefix.
func Mask(text string) string { return withAsterisks(text, hiddenSpans(text)) }

// MaskForFingerprint masks text as fingerprints have always been masked, which stored baselines depend on.
func MaskForFingerprint(text string, hits phrase.Hits) string {
	var hidden []source.Span
	for _, m := range findFormats(text, hits, firstFormats) {
		hidden = append(hidden, m.hidden)
	}
	return withAsterisks(text, hidden)
}

func hiddenSpans(text string) []source.Span {
	const shortest = 16
	if len(text) < shortest {
		return nil
	}
	return hiddenAt(text, phrase.Scan(text))
}

func hiddenAt(text string, hits phrase.Hits) []source.Span {
	if words.ContainsAny(text, unseen...) {
		return hiddenAmongUnseen(text)
	}
	return hiddenIn(text, hits)
}

func hiddenIn(text string, hits phrase.Hits) []source.Span {
	credentials := findFormats(text, hits, allFormats)
	hidden := neighbours(text, credentials)
	for _, m := range credentials {
		hidden = append(hidden, m.hidden)
	}
	return hidden
}

// unseen may stand inside a secret and leave it readable. UTF-16 has a NUL beside each ASCII character.
var unseen = []string{"\x00", "\u200b", "\u200c", "\u200d", "\u2060", "\u00ad"}

func hiddenAmongUnseen(text string) []source.Span {
	offsets, kept := make([]int32, 0, len(text)), make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if length := unseenAt(text[i:]); length > 0 {
			i += length - 1
		} else {
			offsets, kept = append(offsets, int32(i)), append(kept, text[i])
		}
	}
	seen := string(kept)
	hidden := hiddenIn(seen, phrase.Scan(seen))
	for i, span := range hidden {
		hidden[i] = source.Span{Start: int(offsets[span.Start]), End: int(offsets[span.End-1]) + 1}
	}
	return hidden
}

// unseenAt returns the length of the unseen character that text begins with, or 0.
func unseenAt(text string) int {
	if isPlain := 0 < text[0] && text[0] < utf8.RuneSelf; isPlain {
		return 0
	}
	for _, mark := range unseen {
		if strings.HasPrefix(text, mark) {
			return len(mark)
		}
	}
	return 0
}

func withAsterisks(text string, hidden []source.Span) string {
	if len(hidden) == 0 {
		return text
	}
	masked := []byte(text)
	for _, span := range hidden {
		for i := span.Start; i < span.End; i++ {
			if text[i] > ' ' {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}
