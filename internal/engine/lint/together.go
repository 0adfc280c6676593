package lint

import (
	"cmp"
	"slices"

	"github.com/sourcegraph/conc/iter"
	"golang.org/x/tools/go/analysis"

	"github.com/skillvet/skillvet/checks"
	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/engine/driver"
	"github.com/skillvet/skillvet/internal/engine/fix"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// A fix in one file can unsettle another: a reworded always-on rule may come to conflict with a skill's.
// Which files those are follows from what the fix changes and what each file's checks have read.

// maxPasses bounds how often fixes are withdrawn, and how often one file's fix may make way for another's.
const maxPasses = 4

// settleTogether withdraws the fixes that would give another file a finding. If fixes are asked for, it then
// brings the findings up to date with those that stay. isWhole says that results are of the whole project.
func (l *Linter) settleTogether(results []*Result, isWhole bool) {
	l.withdrawHarmful(results, isWhole)
	topics := changedTopics(results)
	for pass := 0; l.Fix && len(topics) > 0 && pass < maxPasses; pass++ {
		fixed := l.with(fixedTexts(results))
		readers := readersOf(results, topics)
		again := fixed.recheck(readers)
		fixed.withdrawHarmful(again, false)
		for i, r := range readers {
			r.continueWith(again[i])
		}
		topics = changedTopics(again)
	}
}

// withdrawHarmful holds the law that no finding appears in any file once all fixes are in. A run of some
// files must give the levels of a whole run, so it asks the whole project.
func (l *Linter) withdrawHarmful(results []*Result, isWhole bool) {
	if len(changedTopics(results)) == 0 {
		return
	}
	all := results
	if !isWhole {
		all = withOthers(results, l.everyFile())
	}
	for pass := range maxPasses {
		harmed := l.topicsOfHarmed(all)
		if len(harmed) == 0 {
			return
		}
		isLast := pass == maxPasses-1
		iter.ForEach(all, func(r **Result) {
			c := (*r).Change
			if c == nil || len(c.topics) == 0 {
				return
			}
			if isLast || c.topics.Meet(harmed) {
				**r = *l.unobserved().checkText((*r).File, c.Before, l.isUnseenByOthers)
			}
		})
	}
}

// topicsOfHarmed returns what is read by the files that have a new finding once all fixes are in.
func (l *Linter) topicsOfHarmed(all []*Result) project.Reads {
	topics, fixed := changedTopics(all), l.with(fixedTexts(all))
	isNeedless := l.untouchedBy(topics)
	return slices.Concat(iter.Map(readersOf(all, topics), func(r **Result) project.Reads {
		return fixed.readsIfHarmed(*r, isNeedless)
	})...)
}

// untouchedBy tells the checks that cannot see a change to topics.
func (l *Linter) untouchedBy(topics project.Topics) driver.Needless {
	isTouched := map[*analysis.Analyzer]bool{}
	for _, c := range l.Checks {
		if c != checks.Suppression && c.Asks(topics.HasIndex) {
			isTouched[c.Analyzer] = true
			for _, needed := range c.Needs {
				isTouched[needed] = true // it may be a check, whose findings c does not repeat
			}
		}
	}
	return func(c *check.Check, _ *markdown.Doc) bool { return !isTouched[c.Analyzer] }
}

// readsIfHarmed checks a file again. If it has a finding that r does not foresee, it returns what the file reads.
func (l *Linter) readsIfHarmed(r *Result, isNeedless driver.Needless) project.Reads {
	text, isAgentFile, err := l.Read(r.File)
	if err != nil || !isAgentFile {
		return nil
	}
	doc := l.document(r.File, text)
	after, err := l.run(doc, isNeedless)
	if err != nil || len(after.Faults) == 0 {
		return nil
	}
	l.hiddenIn(&doc.File).dropFrom(after)
	builder, expected := l.builder(&doc.File, after), r.foreseen()
	if slices.ContainsFunc(after.Faults, func(f *driver.Fault) bool { return !expected.Take(builder.Fingerprints(f)) }) {
		return slices.Concat(r.Reads, after.Reads)
	}
	return nil
}

// isUnseenByOthers is the law for a file whose fixes have harmed another: it keeps those that no other can see.
func (l *Linter) isUnseenByOthers(t *fix.Trial) msg.Text {
	if len(l.changedBy(t.File, t.Before, t.After)) > 0 {
		return msg.F("With the other fixes, this one would bring up a new finding in some file.")
	}
	return msg.Text{}
}

func (l *Linter) recheck(results []*Result) []*Result {
	return iter.Map(results, func(r **Result) *Result {
		return cmp.Or(l.checkFile((*r).File), &Result{File: (*r).File})
	})
}

// continueWith takes over the result of checking the file again after fixes.
func (r *Result) continueWith(again *Result) {
	switch {
	case again.Err != nil:
	case r.Change == nil:
		r.Findings, r.Change, r.Reads = again.Findings, again.Change, again.Reads
	case again.Change == nil:
		r.Change.Left = again.Findings
	default:
		r.Change.After, r.Change.Left = again.Change.After, again.Change.Left
		r.Change.Fixed = append(r.Change.Fixed, again.Change.Fixed...)
	}
}

// withOthers returns results with copies of those of everyFile that are of other files.
func withOthers(results, everyFile []*Result) []*Result {
	all, isListed := slices.Clone(results), make(map[string]bool, len(results))
	for _, r := range results {
		isListed[r.File.Path] = true
	}
	for _, r := range everyFile {
		if !isListed[r.File.Path] {
			all = append(all, new(*r))
		}
	}
	return all
}

func changedTopics(results []*Result) project.Topics {
	var topics project.Topics
	for _, r := range results {
		if r.Change != nil {
			topics.Add(r.Change.topics)
		}
	}
	return topics
}

func fixedTexts(results []*Result) map[string]string {
	texts := map[string]string{}
	for _, r := range results {
		if r.Change != nil {
			texts[r.File.Path] = r.Change.After
		}
	}
	return texts
}

func readersOf(results []*Result, topics project.Topics) []*Result {
	return slices.DeleteFunc(slices.Clone(results), func(r *Result) bool { return !topics.Meet(r.Reads) })
}
