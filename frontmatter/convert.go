package frontmatter

import (
	"fmt"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// converter copies the library's tree, and refuses what the library alone among parsers lets through.
// The library's offsets drift, so it finds each scalar in the source itself, moving forward through rest.
type converter struct {
	text    string
	lines   []source.Span
	rest    source.Span
	anchors anchors
	inFlow  bool
	err     error
}

func (c *converter) refuse(offset int, format string, args ...any) {
	if c.err == nil {
		c.err = &SyntaxError{offset, fmt.Sprintf(format, args...)}
	}
}

// lineOf returns the line that t stands on.
func (c *converter) lineOf(t *token.Token) source.Span {
	if t == nil || len(c.lines) == 0 {
		return source.At(c.rest.Start, 0)
	}
	return c.lines[min(max(t.Position.Line, 1), len(c.lines))-1]
}

// offsetOf returns about where t stands. Only the library's lines can be relied on.
func (c *converter) offsetOf(t *token.Token) int {
	line, column := c.lineOf(t), 1
	for i := range line.Of(c.text) {
		if column == t.Position.Column {
			return line.Start + i
		}
		column++
	}
	return line.Start
}

func (c *converter) topLevel(node ast.Node) (*validMap, error) {
	pairs, isMap := node.(*ast.MappingNode)
	if !isMap {
		return nil, &SyntaxError{c.offsetOf(node.GetToken()), notAField}
	}
	if pairs.IsFlowStyle {
		return &validMap{root: c.convert(pairs)}, c.err
	}
	whole := c.rest
	valid := &validMap{&data.Value{Kind: data.Map, Span: whole}, make(map[int]*data.Field, len(pairs.Values))}
	for i, pair := range pairs.Values {
		start := c.lineOf(pair.Key.GetToken()).Start
		c.rest = source.Span{Start: start, End: whole.End}
		if i+1 < len(pairs.Values) {
			c.rest.End = max(start, c.lineOf(pairs.Values[i+1].Key.GetToken()).Start)
		}
		if valid.byLine[start] != nil {
			c.refuse(start, "two keys stand on one line")
		}
		valid.byLine[start] = c.field(pair)
		valid.root.Fields = append(valid.root.Fields, valid.byLine[start])
	}
	return valid, c.err
}

const notAField = "this line is no key: value pair"

func (c *converter) field(pair *ast.MappingValueNode) *data.Field {
	// A block of text above may hold the key's word too.
	c.rest.Start = min(max(c.rest.Start, c.lineOf(pair.Key.GetToken()).Start), c.rest.End)
	key := c.convert(pair.Key)
	field := &data.Field{Key: key.Text, KeySpan: key.Span, Value: c.convert(pair.Value)}
	_, isExplicit := pair.Key.(*ast.MappingKeyNode)
	switch {
	case isExplicit || c.inFlow:
	case c.isTabbed(pair.Key.GetToken()):
		c.refuse(key.Span.Start, "a tab cannot indent a key")
	case c.isUnindented(field, pair.Value):
		c.refuse(field.Value.Span.Start, "the value of %q is not indented", field.Key)
	}
	return field
}

func (c *converter) isTabbed(t *token.Token) bool {
	return strings.Contains(source.Indent(c.lineOf(t).Of(c.text)), "\t")
}

// isUnindented reports whether a line of a scalar or a list in brackets begins at or left of the field's key.
func (c *converter) isUnindented(field *data.Field, node ast.Node) bool {
	v := field.Value
	if v.Span.End <= field.KeySpan.End || !strings.Contains(c.text[field.KeySpan.End:v.Span.End], "\n") {
		return false
	}
	checked := source.Span{Start: source.NextLine(c.text, field.KeySpan.End), End: v.Span.End}
	switch node := node.(type) {
	case *ast.StringNode, *ast.BoolNode, *ast.IntegerNode, *ast.FloatNode:
	case *ast.SequenceNode:
		// Hosts let the later lines of a list in brackets begin anywhere.
		opening := c.lineOf(node.Start)
		if !node.IsFlowStyle || opening.Start < checked.Start {
			return false
		}
		checked = opening
	default:
		return false
	}
	margin := len(source.Indent(source.Line(c.text, field.KeySpan.Start).Of(c.text)))
	for line := range source.Lines(c.text[:checked.End], checked.Start) {
		if written := line.Of(c.text); !isFiller(written) && len(source.Indent(written)) <= margin {
			return true
		}
	}
	return false
}

func (c *converter) convert(node ast.Node) *data.Value {
	v := &data.Value{Kind: data.Null, Span: source.At(c.rest.Start, 0)}
	switch node := node.(type) {
	case *ast.MappingNode:
		defer c.enter(v, node.IsFlowStyle)()
		v.Kind = data.Map
		for _, pair := range node.Values {
			v.Fields = append(v.Fields, c.field(pair))
			v.Span.Start = v.Fields[0].KeySpan.Start
		}
	case *ast.SequenceNode:
		if !node.IsFlowStyle && c.forbidsBlockListAt(node) {
			c.refuse(c.offsetOf(node.Start), "a list cannot begin here")
		}
		defer c.enter(v, node.IsFlowStyle)()
		v.Kind = data.List
		for _, item := range node.Values {
			v.Items = append(v.Items, c.item(node, item))
			v.Span.Start = v.Items[0].Span.Start
		}
	case *ast.MappingKeyNode:
		return c.convert(node.Value)
	case *ast.AnchorNode:
		name := node.Name.GetToken().Value
		if !strings.Contains(c.lineOf(node.Start).Of(c.text), "&"+name) {
			c.refuse(c.offsetOf(node.Start), "a value that begins with %q needs quotes", '&')
		}
		v = c.convert(node.Value)
		c.anchors[name] = v
	case *ast.AliasNode:
		c.alias(v, node)
	case *ast.TagNode:
		v = c.convert(node.Value)
		if v.Style = data.Unknown; !strings.HasPrefix(node.Start.Value, "!!") {
			c.refuse(c.offsetOf(node.Start), "%s needs quotes, or it is read as a tag", node.Start.Value)
		}
	case *ast.LiteralNode:
		v.Kind, v.Style, v.Text = data.String, data.Literal, node.Value.Value
		v.Span = c.find(firstLine(v.Text))
	case *ast.NullNode, nil:
	default:
		c.scalar(v, node)
	}
	return v
}

// forbidsBlockListAt reports whether a list with dashes is invalid where node stands: in brackets, or after a tab.
func (c *converter) forbidsBlockListAt(node *ast.SequenceNode) bool {
	return c.inFlow || c.isTabbed(node.Start)
}

// enter begins a list or map, and returns the function that ends it.
func (c *converter) enter(v *data.Value, isFlow bool) (leave func()) {
	wasInFlow := c.inFlow
	if c.inFlow = wasInFlow || isFlow; isFlow {
		v.Style = data.Flow
	}
	return func() { c.inFlow, v.Span.End = wasInFlow, c.rest.Start }
}

func (c *converter) item(list *ast.SequenceNode, node ast.Node) *data.Value {
	v := c.convert(node)
	// After an empty item with no indentation, the library takes the next key for that item.
	if _, isMap := node.(*ast.MappingNode); isMap && !c.inFlow && len(v.Fields) > 0 {
		key := v.Fields[0].KeySpan
		if key.Len() > 0 && key.Start-source.Line(c.text, key.Start).Start < list.Start.Position.Column {
			c.refuse(key.Start, "an empty item stands above this key")
		}
	}
	return v
}

// alias never expands what an alias names: a few hundred bytes of aliases can fill memory.
func (c *converter) alias(v *data.Value, node *ast.AliasNode) {
	name := node.Value.GetToken().Value
	if target := c.anchors[name]; target != nil {
		v.Kind, v.Text, v.Style = target.Kind, target.Text, data.Unknown
	} else {
		c.refuse(c.offsetOf(node.Start), "*%s needs quotes, or it is read as an alias", name)
	}
}

func (c *converter) scalar(v *data.Value, node ast.Node) {
	t := node.GetToken()
	v.Kind, v.Text = data.String, t.Value
	switch node.(type) {
	case *ast.BoolNode:
		v.Kind = data.Bool
	case *ast.IntegerNode, *ast.FloatNode, *ast.InfinityNode, *ast.NanNode:
		v.Kind = data.Number
	}
	if t.Type == token.SingleQuoteType || t.Type == token.DoubleQuoteType {
		c.quoted(v)
		return
	}
	v.Span = c.findFolded(v.Text)
	if keyColon(v.Text, 0) >= 0 && strings.Contains(v.Span.Of(c.text), "\n") {
		c.refuse(v.Span.Start, "a value that holds a colon needs quotes")
	}
	first, _, _ := strings.Cut(v.Text, " ")
	isListDash := first == "-" && !c.inFlow
	if words.HasPrefix(first, ",", "]", "}", "%", "@", "`") || first == "?" || isListDash {
		c.refuse(v.Span.Start, "a value that begins with %q needs quotes", first[0])
	}
}

func (c *converter) quoted(v *data.Value) {
	v.Style, v.Span = data.Quoted, source.At(c.rest.Start, 0)
	i := strings.IndexAny(c.skipComments(), `"'`)
	if i < 0 {
		return
	}
	v.Span = source.At(c.rest.Start+i, max(0, quoteEnd(c.rest.Of(c.text)[i:])))
	c.rest.Start = v.Span.End
	if written := v.Span.Of(c.text); strings.HasPrefix(written, `"`) && hasBadEscape(written) {
		c.refuse(v.Span.Start, "a backslash begins no escape")
	}
}

// findFolded returns the span of plain text whose lines the library may have joined.
func (c *converter) findFolded(text string) source.Span {
	if strings.Contains(c.skipComments(), text) {
		return c.find(text)
	}
	span, isFirst := source.At(c.rest.Start, 0), true
	for word := range strings.FieldsSeq(text) {
		found := c.find(word)
		if span.End = found.End; isFirst {
			span.Start, isFirst = found.Start, false
		}
	}
	return span
}

// find returns the span of the next occurrence of text, or an empty one if it is written otherwise.
func (c *converter) find(text string) source.Span {
	i := strings.Index(c.skipComments(), text)
	if i < 0 {
		return source.At(c.rest.Start, 0)
	}
	found := source.At(c.rest.Start+i, len(text))
	c.rest.Start = found.End
	return found
}

// skipComments moves past the punctuation and comments before the next scalar, and returns what is left.
func (c *converter) skipComments() string {
	for {
		rest := c.rest.Of(c.text)
		ahead := strings.TrimLeft(rest, " \t\r\n:,-[]{}")
		if len(ahead) == len(rest) || !strings.HasPrefix(ahead, "#") || !strings.Contains(ahead, "\n") {
			return rest
		}
		c.rest.Start = source.NextLine(c.text, c.rest.End-len(ahead))
	}
}
