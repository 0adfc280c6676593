package syntax

import (
	"strings"
	"testing"

	"github.com/skillvet/skillvet/internal/text/source"
)

func TestNestsAsMeant(t *testing.T) {
	for text, want := range map[string]string{
		"```md\n# A\n\n```\nx\n```\n\nEnd\n```\n":              "````md\n# A\n\n```\nx\n```\n\nEnd\n````\n",
		"```md\n````sh\nx\n````\n```\n":                        "`````md\n````sh\nx\n````\n`````\n",
		"```md\n```sh\nx\n```\n```\n```\n```go\ny\n```\n```\n": "````md\n```sh\nx\n```\n````\n````\n```go\ny\n```\n````\n",
		"```md\n```sh\nx\n```\n":                               "```md\n```sh\nx\n```\n",
		"```sh\nx\n\n```\nText\n\n```md\n```sh\ny\n```\n```\n": "```sh\nx\n\n```\nText\n\n````md\n```sh\ny\n```\n````\n",
	} {
		var lines []fenceLine
		for line := range source.Lines(text, 0) {
			if label := strings.TrimLeft(line.Of(text), "`"); len(label) < line.Len() {
				lines = append(lines, fenceLine{line, strings.TrimSuffix(line.Of(text), label), label != ""})
			}
		}
		var edits []source.Edit
		for _, n := range nestsAsMeant(text, lines) {
			edits = append(append(edits, n.lengthen(n.opener)...), n.lengthen(n.closer)...)
		}
		if got := source.Apply(text, edits); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
