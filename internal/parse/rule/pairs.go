package rule

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/internal/text/words"
)

// Gist returns the letters and digits of a rule's text, which every copy of it has too.
func Gist(text string) string {
	if strings.Contains(text, "](") {
		text = linkTarget().ReplaceAllString(text, "")
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return c
		}
		return -1
	}, text)
}

var linkTarget = words.Pattern(`\]\([^)]*\)`)

// pairs returns the passages of each two clauses of which the first is sought, and that belong together.
func (f *Finder) pairs(isSought func(*clauseSketch) bool, areAPair func(a, b *clauseSketch) bool) map[*passage]bool {
	// Past this, reading every passage is faster than comparing them.
	const mostClauses = 2000
	clauses, found := f.sketch().clauses, map[*passage]bool{}
	for i := range clauses {
		a := &clauses[i]
		if len(clauses) > mostClauses {
			found[a.passage] = true
		} else if isSought(a) {
			for j := range clauses {
				if b := &clauses[j]; i != j && areAPair(a, b) && mayBeApart(a, b) {
					found[a.passage], found[b.passage] = true, true
				}
			}
		}
	}
	return found
}

// mayBeApart is false for two clauses of one passage that is not worth reading for them.
func mayBeApart(a, b *clauseSketch) bool {
	shareSubject := a.mayPickValue() && a.subject == b.subject
	return a.passage != b.passage || a.words == b.words || shareSubject
}

// Repeated returns the rules that may have a copy in their section, or whose gist isElsewhere, which may be nil.
func (f *Finder) Repeated(isElsewhere func(gist string) bool) []*Rule {
	isFirm := func(c *clauseSketch) bool {
		hasForce := c.cues&(mayBan|mayOrder) != 0 || c.passage.hasKeyword
		return c.passage.isItem && hasForce
	}
	mayRepeat := f.pairs(isFirm, func(a, b *clauseSketch) bool {
		return a.passage.section == b.passage.section && a.mayMatch(b) && isFirm(b)
	})
	prints := f.sketch().sentences
	slices.SortFunc(prints, func(a, b sentencePrint) int { return cmp.Compare(a.hash, b.hash) })
	for i := 1; i < len(prints); i++ {
		if prints[i].hash == prints[i-1].hash {
			mayRepeat[prints[i].passage], mayRepeat[prints[i-1].passage] = true, true
		}
	}
	hasGistElsewhere := func(sentence string) bool { return isElsewhere != nil && isElsewhere(Gist(sentence)) }
	passages := f.passagesWhere(func(p *passage) bool {
		if mayRepeat[p] || isElsewhere == nil {
			return mayRepeat[p]
		}
		return slices.ContainsFunc(rawSentences(p.Of(f.doc.Text)), hasGistElsewhere)
	})

	type place struct {
		section int
		gist    string
	}
	placesOf := func(p *passage, s *statement) (verbatim, reworded place) {
		return place{p.section, Gist(s.text)}, place{p.section, meaningOf(s.allClaims())}
	}
	counts := map[place]int{}
	for p, s := range f.allStatements(passages) {
		verbatim, reworded := placesOf(p, s)
		counts[verbatim]++
		counts[reworded]++
	}
	return f.where(passages, func(p *passage, s *statement) bool {
		verbatim, reworded := placesOf(p, s)
		isReworded := reworded.gist != "" && counts[reworded] > 1
		return counts[verbatim] > 1 || isReworded || hasGistElsewhere(s.text)
	})
}

func (f *Finder) allStatements(passages []*passage) iter.Seq2[*passage, *statement] {
	return func(yield func(*passage, *statement) bool) {
		for _, p := range passages {
			statements := f.statementsOf(p)
			for i := range statements {
				if !yield(p, &statements[i]) {
					return
				}
			}
		}
	}
}

// Opposed returns the rules with a claim that another of the file may oppose.
func (f *Finder) Opposed() []*Rule {
	bans := f.pairs(func(c *clauseSketch) bool { return c.cues&mayBan != 0 }, (*clauseSketch).mayMatch)
	values := f.pairs(func(c *clauseSketch) bool { return c.mayPickValue() }, (*clauseSketch).mayDiffer)
	if len(bans)+len(values) == 0 {
		return nil
	}
	passages := f.passagesWhere(func(p *passage) bool { return bans[p] || values[p] })

	first, isDisputed := map[string]Claim{}, words.Set{}
	for _, s := range f.allStatements(passages) {
		for _, c := range s.allClaims() {
			if other, isKnown := first[c.Topic]; !isKnown {
				first[c.Topic] = c
			} else if c.Opposes(other) {
				isDisputed[c.Topic] = true
			}
		}
	}
	if len(isDisputed) == 0 {
		return nil
	}
	return f.about(passages, func(topic string) bool { return isDisputed[topic] })
}

// About returns the rules that may oppose a claim whose topic is wanted. probes are those of all such claims.
func (f *Finder) About(probes []Probe, isWanted func(topic string) bool) []*Rule {
	return f.about(f.passagesWhere(func(p *passage) bool {
		return slices.ContainsFunc(probes, func(probe Probe) bool { return probe.fits(p.sketch) })
	}), isWanted)
}

func (f *Finder) about(passages []*passage, isWanted func(topic string) bool) []*Rule {
	return f.where(passages, func(_ *passage, s *statement) bool {
		return slices.ContainsFunc(s.allClaims(), func(c Claim) bool { return isWanted(c.Topic) })
	})
}
