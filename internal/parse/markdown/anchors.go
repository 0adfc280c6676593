package markdown

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

var explicitAnchor = words.Pattern(`\b(?:id|name)=["']?([^"'\s>]+)|\{#([^}\s]+)`)

// Anchors returns what a fragment may lead to in a text, each reduced to its letters and digits. Renderers differ in
// the rest, and an agent needs none of it. It errs towards more, and so needs no parser.
func Anchors(text string) []string {
	var anchors []string
	above, hasExplicit := "", words.ContainsAny(text, "id=", "name=", "{#")
	for span := range source.Lines(text, source.Start(text)) {
		line := strings.TrimLeft(span.Of(text), " \t>")
		switch {
		case words.HasPrefix(line, "#", "<h", "<summary", "**"):
			anchors = append(anchors, anchorKey(line))
		case words.HasPrefix(line, "===", "---"):
			anchors = append(anchors, anchorKey(above))
		}
		if hasExplicit && words.ContainsAny(line, "id=", "name=", "{#") {
			for _, m := range explicitAnchor().FindAllStringSubmatch(line, -1) {
				anchors = append(anchors, anchorKey(cmp.Or(m[1:]...)))
			}
		}
		above = line
	}
	return anchors
}

var lineAnchor = words.Pattern(`^(?:L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|top|readme|)$`)

// AnchorFor returns the one of anchors that a reader would take a fragment for: the same, or one that holds it.
// If there is none, it returns the anchor that the fragment asks for.
func AnchorFor(fragment string, anchors []string) (anchor string, ok bool) {
	// A number at the end counts repeats, and one at the start may have changed with the order of the headings.
	wanted := anchorKey(strings.Trim(strings.TrimPrefix(fragment, "user-content-"), "-0123456789"))
	if wanted == "" || lineAnchor().MatchString(fragment) {
		return wanted, true
	}
	if i := slices.IndexFunc(anchors, func(anchor string) bool { return strings.Contains(anchor, wanted) }); i >= 0 {
		return anchors[i], true
	}
	return wanted, false
}

// HasAsTerm reports whether text has the fragment in backticks, as a table of options does. An agent finds that too.
func HasAsTerm(text, fragment string) bool {
	if strings.Contains(text, "<"+fragment+">") {
		return true // some prompts have tags in place of headings
	}
	isTerm := false
	for part := range strings.SplitSeq(text, "`") {
		if isTerm && len(part) <= 2*len(fragment) && anchorKey(part) == anchorKey(fragment) {
			return true
		}
		isTerm = !isTerm
	}
	return false
}

var linkTarget = words.Pattern(`\]\([^)]*\)|</?\w+[^>]*>|&\w+;`)

func anchorKey(text string) string {
	if strings.ContainsAny(text, "]&") {
		text = linkTarget().ReplaceAllString(text, "")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
