// Package markdown flattens a file's Markdown into its blocks and sentences, with their bytes in the
// source. Nothing is parsed until a check asks for it, and nothing twice.
package markdown

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Doc is the body of a file. It is not safe for concurrent use.
type Doc struct {
	nesting    *nesting // nil until it is asked for
	hasHeading map[*regexp.Regexp]bool

	Text   string // the whole file
	Body   int    // where the Markdown begins
	blocks []*Block
	title  *Block
	parsed bool
	tree   *tree
}

// New returns the Markdown that begins at body in text.
func New(text string, body int) *Doc { return &Doc{Text: text, Body: body} }

// Reuse spares the parser if other, which may be nil, has parsed the same body. A fix to the frontmatter leaves it so.
func (d *Doc) Reuse(other *Doc) *Doc {
	if other != nil && d.IsLike(other) {
		d.tree = other.tree
	}
	return d
}

// IsLike reports whether other is the same body, whatever stands before it.
func (d *Doc) IsLike(other *Doc) bool { return other.Text[other.Body:] == d.Text[d.Body:] }

// Kind is a kind of block.
type Kind uint8

// The kinds.
const (
	Paragraph Kind = iota
	Heading
	Code
	Comment
	Tag        // an HTML or XML tag on a line of its own
	Definition // of a link; Inner is its destination
)

// Block is a block that holds no other blocks.
type Block struct {
	source.Span
	Kind  Kind
	Inner source.Span // the text of a heading, or the lines in a code block
	Level int         // of a heading

	Section *Block // the heading above; for a heading, the one that it is part of
	Lead    *Block // the paragraph that introduces the block's list, or the block itself
	Frame   *Block // the last tag above that has been opened and not closed
	Item    *Item  // the innermost list item
	Group   int    // blocks that stand under the same heading, label and parent item share a number
	Quoted  bool

	Fence *Fence // nil for indented code

	inExampleTag bool
	doc          *Doc
	prose        *Prose
}

// Item is a list item.
type Item struct {
	Start   int
	Ordered bool
	Blocks  int // how many blocks it holds, those of inner lists included
	List    *List
}

// List is a list of items.
type List struct {
	source.Span
	Items   int
	Caption *Block // the paragraph just above, or nil
}

// Fence is the frame of a fenced code block.
type Fence struct {
	Opener source.Span // from the first mark to the end of the line
	Marks  string
	Lang   string // in lower case
	Closed bool
}

// Blocks returns the blocks in order.
func (d *Doc) Blocks() []*Block {
	if !d.parsed {
		d.blocks, d.parsed = flatten(d), true
	}
	return d.blocks
}

// At returns the block that holds offset, or nil.
func (d *Doc) At(offset int) *Block {
	if offset < d.Body {
		return nil
	}
	if b := d.After(offset); b != nil && b.Has(offset) {
		return b
	}
	return nil
}

// After returns the first block that ends after offset, or nil.
func (d *Doc) After(offset int) *Block {
	blocks := d.Blocks()
	if i := sort.Search(len(blocks), func(i int) bool { return blocks[i].End > offset }); i < len(blocks) {
		return blocks[i]
	}
	return nil
}

// Destination returns the destination of the link or definition that begins at offset or just after it,
// with its block. The span is empty if there is none.
func (d *Doc) Destination(offset int) (source.Span, *Block) {
	offset = len(d.Text) - len(strings.TrimLeft(d.Text[offset:], " <"))
	b := d.At(offset)
	switch {
	case b == nil:
		return source.Span{}, nil
	case b.Kind == Definition:
		return b.Inner, b
	default:
		span, _ := source.Within(b.Prose().Links, offset)
		return span, b
	}
}

// SentenceAt returns the sentence of a paragraph that holds offset, or nil.
func (d *Doc) SentenceAt(offset int) *Sentence {
	b := d.At(offset)
	if b == nil || b.Kind != Paragraph {
		return nil
	}
	all := b.Prose().Sentences
	i := sort.Search(len(all), func(i int) bool { return all[i].Start > offset })
	if len(all) == 0 {
		return nil
	}
	return all[max(0, i-1)]
}

// Title returns the text of a heading or a label in lower case, without marks around it.
func (b *Block) Title() string {
	const longest = 300
	text := b.Inner.Of(b.doc.Text)
	return strings.ToLower(strings.Trim(text[max(0, len(text)-longest):], " *_`:：#"))
}

var (
	exampleTitle = words.Pattern(`^[^\p{L}]*(?:examples?|samples?)\b|\b(?:examples?|samples?)(?: \(.*\))?$|` +
		`^[^\p{L}]*例|例$|サンプル|示例`)
	exampleLead = words.Pattern(`\b(?:examples?|e\.g|for instance|such as|` +
		`like this|this format|before|after|bad|good|wrong|incorrect)\W*$|` +
		`^\W*examples?\b|例(?:えば)?\P{L}*$`)
)

// IsExample reports whether the block shows something rather than says it.
func (b *Block) IsExample() bool {
	for h := b.Section; h != nil && h.Level > 1; h = h.Section {
		if title := h.Title(); words.ContainsAny(title, "ample", "例", "サンプル") && exampleTitle().MatchString(title) {
			return true
		}
	}
	for lead := b.Lead; lead != nil; lead = lead.Lead {
		if lead.IsLabel() && exampleLead().MatchString(lead.Title()) {
			return true
		}
	}
	return b.inExampleTag
}

// IsFileTitle reports whether a heading is the one that the file begins with, which names no part of it.
func (b *Block) IsFileTitle() bool { return b == b.doc.title }

// IsLabel reports whether a paragraph introduces what follows it.
func (b *Block) IsLabel() bool {
	text := b.Of(b.doc.Text)
	const longestLabel = 80
	isBoldLine := strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**") && len(text) < longestLabel
	return isBoldLine || words.HasSuffix(strings.TrimRight(text, "*_"), ":", "：")
}

// Doc returns the body that the block is in.
func (b *Block) Doc() *Doc { return b.doc }

// HasHeading reports whether a heading's title matches.
func (d *Doc) HasHeading(title *regexp.Regexp) bool {
	has, isKnown := d.hasHeading[title]
	if !isKnown {
		has = slices.ContainsFunc(d.Blocks(), func(b *Block) bool {
			return b.Kind == Heading && title.MatchString(b.Title())
		})
		if d.hasHeading == nil {
			d.hasHeading = map[*regexp.Regexp]bool{}
		}
		d.hasHeading[title] = has
	}
	return has
}

// File returns the text of the file that the block is in.
func (b *Block) File() string { return b.doc.Text }

// HasDetail reports whether the block is a list item that holds more blocks.
func (b *Block) HasDetail() bool { return b.Item != nil && b.Item.Blocks > 1 }
