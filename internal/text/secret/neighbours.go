package secret

import (
	"iter"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Values of no known format are never reported, but an excerpt must not show them either: the
// other half of a key pair, say, or a password in the same list of variables.

// neighbourhood is how many bytes around a credential count as near it.
const neighbourhood = 600

var (
	// passwordNames are those whose value is secret whatever it looks like.
	passwordNames = []string{"secret", "passw", "pwd", "パスワード"}
	secretNames   = append([]string{"token", "key", "credential", "auth", "bearer", "キー", "トークン"}, passwordNames...)
	// namedValue matches what follows one of secretNames: the rest of the name, a separator and a value.
	namedValue = words.Pattern(`^[\w.-]{0,24}\\?["'*` + "`" + `]*([ \t]*[:=：|][*\s]*|,\s*| +)` +
		`(?:"(?:Bearer |Basic )?([^"\\\n]{6,80})"|\\?["'` + "`" + `]?(?:Bearer |Basic )?([^\s"'\\,;}` + "`" + `]+))`)
	// login matches what follows the flag by which curl takes a user and a password.
	login        = words.Pattern(`^["'\\]*[^\s:]+:([^\s"'\\]{6,})`)
	urlPassword  = words.Pattern(`^[^\s/:@]*:([^\s/@]{6,})@`)
	longRun      = words.Pattern(`[A-Za-z0-9+/_=-]{20,}`)
	longestValue = 2 << 10
)

// neighbours returns the values in text that may be secret although no format says so.
func neighbours(text string, credentials []Match) []source.Span {
	near := surroundings(text, credentials)
	found := slices.Concat(
		namedValues(text, near),
		passwordsAfter(text, "://", urlPassword), passwordsAfter(text, " -u ", login), passwordsAfter(text, "--user ", login),
	)
	for _, area := range near {
		for _, m := range longRun().FindAllStringIndex(area.Of(text), -1) {
			if run := (source.Span{Start: m[0], End: m[1]}).Shift(area.Start); looksGenerated(run.Of(text)) {
				found = append(found, run)
			}
		}
	}
	// A credential keeps its prefix, which tells the reader what to revoke.
	return slices.DeleteFunc(found, func(value source.Span) bool {
		i := sort.Search(len(credentials), func(i int) bool { return credentials[i].End > value.Start })
		return i < len(credentials) && credentials[i].Start < value.End && credentials[i].End >= value.End
	})
}

// surroundings returns the parts of text that are near a credential, in order and without overlap.
func surroundings(text string, credentials []Match) []source.Span {
	var areas []source.Span
	for _, m := range credentials {
		area := source.Span{Start: max(0, m.Start-neighbourhood), End: min(len(text), m.End+neighbourhood)}
		if last := len(areas) - 1; last >= 0 && areas[last].End >= area.Start {
			areas[last].End = area.End
		} else {
			areas = append(areas, area)
		}
	}
	return areas
}

var secretNameMatcher = sync.OnceValue(func() *phrase.Matcher { return phrase.NewAnyCaseMatcher(secretNames) })

// namedValues returns the values whose names say that they are secret.
func namedValues(text string, near []source.Span) []source.Span {
	var found []source.Span
	ends := make([][]int, len(secretNames))
	for n, span := range secretNameMatcher().All(text) {
		ends[n] = append(ends[n], span.End)
	}
	for n, name := range secretNames {
		done := 0
		for _, end := range ends[n] {
			isAnyValueSecret := len(near) > 0 || slices.Contains(passwordNames, name)
			if mayBeSecret := isAnyValueSecret || hasLongWord(text[end:]); end < done || !mayBeSecret {
				continue
			}
			m := namedValue().FindStringSubmatchIndex(text[end:min(len(text), end+longestValue)])
			if m == nil {
				continue
			}
			value := source.Span{Start: max(m[4], m[6]), End: max(m[5], m[7])}.Shift(end)
			_, isNear := source.Within(near, value.Start)
			isAssigned := strings.ContainsAny(text[end+m[2]:end+m[3]], ":=：") && isLiteral(value.Of(text))
			isPassword := slices.Contains(passwordNames, name) && strings.ContainsAny(value.Of(text), "0123456789")
			mayBeSecret := isNear || isPassword
			if isTold := isAssigned && mayBeSecret; isTold || looksGenerated(value.Of(text)) {
				found, done = append(found, value), value.End
			}
		}
	}
	return found
}

// hasLongWord spares most prose the pattern: it reports whether a generated value could begin near the start of text.
func hasLongWord(text string) bool {
	const reach = 80
	for word := range strings.FieldsSeq(text[:min(len(text), reach)]) {
		if len(word) >= shortestGenerated {
			return true
		}
	}
	return false
}

const shortestGenerated = 16

func passwordsAfter(text, mark string, form func() *regexp.Regexp) []source.Span {
	var found []source.Span
	for end := range endsOf(text, mark) {
		m := form().FindStringSubmatchIndex(text[end:min(len(text), end+longestValue)])
		if m == nil {
			continue
		}
		password := source.Span{Start: m[2], End: m[3]}.Shift(end)
		if isLiteral(password.Of(text)) && !words.ContainsAny(opening(password.Of(text)), "pass", "secret") {
			found = append(found, password)
		}
	}
	return found
}

// endsOf yields the offset after each occurrence of part in text.
func endsOf(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; {
			i := strings.Index(text[at:], part)
			if at += i + len(part); i < 0 || !yield(at) {
				return
			}
		}
	}
}

// isLiteral tells a value from a variable, a placeholder and the start of a nested structure.
func isLiteral(value string) bool {
	const shortest = 6
	return len(value) >= shortest && !words.HasPrefix(value, "$", "<", "{", "[", "%", "*", "-----")
}

// looksGenerated reports whether value changes between capitals, small letters and digits more often than words do.
func looksGenerated(value string) bool {
	if len(value) < shortestGenerated || !isLiteral(value) {
		return false
	}
	const capital, small = 2, 3 // ASCII has a block of 32 for digits, and one for each of these
	changes, previous := 0, byte(0)
	for _, c := range []byte(value) {
		if !words.IsByte(c) || c == '_' {
			continue
		}
		class := c / 32
		if beginsWord := previous == capital && class == small; class != previous && !beginsWord {
			changes++
		}
		previous = class
	}
	return 4*changes >= len(value) && !isPlaceholder(value)
}
