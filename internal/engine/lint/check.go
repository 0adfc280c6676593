package lint

import (
	"maps"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/engine/baseline"
	"github.com/skillvet/skillvet/internal/engine/driver"
	"github.com/skillvet/skillvet/internal/engine/fix"
	"github.com/skillvet/skillvet/internal/engine/level"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/workspace/discover"
	"github.com/skillvet/skillvet/internal/workspace/document"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// Result is the outcome for one file.
type Result struct {
	File     *host.File
	Findings []*finding.Finding
	Known    int // findings left out because the baseline or the earlier revision has them
	Err      error
	Change   *Change       // nil if the file has no Lv1 finding
	Reads    project.Reads // what its checks have asked about other files, before and after the change
}

// Change is a file's text before and after its fixes.
type Change struct {
	Before, After string
	Fixed, Left   []*finding.Finding // only if fixes are asked for
	remaining     baseline.Counts    // the fingerprints of what is left
	topics        project.Topics     // what it changes for other files
}

// foreseen counts the findings that the file has once its fixes are in.
func (r *Result) foreseen() baseline.Counts {
	if r.Change != nil {
		return maps.Clone(r.Change.remaining)
	}
	counts := baseline.Counts{}
	for _, f := range r.Findings {
		counts[f.Fingerprints.Exact]++
	}
	return counts
}

// Check checks files in parallel. It leaves out those whose text shows that they are no agent files.
// isWhole says that they are all that the project has.
func (l *Linter) Check(files []host.File, isWhole bool) []*Result {
	results := l.checkEach(files)
	l.settleTogether(results, isWhole)
	return results
}

// Text checks text as the content of file.
func (l *Linter) Text(file *host.File, text string) *Result {
	r := l.checkText(file, text)
	l.settleTogether([]*Result{r}, false)
	return r
}

func (l *Linter) checkEach(files []host.File) []*Result {
	l.Expect(files)
	l.Progress.Found.Add(int64(len(files)))
	results := iter.Map(files, func(file *host.File) *Result {
		defer l.Progress.Done.Add(1)
		return l.checkFile(file)
	})
	return slices.DeleteFunc(results, func(r *Result) bool { return r == nil })
}

// checkFile returns nil if the text shows that it is no agent file.
func (l *Linter) checkFile(file *host.File) *Result {
	switch text, isAgentFile, err := l.Read(file); {
	case err != nil:
		return &Result{File: file, Err: err}
	case isAgentFile:
		return l.checkText(file, text)
	default:
		return nil
	}
}

// analyze runs the checks on text, as the content of file. It returns file with only the hosts that are checked for.
func (l *Linter) analyze(file *host.File, text string) (*host.File, *driver.Result, error) {
	doc := l.document(file, text)
	result, err := l.run(doc, nil)
	return &doc.File, result, err
}

// analyzeEdit runs the checks on an edit of the text that gave first.
func (l *Linter) analyzeEdit(file *host.File, text string, first *driver.Result) (*driver.Result, error) {
	doc := l.document(file, text)
	doc.Before = first.Markdown
	return l.run(doc, func(c *check.Check, body *markdown.Doc) bool {
		return c.ReadsOnlyRules() && first.Passes(c) && body.IsLike(first.Markdown)
	})
}

func (l *Linter) document(file *host.File, text string) *document.File {
	doc := &document.File{File: *file, Text: text, Settings: l.Settings(file.Path)}
	if l.Flags.As != 0 {
		doc.File, _ = l.as(file, text)
	}
	doc.Narrow(l.HostsFor(file))
	doc.View = l.ViewFrom(&doc.File)
	return doc
}

func (l *Linter) run(doc *document.File, isNeedless driver.Needless) (*driver.Result, error) {
	result, err := driver.Run(l.Checks, doc, isNeedless)
	if err == nil {
		l.dropIfBorrowed(doc, result)
	}
	return result, err
}

func (l *Linter) builder(file *host.File, result *driver.Result) *level.Builder {
	return level.Context{Lang: l.Lang, Display: l.Display, Read: l.Tree.Read}.Builder(file, result)
}

// checkText checks one text on its own. Its fixes are tried whether or not they are asked for, so that
// a finding's level is the same either way.
func (l *Linter) checkText(file *host.File, text string, moreLaws ...fix.Law) *Result {
	narrowed, first, err := l.analyze(file, text)
	if err != nil {
		return &Result{File: file, Err: err}
	}
	if l.Inspect != nil {
		l.Inspect(l, narrowed, first)
	}
	r := &Result{File: file, Reads: first.Reads}
	if len(first.Faults) == 0 {
		return r
	}
	hidden := l.hiddenIn(narrowed)
	r.Known = hidden.dropFrom(first)
	outcome := fix.Fixer{
		File: narrowed, MoreLaws: moreLaws,
		Owner: func() discover.Owner { return l.Owner(file) },
		Check: func(text string) (*driver.Result, error) {
			result, err := l.analyzeEdit(file, text, first)
			if err == nil {
				hidden.dropFrom(result)
			}
			return result, err
		},
	}.Apply(first)
	ruling := func(f *driver.Fault) level.Ruling {
		return level.Ruling{Proven: outcome.Gone[f] && f.IsAutomatic(), Refusal: outcome.Refused[f]}
	}
	r.Findings = l.findings(narrowed, first, first.Faults, ruling)
	if len(outcome.Steps) == 0 {
		return r
	}
	last := outcome.Last
	r.Reads = slices.Concat(first.Reads, last.Reads)
	r.Change = &Change{
		Before: text, After: last.Text, remaining: l.count(narrowed, last), topics: l.changedBy(file, first, last),
	}
	if l.Fix {
		r.Change.Left = l.findings(narrowed, last, last.Faults, ruling)
		r.Change.Fixed = l.fixedFindings(narrowed, outcome.Steps)
	}
	return r
}

// changedBy returns what the fixes that lead from one result to another change for other files.
func (l *Linter) changedBy(file *host.File, before, after *driver.Result) project.Topics {
	return l.ChangedBetween(l.Indexes(file.Path), file,
		project.Text{Text: before.Text, Front: before.Front}, project.Text{Text: after.Text, Front: after.Front})
}

func (l *Linter) fixedFindings(file *host.File, steps []fix.Step) []*finding.Finding {
	var all []*finding.Finding
	proven := func(*driver.Fault) level.Ruling { return level.Ruling{Proven: true} }
	for _, step := range steps {
		all = append(all, l.findings(file, step.From, step.Fixed, proven)...)
	}
	for _, f := range all {
		f.Fixed = true
	}
	return all
}

func (l *Linter) findings(
	file *host.File, result *driver.Result, faults []*driver.Fault, ruling func(*driver.Fault) level.Ruling,
) []*finding.Finding {
	if len(faults) == 0 {
		return nil
	}
	builder, findings := l.builder(file, result), make([]*finding.Finding, len(faults))
	for i, f := range faults {
		findings[i] = builder.Finding(f, ruling(f))
	}
	return findings
}
