package lint

import (
	"maps"
	"slices"

	"github.com/skillvet/skillvet/internal/engine/baseline"
	"github.com/skillvet/skillvet/internal/engine/driver"
	"github.com/skillvet/skillvet/internal/host"
)

// hidden is the findings of one file that a run does not report.
type hidden struct {
	linter   *Linter
	file     *host.File
	accepted baseline.Counts // in the configuration
	known    baseline.Counts // from the baseline, or from before the change under review
}

func (l *Linter) hiddenIn(file *host.File) hidden {
	h := hidden{linter: l, file: file, accepted: baseline.Counts{}, known: l.baseline[file.Path]}
	if !l.Flags.Unswitched {
		for _, a := range l.Settings(file.Path).AcceptedIn(file.Path) {
			h.accepted[a.Fingerprint]++
		}
	}
	if l.Earlier != nil {
		h.known = l.Earlier(file.Path).Or(h.known)
	}
	return h
}

// dropFrom removes the hidden faults from result, and returns how many of them were known.
// Of repeats, the last are new.
func (h hidden) dropFrom(result *driver.Result) (known int) {
	if len(h.accepted)+len(h.known) == 0 || len(result.Faults) == 0 {
		return 0
	}
	builder, accepted, left := h.linter.builder(h.file, result), maps.Clone(h.accepted), maps.Clone(h.known)
	result.Faults = slices.DeleteFunc(result.Faults, func(f *driver.Fault) bool {
		fingerprints := builder.Fingerprints(f)
		if accepted.Take(fingerprints) {
			return true
		}
		isKnown := left.Take(fingerprints)
		if isKnown {
			known++
		}
		return isKnown
	})
	return known
}

// Fingerprints counts the findings of the file at name. It has none if it is no agent file.
func (l *Linter) Fingerprints(name string) baseline.Counts {
	counts := baseline.Counts{}
	file := l.Named(name, name)
	if _, _, err := l.Tree.Resolve(name); err != nil {
		file, _ = l.BrokenLink(name, err)
	}
	if file.Kind == 0 {
		return counts
	}
	text, isAgentFile, _ := l.Read(&file)
	if !isAgentFile {
		return counts
	}
	if narrowed, result, err := l.analyze(&file, text); err == nil {
		return l.count(narrowed, result)
	}
	return counts
}

// count counts the faults of a result by their fingerprints.
func (l *Linter) count(file *host.File, result *driver.Result) baseline.Counts {
	builder, counts := l.builder(file, result), baseline.Counts{}
	for _, f := range result.Faults {
		counts[builder.Fingerprints(f).Exact]++
	}
	return counts
}
