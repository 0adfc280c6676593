// Package words has the small tools for text that many checks share.
package words

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Set is a set of words.
type Set map[string]bool

// NewSet returns the set of the words in list, which white space separates.
func NewSet(list string) Set {
	fields := strings.Fields(list)
	set := make(Set, len(fields))
	for _, word := range fields {
		set[word] = true
	}
	return set
}

// HasAny reports whether one of list is in the set.
func (s Set) HasAny(list []string) bool {
	return slices.ContainsFunc(list, func(word string) bool { return s[word] })
}

// Pattern returns a regular expression that is compiled on first use, which keeps start-up short.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// Split returns the words of text in lower case. Hyphens and apostrophes inside a word stay.
func Split(text string) []string {
	list := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '\''
	})
	for i, word := range list {
		list[i] = strings.Trim(word, "-'")
	}
	return slices.DeleteFunc(list, func(word string) bool { return word == "" })
}

var innerCapital = Pattern(`([a-z0-9])([A-Z])`)

// OfName returns the words of a name or a path in lower case, whether marks or capitals part them.
func OfName(name string) []string {
	return Split(innerCapital().ReplaceAllString(strings.ReplaceAll(name, "-", " "), "$1 $2"))
}

var commonWords = NewSet(`a an the and or of to in for with use when this that is are on from it its by as you do
	not must never always any all be user asks skill agent`)

// Terms returns the distinct words of text that carry meaning, sorted. Text without spaces gives pairs of characters.
func Terms(text string) []string {
	var list []string
	for _, word := range Split(text) {
		previous := rune(0)
		for _, r := range word {
			if IsCJK(previous) && IsCJK(r) && !(unicode.Is(unicode.Hiragana, previous) && unicode.Is(unicode.Hiragana, r)) {
				list = append(list, string([]rune{previous, r}))
			}
			previous = r
		}
		for part := range strings.FieldsFuncSeq(word, IsCJK) {
			if !commonWords[part] {
				list = append(list, strings.TrimSuffix(part, "s"))
			}
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// Squeeze returns text with each run of white space as one space, and none at the ends.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// ContainsAny reports whether text holds one of parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// HasPrefix reports whether text begins with one of prefixes.
func HasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// HasSuffix reports whether text ends with one of suffixes.
func HasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// IsByte reports whether c can be part of an ASCII word or identifier.
func IsByte(c byte) bool { return wordBytes[c] }

var wordBytes = func() (table [256]bool) {
	for _, c := range "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		table[c] = true
	}
	return table
}()

// IsWhole reports whether text[start:end] is not part of a longer ASCII word.
func IsWhole(text string, start, end int) bool {
	return isBoundary(text, start) && isBoundary(text, end)
}

// isBoundary reports whether offset is not in the middle of an ASCII word.
func isBoundary(text string, offset int) bool {
	return offset == 0 || offset == len(text) || !IsByte(text[offset-1]) || !IsByte(text[offset])
}

// IsWholeName is IsWhole for a name, of which a hyphen may be a part.
func IsWholeName(text string, start, end int) bool {
	joinedBefore := start > 1 && text[start-1] == '-' && IsByte(text[start-2])
	joinedAfter := end+1 < len(text) && text[end] == '-' && IsByte(text[end+1])
	return IsWhole(text, start, end) && !joinedBefore && !joinedAfter
}

// Index returns the offset of the first whole occurrence of word in text, or -1.
func Index(text, word string) int {
	for from := 0; word != ""; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			break
		}
		if from += i; IsWhole(text, from, from+len(word)) {
			return from
		}
		from++
	}
	return -1
}

// Offsets returns where each occurrence of part begins in text.
func Offsets(text, part string) (offsets []int) {
	for at := 0; ; at += len(part) {
		i := strings.Index(text[at:], part)
		if i < 0 {
			return offsets
		}
		at += i
		offsets = append(offsets, at)
	}
}

// Lower returns text with its ASCII letters in lower case, so that offsets still hold.
func Lower(text string) string {
	lower := make([]byte, len(text))
	for i := range len(text) {
		lower[i] = lowerBytes[text[i]]
	}
	return string(lower)
}

var lowerBytes = func() (table [256]byte) {
	for c := range table {
		if table[c] = byte(c); 'A' <= c && c <= 'Z' {
			table[c] += 'a' - 'A'
		}
	}
	return table
}()

// IsCJK reports whether r belongs to a script that puts no spaces between words.
func IsCJK(r rune) bool {
	if r < 0x3000 {
		return false
	}
	isKanaOrPunctuation := r <= 0x30ff
	isWidthVariant := 0xff00 <= r && r <= 0xffef
	return isKanaOrPunctuation || isWidthVariant || unicode.Is(unicode.Han, r)
}

// HasHiragana reports whether text has a letter that only Japanese has.
func HasHiragana(text string) bool {
	const firstByte = 0xe3 // of each of them, and quickly found
	at := strings.IndexByte(text, firstByte)
	return at >= 0 && strings.ContainsFunc(text[at:], func(c rune) bool { return 'ぁ' <= c && c <= 'ゖ' })
}

// First returns the first character of text.
func First(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

// Last returns the last character of text.
func Last(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// Nearest returns the one known word that word is a near miss of: it differs in letter case or
// separators, by two swapped letters, or by one letter (two in a long word).
func Nearest(word string, known []string) (string, bool) {
	const short, long = 4, 12 // a short word is one letter away from too many others
	folded := fold(word)
	best, fewest, ties := "", 3, 0
	for _, candidate := range known {
		other, limit := fold(candidate), 1
		switch {
		case len(other) < short:
			limit = 0
		case len(other) >= long:
			limit = 2
		}
		if candidate == word || max(len(folded)-len(other), len(other)-len(folded)) > limit || isSetAside(word, candidate) {
			continue
		}
		distance := levenshtein.ComputeDistance(folded, other)
		if distance == 2 && swapped(folded, other) {
			distance = 1
		}
		switch {
		case distance > limit || distance > fewest || candidate == best:
		case distance == fewest:
			ties++
		default:
			best, fewest, ties = candidate, distance, 0
		}
	}
	return best, best != "" && ties == 0
}

// MostAlike returns up to three of names that share the most with name, the nearest first. None is plainly unrelated.
func MostAlike(name string, names []string) []string {
	const mostNames, longest, leastShare = 3, 80, 0.6
	share := map[string]float64{}
	for _, other := range names {
		a, b := fold(strings.TrimSuffix(name, path.Ext(name))), fold(strings.TrimSuffix(other, path.Ext(other)))
		if length := max(len(a), len(b)); other != name && 0 < length && length <= longest {
			share[other] = 1 - float64(levenshtein.ComputeDistance(a, b))/float64(length)
		}
		if isPart := strings.Contains(a, b) || strings.Contains(b, a); isPart && other != name && min(len(a), len(b)) > 3 {
			share[other] = max(share[other], leastShare)
		}
	}
	maps.DeleteFunc(share, func(_ string, common float64) bool { return common < leastShare })
	alike := slices.Sorted(maps.Keys(share))
	slices.SortStableFunc(alike, func(a, b string) int { return cmp.Compare(share[b], share[a]) })
	return alike[:min(len(alike), mostNames)]
}

// isSetAside reports whether word is known with something added on purpose, as in x-tools, #Stop and unallowed-tools.
func isSetAside(word, known string) bool {
	isMark := func(r rune) bool { return !unicode.IsLetter(r) }
	trimmed := strings.TrimSpace(word)
	addsMarkBefore := isMark(First(trimmed)) && !isMark(First(known))
	addsMarkAfter := isMark(Last(trimmed)) && !isMark(Last(known))
	addsMark := addsMarkBefore || addsMarkAfter
	if prefix, ok := strings.CutSuffix(fold(word), fold(known)); ok && prefix != "" {
		isDoubledLetter := strings.HasPrefix(fold(known), prefix) && len(prefix) == 1
		return !isDoubledLetter
	}
	return addsMark
}

// Alike reports whether a and b differ in letter case and separators alone.
func Alike(a, b string) bool { return fold(a) == fold(b) }

func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
}

func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
