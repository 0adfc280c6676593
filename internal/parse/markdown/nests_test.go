package markdown

import (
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
		"```md\n    ```sh\n    x\n    ```\n```\n":              "```md\n    ```sh\n    x\n    ```\n```\n",
	} {
		var edits []source.Edit
		for _, n := range New(text, 0).Nests() {
			edits = append(edits, n.Lengthen()...)
		}
		if got := source.Apply(text, edits); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
