package scope

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/msg"
	"github.com/skillvet/skillvet/internal/project"
	"github.com/skillvet/skillvet/internal/words"
	"github.com/skillvet/skillvet/report"
)

// OverlappingDescription finds two skills or agents that the model cannot tell apart.
var OverlappingDescription = check.New(check.Check{
	Name:      "overlapping-description",
	Title:     msg.F("Descriptions overlap"),
	Kinds:     host.Skill | host.Agent,
	Severity:  report.Low,
	Strict:    true,
	Heuristic: true,
	Needs:     check.Needs{check.Fields},
	Run:       overlappingDescription,
})

const (
	// sameShare is the share of their words that two descriptions must have in common.
	sameShare = 0.8
	// keyTerms is how many of its rarest words a description is indexed by.
	keyTerms = 3
	// mostRivals bounds the comparisons for one word.
	mostRivals = 16
)

// catalogue indexes the descriptions on a shelf.
type catalogue struct {
	counts map[string]int
	byTerm map[string][]*project.Header
}

type catalogueKey struct{ shelf *project.Shelf }

var commonWords = words.NewSet("a an the and or of to in for with use when this that is are on from it its by as user asks skill agent")

// terms returns the distinct words of text. Text without spaces gives pairs of characters.
func terms(text string) []string {
	var list []string
	for _, word := range words.Split(text) {
		if runes := []rune(word); slices.ContainsFunc(runes, words.IsCJK) {
			for i := 1; i < len(runes); i++ {
				list = append(list, string(runes[i-1:i+1]))
			}
		} else if !commonWords[word] {
			list = append(list, strings.TrimSuffix(word, "s"))
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

func newCatalogue(headers []*project.Header) *catalogue {
	c := &catalogue{map[string]int{}, map[string][]*project.Header{}}
	lists := make([][]string, len(headers))
	for i, h := range headers {
		lists[i] = terms(h.Description)
		for _, term := range lists[i] {
			c.counts[term]++
		}
	}
	for i, h := range headers {
		for _, term := range c.rarest(lists[i]) {
			if len(c.byTerm[term]) < mostRivals {
				c.byTerm[term] = append(c.byTerm[term], h)
			}
		}
	}
	return c
}

// rarest returns the rarest terms that some other description has too.
func (c *catalogue) rarest(list []string) []string {
	shared := slices.DeleteFunc(slices.Clone(list), func(term string) bool { return c.counts[term] < 2 })
	if float64(len(shared)) < sameShare*float64(len(list)) {
		return nil
	}
	slices.SortStableFunc(shared, func(a, b string) int { return c.counts[a] - c.counts[b] })
	return shared[:min(keyTerms, len(shared))]
}

func overlappingDescription(p *check.Pass) {
	own := project.NewHeader(&p.File.File, p.Fields())
	if own == nil || own.Description == "" || p.Fields().Get("disable-model-invocation").IsTrue() {
		return
	}
	shelf := p.Project.Shelf(&p.File.File, p.Kind)
	c := project.Shared(p.Project, catalogueKey{shelf}, func() *catalogue { return newCatalogue(shelf.Headers()) })
	mine := terms(own.Description)
	for _, term := range c.rarest(mine) {
		for _, other := range c.byTerm[term] {
			if other.File.Path < p.Path && other.Name != own.Name && other.File.Hosts.Has(p.Hosts) && overlap(mine, terms(other.Description), own.Name+" "+other.Name) {
				p.Report(check.Fault{
					Span: own.DescriptionSpan, Message: msg.F("The description is nearly that of %q, so the model cannot tell which to pick.", other.Name),
					Related: []check.Related{{Path: other.File.Path, Span: other.DescriptionSpan, Message: msg.F("The other description.")}},
					Fix:     msg.F("Say what sets it apart, as in \"For …, use %s instead.\"", other.Name),
				})
				return
			}
		}
	}
}

// overlap reports whether two sorted lists of terms are nearly the same. A term that differs and
// is part of either name, such as the language, tells the two apart.
func overlap(a, b []string, names string) bool {
	all := slices.Concat(a, b)
	slices.Sort(all)
	all = slices.Compact(all)
	differing := slices.DeleteFunc(slices.Clone(all), func(term string) bool {
		_, inA := slices.BinarySearch(a, term)
		_, inB := slices.BinarySearch(b, term)
		return inA && inB
	})
	nameTerms := terms(strings.ReplaceAll(names, "-", " "))
	return float64(len(differing)) <= (1-sameShare)*float64(len(all))+1e-9 &&
		!slices.ContainsFunc(differing, func(term string) bool { return slices.Contains(nameTerms, term) })
}
