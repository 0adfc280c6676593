// Package document is the file under check, and the analyzers that parse it for the checks.
package document

import (
	"errors"
	"go/token"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/rule"
	"github.com/skillvet/skillvet/internal/parse/suppress"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/workspace/config"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// File is a file with its text, which may differ from what its project holds.
type File struct {
	host.File
	Text     string
	Settings config.Settings
	View     *project.View
	Before   *markdown.Doc // of the same file before a fix, or nil
	Token    *token.File   // in the pass's file set
}

// Parser is an analyzer whose result is a T.
type Parser[T any] struct{ *analysis.Analyzer }

// Of returns the parser's result. The pass must require it.
func (p Parser[T]) Of(pass *analysis.Pass) T { return pass.ResultOf[p.Analyzer].(T) }

func newParser[T any](name, doc string, run func(*analysis.Pass) (T, error), requires ...*analysis.Analyzer) Parser[T] {
	return Parser[T]{&analysis.Analyzer{
		Name: name, Doc: doc, Requires: requires, ResultType: reflect.TypeFor[T](),
		Run: func(pass *analysis.Pass) (any, error) { return run(pass) },
	}}
}

// The parsers. Markdown and Rules return at once, and parse when a check first asks.
var (
	Input = newParser("input", "hold the file under check", func(*analysis.Pass) (*File, error) {
		return nil, errors.New("the driver supplies the input")
	})

	Frontmatter = newParser("frontmatter", "read the frontmatter", func(pass *analysis.Pass) (*frontmatter.Block, error) {
		f := Input.Of(pass)
		if !f.IsMarkdown() {
			return &frontmatter.Block{}, nil
		}
		// No host reads the frontmatter of these, so it only has to be passed over.
		if f.Kind == host.Reference || f.AlwaysOn {
			return frontmatter.Skip(f.Text), nil
		}
		return f.View.Frontmatter(f.Text)
	}, Input.Analyzer)

	Phrases = newParser("phrases", "find the phrases of all checks", func(pass *analysis.Pass) (phrase.Hits, error) {
		return phrase.ScanFile(Input.Of(pass).Text)
	}, Input.Analyzer)

	Markdown = newParser("markdown", "flatten the Markdown", func(pass *analysis.Pass) (*markdown.Doc, error) {
		f := Input.Of(pass)
		if !f.IsMarkdown() {
			return markdown.New(f.Text, len(f.Text)), nil
		}
		return markdown.New(f.Text, Frontmatter.Of(pass).Body).Reuse(f.Before), nil
	}, Input.Analyzer, Frontmatter.Analyzer)

	Rules = newParser("rules", "find the binding sentences", func(pass *analysis.Pass) (*rule.Finder, error) {
		return rule.NewFinder(Markdown.Of(pass), Phrases.Of(pass)), nil
	}, Markdown.Analyzer, Phrases.Analyzer)

	Conditions = newParser("conditions", "find what keeps the file from being read", readCondition,
		Input.Analyzer, Phrases.Analyzer, Markdown.Analyzer)

	Data = newParser("data", "read the fields, whether YAML, JSON or TOML", readData,
		Input.Analyzer, Frontmatter.Analyzer)

	Reading = newParser("reading", "hold the fields to each host's schema", validate, Input.Analyzer, Data.Analyzer)

	Suppressions = newParser("suppressions", "read the comments that accept a finding", readSuppressions,
		Input.Analyzer, Frontmatter.Analyzer, Markdown.Analyzer, Phrases.Analyzer)
)

func readData(pass *analysis.Pass) (*data.Document, error) {
	switch f := Input.Of(pass); {
	case f.IsTOML():
		return data.ParseTOML(f.Text)
	case f.IsYAML:
		return readYAML(f.Text)
	case f.Kind.Is(host.Configuration):
		return data.ParseJSONFile(f.Text)
	default:
		return &data.Document{Root: Frontmatter.Of(pass).Root}, nil
	}
}

func validate(pass *analysis.Pass) (*host.Reading, error) {
	f := Input.Of(pass)
	return f.Read(Data.Of(pass).Root, f.Settings.Strict), nil
}

func readSuppressions(pass *analysis.Pass) (*suppress.List, error) {
	f := Input.Of(pass)
	if f.Settings.Isolated || f.Kind.Is(host.Configuration) {
		return &suppress.List{}, nil
	}
	file := suppress.File{Text: f.Text}
	if f.IsMarkdown() {
		file.Front, file.Doc = Frontmatter.Of(pass), Markdown.Of(pass)
	}
	return file.Find(Phrases.Of(pass)), nil
}
