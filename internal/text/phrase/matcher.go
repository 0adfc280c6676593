package phrase

import (
	"iter"
	"math"
	"strings"

	"github.com/skillvet/skillvet/internal/text/source"
)

// Matcher finds many literal texts in one pass. It is safe for concurrent use.
//
// An automaton waits at each byte for the state of the last. This looks at each place alone, which a processor does
// for several at once, and walks its tree only where four bytes may begin a text.
type Matcher struct {
	// follows has, for each two bytes, a bit for the two that may come next.
	follows *[1 << 16]uint16
	roots   [256]*node
	only    string // the text, if there is just one
}

// node is the beginning of some texts.
type node struct {
	text     int    // the number of the one that ends here, or noText
	edges    string // the bytes that may come next
	children []*node
}

const noText = -1

// NewMatcher returns the matcher of texts, which must differ, and of which none may be empty.
func NewMatcher(texts []string) *Matcher {
	m := &Matcher{follows: new([1 << 16]uint16)}
	if len(texts) == 1 {
		m.only = texts[0]
	}
	for number, text := range texts {
		m.allow(text)
		if m.roots[text[0]] == nil {
			m.roots[text[0]] = &node{text: noText}
		}
		m.roots[text[0]].add(text[1:], number)
	}
	return m
}

// NewAnyCaseMatcher returns the matcher of texts in lower case, whose ASCII letters may be written in either.
func NewAnyCaseMatcher(texts []string) *Matcher {
	const lookedAt = 4
	m := NewMatcher(texts)
	m.only = ""
	for _, text := range texts {
		for _, start := range spellings(text[:min(len(text), lookedAt)]) {
			m.allow(start)
		}
	}
	for _, root := range m.roots {
		if root != nil {
			root.addCapitals()
		}
	}
	for c := byte('a'); c <= 'z'; c++ {
		m.roots[capital(c)] = m.roots[c]
	}
	return m
}

func capital(c byte) byte {
	if 'a' <= c && c <= 'z' {
		return c - 'a' + 'A'
	}
	return c
}

// spellings returns text with each choice of its letters in capitals.
func spellings(text string) []string {
	if text == "" {
		return []string{""}
	}
	var all []string
	for _, rest := range spellings(text[1:]) {
		all = append(all, text[:1]+rest, string([]byte{capital(text[0])})+rest)
	}
	return all
}

func (n *node) addCapitals() {
	for i, child := range n.children {
		if c := n.edges[i]; capital(c) != c {
			n.edges, n.children = n.edges+string(capital(c)), append(n.children, child)
		}
		child.addCapitals()
	}
}

func (m *Matcher) allow(text string) {
	const anything = math.MaxUint16
	switch len(text) {
	case 1:
		for second := range 256 {
			m.follows[int(text[0])|second<<8] = anything
		}
	case 2, 3:
		m.follows[int(text[0])|int(text[1])<<8] = anything
	default:
		four := fourAt(text, 0)
		m.follows[uint16(four)] |= 1 << bitOf(four)
	}
}

func fourAt(text string, at int) uint32 {
	four := text[at : at+4]
	return uint32(four[0]) | uint32(four[1])<<8 | uint32(four[2])<<16 | uint32(four[3])<<24
}

func bitOf(four uint32) uint32 { return four * 0x9e3779b1 >> 28 }

func (n *node) add(rest string, number int) {
	for i := range len(rest) {
		child := n.child(rest[i])
		if child == nil {
			child = &node{text: noText}
			n.edges, n.children = n.edges+rest[i:i+1], append(n.children, child)
		}
		n = child
	}
	n.text = number
}

func (n *node) child(edge byte) *node {
	for i := range len(n.edges) {
		if n.edges[i] == edge {
			return n.children[i]
		}
	}
	return nil
}

// All yields the number and the place of each match, in the order of their starts, and the shorter first.
func (m *Matcher) All(text string) iter.Seq2[int, source.Span] {
	return func(yield func(int, source.Span) bool) {
		for start := m.skip(text, 0); start < len(text); start = m.skip(text, start+1) {
			for n, end := m.roots[text[start]], start+1; n != nil; end++ {
				if n.text != noText && !yield(n.text, source.Span{Start: start, End: end}) {
					return
				}
				if end == len(text) {
					break
				}
				n = n.child(text[end])
			}
		}
	}
}

// skip returns the first place from at on where a text may begin.
func (m *Matcher) skip(text string, at int) int {
	if m.only != "" {
		before, _, _ := strings.Cut(text[at:], m.only)
		return at + len(before)
	}
	follows := m.follows
	_ = follows[0] // one check for nil, and none in the loop
	for ; at >= 0 && at < len(text)-3; at++ {
		if four := fourAt(text, at); uint32(follows[uint16(four)])>>bitOf(four)&1 != 0 {
			break
		}
	}
	return at
}
