package rule

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Finder finds the rules of one file. It parses only the passages that a check may have something to say of.
type Finder struct {
	doc  *markdown.Doc
	hits phrase.Hits

	sketches *sketcher // nil until the passages have been read
	passages []passage
	byBlock  map[*markdown.Block][]*Rule
}

// statement is a sentence of a passage that reads like a rule.
type statement struct {
	reading
	text string

	rawClaims []Claim // once hasClaims
	hasClaims bool
}

func (s *statement) allClaims() []Claim {
	if !s.hasClaims {
		s.rawClaims, s.hasClaims = s.claims(s.Lower), true
	}
	return s.rawClaims
}

// NewFinder returns the finder for doc, in whose text hits were found.
func NewFinder(doc *markdown.Doc, hits phrase.Hits) *Finder { return &Finder{doc: doc, hits: hits} }

// passagesWhere returns the passages that are wanted, in order.
func (f *Finder) passagesWhere(isWanted func(*passage) bool) (wanted []*passage) {
	f.sketch()
	for i := range f.passages {
		if isWanted(&f.passages[i]) {
			wanted = append(wanted, &f.passages[i])
		}
	}
	return wanted
}

func (f *Finder) sketch() *sketcher {
	if f.sketches == nil {
		f.sketches = sketchers.Get().(*sketcher)
		f.passages = appendPassages(f.sketches.room, f.doc.Text, f.doc.Body, f.hits)
		for i := range f.passages {
			f.sketches.draw(&f.passages[i], f.passages[i].Of(f.doc.Text))
		}
	}
	return f.sketches
}

// sketchers lets each file draw in the memory of an earlier one.
var sketchers = sync.Pool{New: func() any { return &sketcher{table: theCueTable()} }}

// Release gives up the memory of the sketches. The rules that have been found stay valid.
func (f *Finder) Release() {
	if s := f.sketches; s != nil {
		clear(f.passages)
		*s = sketcher{table: s.table, clauses: s.clauses[:0], sentences: s.sentences[:0], room: f.passages[:0]}
		f.sketches, f.passages = nil, nil
		sketchers.Put(s)
	}
}

func (f *Finder) statementsOf(p *passage) []statement {
	if isRow := f.doc.Text[p.Start] == '|'; p.isRead || isRow {
		return p.statements
	}
	for n, text := range rawSentences(p.Of(f.doc.Text)) {
		s := statement{reading: read(text, p.isItem && n == 0), text: text}
		if p.under.strength > NoRule && n == 0 {
			s.inherit(p.under)
		}
		if s.Strength > NoRule {
			p.statements = append(p.statements, s)
		}
	}
	p.isRead = true
	return p.statements
}

func (f *Finder) hasStatement(p *passage, least Strength) bool {
	return slices.ContainsFunc(f.statementsOf(p), func(s statement) bool { return s.Strength >= least })
}

// In returns the rules of a block.
func (f *Finder) In(b *markdown.Block) []*Rule {
	rules, isKnown := f.byBlock[b]
	if isKnown || b.Kind != markdown.Paragraph || b.Quoted || b.IsExample() {
		return rules
	}
	for _, s := range b.Prose().Sentences {
		if r := ruleOf(s); r != nil {
			rules = append(rules, r)
		}
	}
	if f.byBlock == nil {
		f.byBlock = map[*markdown.Block][]*Rule{}
	}
	f.byBlock[b] = rules
	return rules
}

// rulesOf parses some passages, which are in order.
func (f *Finder) rulesOf(passages []*passage) []*Rule {
	var rules []*Rule
	done := 0
	for _, p := range passages {
		for b := f.doc.After(max(p.Start, done)); b != nil && b.Start < p.End; b = f.doc.After(b.End) {
			rules, done = append(rules, f.In(b)...), b.End
		}
	}
	return rules
}

// where returns the rules in each of passages that has a statement which is wanted.
func (f *Finder) where(passages []*passage, isWanted func(*passage, *statement) bool) []*Rule {
	return f.rulesOf(slices.DeleteFunc(slices.Clone(passages), func(p *passage) bool {
		statements := f.statementsOf(p)
		for i := range statements {
			if isWanted(p, &statements[i]) {
				return false
			}
		}
		return true
	}))
}

// Outline is what the raw text shows of a rule. Its code and quotations are not blanked out.
type Outline struct{ *reading }

// Outline returns what the finder was asked of, now that the rule has been parsed.
func (r *Rule) Outline() Outline { return Outline{&r.reading} }

// AtLeast returns the rules in each passage that has one of some strength.
func (f *Finder) AtLeast(least Strength) []*Rule {
	mayBeSo := func(p *passage) bool { return p.strongest() >= least }
	return f.where(f.passagesWhere(mayBeSo), func(_ *passage, s *statement) bool { return s.Strength >= least })
}

// Bans returns the rules in each passage that has a firm ban whose outline is wanted.
func (f *Finder) Bans(isWanted func(Outline) bool) []*Rule {
	mayBeSo := func(p *passage) bool {
		mayNameMeans := p.cues&isMeans != 0 || p.isJapanese
		return p.cues&mayBan != 0 && mayNameMeans
	}
	return f.where(f.passagesWhere(mayBeSo), func(_ *passage, s *statement) bool { return isWanted(Outline{&s.reading}) })
}

// Abstract returns the rules in each passage that seems to order a virtue.
func (f *Finder) Abstract() []*Rule {
	const longest = 200 // a passage of none but general words is short
	mayBeSo := func(p *passage) bool { return p.cues&isVirtue != 0 && p.Len() <= longest }
	return f.where(f.passagesWhere(mayBeSo), func(_ *passage, s *statement) bool { return s.IsAbstract() })
}

// WithTerms returns the rules of at least some strength in each passage that has a vague term, or one of own,
// which would weaken a rule there.
func (f *Finder) WithTerms(least Strength, own []string) []*Rule {
	if least == Keyed && len(f.hits[keywordPhrases]) == 0 {
		return nil
	}
	chosen := f.passagesWhere(func(p *passage) bool {
		cue := inTerm
		if p.strongest() == Imperative {
			cue = inHedge
		}
		if mayHaveTerm := p.cues&cue != 0 || own != nil; !mayHaveTerm || p.strongest() < least {
			return false
		}
		terms := termsIn(words.Lower(strings.Join(rawSentences(p.Of(f.doc.Text)), " ")), own)
		return slices.ContainsFunc(terms, func(t Term) bool {
			for strength := least; strength <= p.strongest(); strength++ {
				// Only the parser can tell which sentences a keyword binds.
				if t.MayWeaken(strength) && (p.hasKeyword || f.hasStatement(p, strength)) {
					return true
				}
			}
			return false
		})
	})
	return slices.DeleteFunc(f.rulesOf(chosen), func(r *Rule) bool { return r.Strength < least })
}
