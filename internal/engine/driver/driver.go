// Package driver runs the analyzers over one file. The stock driver would do the same at five
// times the cost, and cannot take text that is not on disk.
package driver

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/panics"
	"golang.org/x/tools/go/analysis"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/rule"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/workspace/document"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// Fault is a diagnostic, by the bytes of its file, with its check's remark on it.
type Fault struct {
	*check.Remark
	Span    source.Span
	Edits   []source.Edit
	Related []check.Related
}

// IsAutomatic reports whether the fault's check has given evidence for its fix.
func (f *Fault) IsAutomatic() bool { return f.Fix.Applicability == check.Automatic }

// Result is what the checks say of one text.
type Result struct {
	Text     string
	Faults   []*Fault     // in order, without those that are suppressed
	Effects  host.Effects // of every fault, suppressed or not
	Obstacle document.Obstacle
	Reads    project.Reads

	Markdown *markdown.Doc
	Hits     phrase.Hits
	Front    *frontmatter.Block
	Fields   *data.Value // nil if there are none, or no check has needed them
}

// Passes reports whether nothing has kept the check from the text, and it has no fault to report.
func (r *Result) Passes(c *check.Check) bool {
	return r.Obstacle == 0 && !slices.ContainsFunc(r.Faults, func(f *Fault) bool { return f.Check == c })
}

// Needless reports whether an earlier run has shown that a check has nothing new to say of a file with this body.
type Needless func(c *check.Check, body *markdown.Doc) bool

// Run runs the checks that apply to file, in order. isNeedless may be nil. A panic in a check comes back as an error.
func Run(checks []*check.Check, file *document.File, isNeedless Needless) (result *Result, err error) {
	r := newRunner(file)
	defer r.release()
	if recovered := panics.Try(func() { result, err = r.runAll(checks, isNeedless) }); recovered != nil {
		return nil, fmt.Errorf("internal error, please report it with this file: %v", recovered.Value)
	}
	return result, err
}

// runner shares one pass among the analyzers of a file.
type runner struct {
	file        *document.File
	pass        analysis.Pass
	diagnostics []analysis.Diagnostic // of the check that ran last
	reported    int
}

// resultMaps spares each file the largest of its allocations.
var resultMaps = sync.Pool{New: func() any { return map[*analysis.Analyzer]any{} }}

func (r *runner) release() {
	if rules, isMade := r.pass.ResultOf[document.Rules.Analyzer].(*rule.Finder); isMade {
		rules.Release()
	}
	clear(r.pass.ResultOf)
	resultMaps.Put(r.pass.ResultOf)
}

func newRunner(file *document.File) *runner {
	r := &runner{file: file}
	r.pass = analysis.Pass{
		Fset:       token.NewFileSet(),
		OtherFiles: []string{file.Path},
		ResultOf:   resultMaps.Get().(map[*analysis.Analyzer]any),
		Report:     func(d analysis.Diagnostic) { r.diagnostics = append(r.diagnostics, d) },
	}
	r.pass.ResultOf[document.Input.Analyzer] = file
	file.Token = r.pass.Fset.AddFile(file.Path, -1, len(file.Text))
	return r
}

func (r *runner) runAll(checks []*check.Check, isNeedless Needless) (*Result, error) {
	if err := r.require(check.EveryCheckNeeds); err != nil {
		return nil, err
	}
	result := &Result{
		Text: r.file.Text, Obstacle: document.Conditions.Of(&r.pass).Obstacle, Hits: document.Phrases.Of(&r.pass),
		Markdown: document.Markdown.Of(&r.pass), Front: document.Frontmatter.Of(&r.pass),
	}
	// Whether a suppression is in use is known only once its check has run.
	mayLeaveOut := isNeedless != nil && len(document.Suppressions.Of(&r.pass).All) == 0
	for _, c := range checks {
		isLeftOut := mayLeaveOut && isNeedless(c, result.Markdown)
		if isLeftOut || !c.Applies(r.file, result.Obstacle) {
			continue
		}
		if err := r.runCheck(c, result); err != nil {
			return nil, err
		}
	}
	if doc, isParsed := r.pass.ResultOf[document.Data.Analyzer].(*data.Document); isParsed {
		result.Fields = doc.Root
	}
	result.Reads = r.file.View.Reads
	slices.SortStableFunc(result.Faults, func(a, b *Fault) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return result, nil
}

func (r *runner) runCheck(c *check.Check, result *Result) error {
	if err := r.require(c.Needs); err != nil {
		return err
	}
	r.pass.Analyzer, r.diagnostics = c.Analyzer, r.diagnostics[:0]
	remarks, err := c.Analyzer.Run(&r.pass)
	if err != nil || len(r.diagnostics) == 0 {
		return err
	}
	if r.reported += len(r.diagnostics); r.reported > check.MaxFaults {
		return check.ErrTooMany
	}
	r.pass.ResultOf[c.Analyzer] = remarks
	for i, remark := range remarks.([]*check.Remark) {
		result.Effects.Merge(remark.Effects)
		if remark.SuppressedBy == nil {
			result.Faults = append(result.Faults, r.fault(&r.diagnostics[i], remark))
		}
	}
	return nil
}

// require runs each parser and index once, after those that it requires. A check among them has run already,
// if it applies.
func (r *runner) require(analyzers []*analysis.Analyzer) error {
	for _, a := range analyzers {
		if _, done := r.pass.ResultOf[a]; done || check.IsCheck(a) {
			continue
		}
		if err := r.require(a.Requires); err != nil {
			return err
		}
		r.pass.Analyzer = a
		result, err := a.Run(&r.pass)
		if err != nil {
			return err
		}
		r.pass.ResultOf[a] = result
	}
	return nil
}

func (r *runner) fault(d *analysis.Diagnostic, remark *check.Remark) *Fault {
	f := &Fault{Remark: remark, Span: spanIn(r.file.Token, d.Pos, d.End)}
	for _, fix := range d.SuggestedFixes {
		for _, e := range fix.TextEdits {
			f.Edits = append(f.Edits, source.Edit{Span: spanIn(r.file.Token, e.Pos, e.End), Text: string(e.NewText)})
		}
	}
	for i, related := range d.Related {
		file := r.pass.Fset.File(related.Pos)
		place := check.Related{Span: spanIn(file, related.Pos, related.End), Message: remark.Notes[i]}
		if file != r.file.Token {
			place.Path = file.Name()
		}
		f.Related = append(f.Related, place)
	}
	return f
}

func spanIn(file *token.File, pos, end token.Pos) source.Span {
	return source.Span{Start: file.Offset(pos), End: file.Offset(end)}
}
