package frontmatter_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/source"
)

var repairs = []struct {
	entry, fixed, meant string
	kind                frontmatter.FaultKind
}{
	{`a: b`, `"a: b"`, "a: b", frontmatter.Colon},
	{`Such as:`, `"Such as:"`, "Such as:", frontmatter.Colon},
	{`a: "b" \d  # note`, `"a: \"b\" \\d"  # note`, `a: "b" \d`, frontmatter.Colon},
	{"a\n  b: c", "\"a\n  b: c\"", "a b: c", frontmatter.Colon},
	{`*Bold* text`, `"*Bold* text"`, "*Bold* text", frontmatter.Indicator},
	{`>1 GB`, `">1 GB"`, ">1 GB", frontmatter.Indicator},
	{`{{name}}`, `"{{name}}"`, "{{name}}", frontmatter.Indicator},
	{`"Say "hi" now"`, `"Say \"hi\" now"`, `Say "hi" now`, frontmatter.Quotes},
	{`"Lint" it all`, `"\"Lint\" it all"`, `"Lint" it all`, frontmatter.Quotes},
	{`"A" or "B"`, `"\"A\" or \"B\""`, `"A" or "B"`, frontmatter.Quotes},
	{`"Left open`, `"Left open"`, "Left open", frontmatter.Quotes},
	{`'It's the users' turn'`, `'It''s the users'' turn'`, "It's the users' turn", frontmatter.Quotes},
	{`"In C:\docs\new,\nthen"`, `"In C:\\docs\\new,\\nthen"`, `In C:\docs\new,\nthen`, frontmatter.Escape},
	{`"One\nline \d"`, `"One\nline \\d"`, "One\nline \\d", frontmatter.Escape},
	{`"a\ b c\*"`, `"a\\ b c\\*"`, `a\ b c\*`, frontmatter.Escape},
	{">-\n\ta\n\tb", ">-\n  a\n  b", "a b", frontmatter.Tab},
	{
		"a\n<example>\nuser: \"b\"\n</example>",
		"|-\n  a\n  <example>\n  user: \"b\"\n  </example>",
		"a\n<example>\nuser: \"b\"\n</example>",
		frontmatter.Unindented,
	},
	{"a\nuser: b\nassistant: c", "|-\n  a\n  user: b\n  assistant: c", "a\nuser: b\nassistant: c", frontmatter.StrayKeys},
	{`Fix #12 now`, `"Fix #12 now"`, "Fix #12 now", frontmatter.Comment},
	{`Count the # of tags`, `"Count the # of tags"`, "Count the # of tags", frontmatter.Comment},
	{`&more text`, `"&more text"`, "&more text", frontmatter.Anchor},
	{`!note text`, `"!note text"`, "!note text", frontmatter.Tag},
	{`'a ----- b'`, `"a -\x2d-\x2d- b"`, "a ----- b", frontmatter.Dashes},
}

func TestRepairs(t *testing.T) {
	for _, c := range repairs {
		for _, newline := range []string{"\n", "\r\n"} {
			file := func(value string) string {
				return strings.ReplaceAll("---\n# 注\ndescription: "+value+"\nname: x\n---\n", "\n", newline)
			}
			text := file(c.entry)
			block, err := frontmatter.Parse(text)
			if err != nil || len(block.Faults) != 1 || block.Faults[0].Kind != c.kind || block.Faults[0].Guess {
				t.Errorf("%q: %+v, %v", text, block, err)
				continue
			}
			fixed := source.Apply(text, block.Faults[0].Fix)
			var other struct{ Description, Name string }
			err = yaml.Unmarshal([]byte(strings.TrimSuffix(fixed, "---"+newline)), &other)
			read := block.Root.Get("description").Text
			if fixed != file(c.fixed) || read != c.meant || other.Description != c.meant || other.Name != "x" {
				t.Errorf("%q became %q, read as %q and by another parser as %q, %v", text, fixed, read, other.Description, err)
			}
		}
	}
}

func TestPositions(t *testing.T) {
	text := "---\r\n# 注 Read\r\ntools:   # Read\r\n  - 読む   \r\n  - 'Read'\r\nmetadata: {a: [b, \"c\\u00e9\"]}\r\n---\r\n"
	block, _ := frontmatter.Parse(text)
	var got []string
	for v := range block.Root.All() {
		if v.Is(data.String) {
			got = append(got, v.Span.Of(text))
		}
	}
	if want := []string{"読む", "'Read'", "b", `"c\u00e9"`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range repairs {
		f.Add("---\nname: x\ndescription: " + c.entry + "\ntools:\n  - a\n---\n")
		f.Add("<!-- a -->\n---\nmetadata:\n  k: " + c.entry + "\n\n# Body\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		block, err := frontmatter.Parse(text)
		if err != nil {
			return
		}
		inside := func(s source.Span) {
			if s.Start < 0 || s.Start > s.End || s.End > len(text) {
				t.Fatalf("%v is outside %q", s, text)
			}
		}
		inside(source.At(block.Body, 0))
		for v := range block.Root.All() {
			inside(v.Span)
		}
		for _, fault := range block.Faults {
			inside(fault.Span)
			if fault.Describe(text).IsZero() || fault.Remedy().IsZero() {
				t.Fatalf("%q: a fault has no words", text)
			}
			fixed := source.Apply(text, fault.Fix)
			if utf8.ValidString(text) && !utf8.ValidString(fixed) {
				t.Fatalf("%q became %q", text, fixed)
			}
			if fault.Entry != nil && !strings.HasSuffix(fixed, text[block.Body:]) {
				t.Fatalf("%q lost its body: %q", text, fixed)
			}
		}
	})
}
