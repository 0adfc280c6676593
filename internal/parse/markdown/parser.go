package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// Blocks and inline text are parsed apart, since checks read few of a file's paragraphs.
// Tables are left as paragraphs: the extension pads short rows, which a wide table makes quadratic.
var (
	blockParser = sync.OnceValue(func() parser.Parser {
		return parser.New(
			parser.WithDefaultParsers(false),
			parser.WithBlockParsers(
				util.Prioritized(parser.NewSetextHeadingParser(), 100),
				util.Prioritized(parser.NewThematicBreakParser(), 200),
				util.Prioritized[parser.BlockParser](shallow{parser.NewListParser()}, 300),
				util.Prioritized(parser.NewListItemParser(), 400),
				util.Prioritized(parser.NewCodeBlockParser(), 500),
				util.Prioritized(parser.NewATXHeadingParser(), 600),
				util.Prioritized[parser.BlockParser](fences{parser.NewFencedCodeBlockParser()}, 700),
				util.Prioritized[parser.BlockParser](shallow{parser.NewBlockquoteParser()}, 800),
				util.Prioritized[parser.BlockParser](tags{parser.NewHTMLBlockParser()}, 900),
				util.Prioritized(parser.NewParagraphParser(), 1000),
			),
			parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](paragraphs{}, 100)),
		)
	})
	inlineParser = sync.OnceValue(func() parser.Parser {
		return parser.New(
			parser.WithDefaultParsers(false),
			parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 100),
				util.Prioritized(parser.NewLinkParser(), 200),
				util.Prioritized(parser.NewAutoLinkParser(), 300),
				util.Prioritized(parser.NewRawHTMLParser(), 400),
				util.Prioritized(parser.NewEmphasisParser(), 500),
			),
		)
	})
)

// shallow leaves lists and quotations past a depth as text, since each level costs a node for one byte.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	const maxDepth = 32
	if len(pc.OpenedBlocks()) > maxDepth {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// fences notes the end of each closing line, which the tree does not keep.
type fences struct{ parser.BlockParser }

var closersKey = parser.NewContextKey()

type closers map[ast.Node]int

func (f fences) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	_, line := reader.PeekLine()
	state := f.BlockParser.Continue(node, reader, pc)
	if state == parser.Close {
		pc.Get(closersKey).(closers)[node] = line.Stop
	}
	return state
}

// tags opens an HTML block only for a comment, or for a tag on a line of its own. A model reads
// the lines between <rules> and </rules> as prose, where CommonMark would pass over them.
type tags struct{ parser.BlockParser }

func (t tags) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	line = bytes.TrimSpace(line)
	if bytes.HasPrefix(line, []byte("<!--")) {
		return t.BlockParser.Open(parent, reader, pc)
	}
	isBracketed := len(line) >= 3 && line[0] == '<' && bytes.IndexByte(line, '>') == len(line)-1
	if !isBracketed || bytes.Contains(line, []byte("://")) {
		return nil, parser.NoChildren
	}
	node := ast.NewHTMLBlock(ast.HTMLBlockKind7)
	node.Value.AppendSegment(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (t tags) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if node.(*ast.HTMLBlock).HTMLBlockKind == ast.HTMLBlockKind7 {
		return parser.Close
	}
	return t.BlockParser.Continue(node, reader, pc)
}

// paragraphs takes the link definitions from a paragraph, unless they are so many that the library
// would take quadratic time. It then keeps only the paragraph's two ends, so that the inline pass has nothing to do.
type paragraphs struct{}

func (paragraphs) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	const maxLines = 500
	if lines := node.Source(); 0 < len(lines) && len(lines) <= maxLines && mayDefineLink(reader, lines[0]) {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, pc)
	}
	if lines := node.Source(); len(lines) > 0 {
		start, stop := lines[0].Start, lines[len(lines)-1].Stop
		node.SetSource(append(lines[:0], text.NewSegment(start, start), text.NewSegment(stop, stop)))
	}
}

func mayDefineLink(reader text.Reader, line text.Segment) bool {
	return bytes.HasPrefix(bytes.TrimSpace(reader.Source()[line.Start:line.Stop]), []byte("["))
}
