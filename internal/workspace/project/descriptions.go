package project

import (
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/words"
)

// DescriptionIndex knows the descriptions of the skills and agents that are installed together.
var DescriptionIndex = &Index{Name: "descriptions", facts: descriptionFacts}

func descriptionFacts(_ *Project, v version) map[string]string {
	if h := v.header(); h != nil {
		// A description bears on which are rare words, and so on every comparison. A name bears only on its own.
		return map[string]string{v.file.Kind.String(): "described as " + h.Description, nameOfKey(v.file): h.Name}
	}
	return nil
}

func nameOfKey(f *host.File) string { return "name of " + f.Path }

const (
	// SameShare is the share of their words that two descriptions must have in common to be alike.
	SameShare = 0.8
	// keyTerms is how many of its rarest words a description is indexed by.
	keyTerms = 3
	// mostRivals bounds the comparisons for one word.
	mostRivals = 16
)

// Descriptions answers questions about the descriptions of a file's peers.
type Descriptions View

// Descriptions returns the view's index of descriptions.
func (v *View) Descriptions() *Descriptions { return (*Descriptions)(v) }

func (x *Descriptions) catalogue() *catalogue {
	(*View)(x).record(DescriptionIndex, x.file.Kind.String())
	return x.project.collectionOf(x.file, x.file.Kind).descriptions()
}

// Terms returns the words of a description that carry meaning, sorted.
func (x *Descriptions) Terms(description string) []string {
	if terms, ok := x.catalogue().terms[description]; ok {
		return terms
	}
	return words.Terms(description) // the text is not saved yet
}

// Candidates returns the peers whose description may be like one with the given terms.
func (x *Descriptions) Candidates(terms []string) []*Header {
	c := x.catalogue()
	var found []*Header
	for _, term := range c.rarest(terms) {
		found = append(found, c.byTerm[term]...)
	}
	for _, h := range found {
		(*View)(x).record(DescriptionIndex, nameOfKey(h.File))
	}
	return found
}

type catalogue struct {
	counts map[string]int
	terms  map[string][]string // by description
	byTerm map[string][]*Header
}

func newCatalogue(headers []*Header) *catalogue {
	c := &catalogue{map[string]int{}, map[string][]string{}, map[string][]*Header{}}
	lists := iter.Map(headers, func(h **Header) []string { return words.Terms((*h).Description) })
	for i, list := range lists {
		c.terms[headers[i].Description] = list
		for _, term := range list {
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
func (c *catalogue) rarest(terms []string) []string {
	shared := slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return c.counts[term] < 2 })
	if float64(len(shared)) < SameShare*float64(len(terms)) {
		return nil
	}
	slices.SortStableFunc(shared, func(a, b string) int { return c.counts[a] - c.counts[b] })
	return shared[:min(keyTerms, len(shared))]
}
