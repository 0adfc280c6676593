package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// maxParagraph is the size at which a paragraph is cut in two, which bounds the cost of parsing one.
const maxParagraph = 16 << 10

// tree is the library's parse of a body, with offsets from the body's start.
type tree struct {
	root    ast.Node
	closers closers
}

type flattener struct {
	doc      *Doc
	blocks   []*Block
	spare    []Block // blocks are allocated many at a time
	section  *Block
	tag      *Block
	groups   int
	examples int // example tags that are open
}

// frame is what the blocks in one container share.
type frame struct {
	item   *Item
	lead   *Block
	group  int
	quoted bool
}

func flatten(d *Doc) []*Block {
	if d.tree == nil {
		d.tree = &tree{closers: closers{}}
		pc := parser.NewContext()
		pc.Set(closersKey, d.tree.closers)
		// The library sees no empty list item before a CR. A space keeps every offset.
		body := strings.ReplaceAll(d.Text[d.Body:], "\r\n", " \n")
		d.tree.root = blockParser().ParseStringSource(body, parser.WithContext(pc))
	}
	f := &flattener{doc: d}
	f.children(d.tree.root, frame{})
	return f.blocks
}

func (f *flattener) newGroup() int {
	f.groups++
	return f.groups
}

func (f *flattener) children(parent ast.Node, in frame) {
	var above *Block // the paragraph just above
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		here := in
		_, isList := node.(*ast.List)
		isNestedList := isList && in.item != nil
		isIntroduced := func() bool { return above.IsLabel() || isNestedList }
		if above != nil && isIntroduced() {
			here.lead, here.group = above, f.newGroup()
			in.group = here.group
		}
		caption := above
		above = nil
		switch node := node.(type) {
		case *ast.Paragraph:
			above = f.paragraph(f.span(node.Source()), here)
		case *ast.Heading:
			in.group = f.newGroup()
			f.heading(node, here)
		case *ast.ThematicBreak:
			in.group = f.newGroup()
		case *ast.List:
			f.list(node, here, caption)
		case *ast.Blockquote:
			here.quoted = true
			f.children(node, here)
		case *ast.CodeBlock:
			f.code(node, here)
		case *ast.HTMLBlock:
			if f.html(node, here).Kind == Tag {
				in.group = f.newGroup()
			}
		case *ast.LinkReferenceDefinition:
			destination := indexSpan(node.Destination.Index()).Shift(f.doc.Body)
			f.add(Definition, destination, here)
		}
	}
}

func indexSpan(i text.Index) source.Span { return source.Span{Start: i.Start, End: i.Stop} }

func (f *flattener) span(lines []text.Segment) source.Span {
	if len(lines) == 0 {
		return source.Span{}
	}
	return source.Span{Start: lines[0].Start, End: lines[len(lines)-1].Stop}.Shift(f.doc.Body)
}

func (f *flattener) add(kind Kind, span source.Span, in frame) *Block {
	const atATime = 16
	if len(f.spare) == 0 {
		f.spare = make([]Block, atATime)
	}
	b := &f.spare[0]
	f.spare, span = f.spare[1:], span.Trim(f.doc.Text)
	*b = Block{
		Span: span, Inner: span, Kind: kind, Section: f.section, Frame: f.tag, Lead: in.lead, Item: in.item,
		Group: in.group, Quoted: in.quoted, inExampleTag: f.examples > 0, doc: f.doc,
	}
	if span.Len() > 0 {
		f.blocks = append(f.blocks, b)
	}
	return b
}

func (f *flattener) paragraph(span source.Span, in frame) *Block {
	for span.Len() > maxParagraph {
		cut := span.Start + maxParagraph
		if i := strings.LastIndexAny(f.doc.Text[span.Start+1:cut], "\n"); i >= 0 {
			cut = span.Start + 1 + i
		} else if i := strings.LastIndex(f.doc.Text[span.Start:cut], ". "); i >= 0 {
			cut = span.Start + i + 1
		} else if i := strings.LastIndex(f.doc.Text[span.Start:cut], ", "); i >= 0 {
			cut = span.Start + i + 1
		}
		for back := 0; back < utf8.UTFMax && !utf8.RuneStart(f.doc.Text[cut]); back++ {
			cut--
		}
		f.add(Paragraph, source.Span{Start: span.Start, End: cut}, in)
		span.Start = cut
	}
	b := f.add(Paragraph, span, in)
	if written := b.Of(f.doc.Text); strings.Contains(written, "example") {
		b.inExampleTag = f.noteExampleTags(written) || b.inExampleTag
	}
	return b
}

var exampleTag = words.Pattern("(?i)(?:^|[^`])<(/?)[\\w-]*(?:example|bad|good)[\\w-]*(?: [^>]*)?>")

// noteExampleTags counts the example tags in text, and reports whether it has any.
func (f *flattener) noteExampleTags(text string) bool {
	if !strings.Contains(text, "<") {
		return false
	}
	found := exampleTag().FindAllStringSubmatch(text, -1)
	for _, tag := range found {
		if tag[1] == "" {
			f.examples++
		} else {
			f.examples = max(0, f.examples-1)
		}
	}
	return len(found) > 0
}

func (f *flattener) heading(node *ast.Heading, in frame) {
	for f.section != nil && f.section.Level >= node.Level {
		f.section = f.section.Section
	}
	b := f.add(Heading, f.span(node.Source()), in)
	if f.doc.title == nil && node.Level == 1 {
		f.doc.title = b
	}
	b.Level, f.section = node.Level, b
}

func (f *flattener) list(node *ast.List, in frame, caption *Block) {
	list := &List{Span: source.At(f.doc.Body+node.Pos(), 0), Caption: caption}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		before := len(f.blocks)
		in.item = &Item{Start: f.doc.Body + child.Pos(), Ordered: node.IsOrdered(), List: list}
		f.children(child, in)
		if in.item.Blocks = len(f.blocks) - before; in.item.Blocks > 0 {
			list.End = f.blocks[len(f.blocks)-1].End
		}
		list.Items++
	}
}

func (f *flattener) code(node *ast.CodeBlock, in frame) {
	file, inner := f.doc.Text, f.span(node.Value.Segments())
	if node.CodeBlockKind != ast.CodeBlockKindFenced {
		f.add(Code, inner, in)
		return
	}
	start := f.doc.Body + node.Pos()
	start += max(0, strings.IndexAny(file[start:], "`~"))
	fence := &Fence{Opener: source.Span{Start: start, End: max(start, source.Line(file, start).End)}}
	opener := fence.Opener.Of(file)
	info := strings.TrimLeft(opener, "`~")
	fence.Marks = opener[:len(opener)-len(info)]
	fence.Lang, _, _ = strings.Cut(strings.ToLower(strings.TrimSpace(info)), " ")
	if inner.Len() <= 0 {
		inner = source.At(source.NextLine(file, start), 0)
	}
	end, closed := f.doc.tree.closers[node]
	fence.Closed = closed
	b := f.add(Code, source.Span{Start: start, End: max(inner.End, f.doc.Body+end)}, in)
	b.Fence, b.Inner = fence, source.Span{Start: source.NextLine(file, start), End: inner.End}
}

func (f *flattener) html(node *ast.HTMLBlock, in frame) *Block {
	span := f.span(node.Value.Segments())
	if node.HTMLBlockKind != ast.HTMLBlockKind7 {
		return f.add(Comment, span, in)
	}
	b := f.add(Tag, span, in)
	switch written := b.Of(f.doc.Text); {
	case strings.HasPrefix(written, "</") && f.tag != nil:
		f.tag = f.tag.Frame
	case !strings.HasPrefix(written, "</") && !strings.HasSuffix(written, "/>"):
		f.tag = b
	}
	f.noteExampleTags(b.Of(f.doc.Text))
	return b
}
