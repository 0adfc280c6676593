package phrase_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

type match struct {
	number int
	span   source.Span
}

func FuzzMatcher(f *testing.F) {
	f.Add("a ab abc abcd abcde bcd 必ず \x1b", "xabcdeab 必ず\x1b[ abc")
	f.Add("aaaa aa", "aaaaaaa")
	f.Fuzz(func(t *testing.T, list, text string) {
		texts := slices.Compact(slices.Sorted(strings.FieldsSeq(list)))
		var got, want []match
		for number, span := range phrase.NewMatcher(texts).All(text) {
			got = append(got, match{number, span})
		}
		for start := range len(text) {
			for number, sought := range texts {
				if strings.HasPrefix(text[start:], sought) {
					want = append(want, match{number, source.At(start, len(sought))})
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q in %q: got %v, want %v", texts, text, got, want)
		}
	})
}

func FuzzAnyCaseMatcher(f *testing.F) {
	f.Add("key passw pwd キー a", "apiKey PassWORD pWd KEY キー A")
	f.Add("token", "a TOKEN")
	f.Fuzz(func(t *testing.T, list, text string) {
		texts := slices.Compact(slices.Sorted(strings.FieldsSeq(words.Lower(list))))
		var got, want []match
		for number, span := range phrase.NewAnyCaseMatcher(texts).All(text) {
			got = append(got, match{number, span})
		}
		for number, span := range phrase.NewMatcher(texts).All(words.Lower(text)) {
			want = append(want, match{number, span})
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q in %q: got %v, want %v", texts, text, got, want)
		}
	})
}
