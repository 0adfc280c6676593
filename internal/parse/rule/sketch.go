package rule

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Few rules have a copy or an opposite, and reading what one claims is slow. So each passage first gets a sketch,
// in one pass over its bytes. A sketch may promise too much, but never too little.

// signature has a bit for each word of a text, by its first letters, which its inflections share.
type signature [2]uint64

func (s *signature) add(key uint32) {
	bit := key * 0x9e3779b1 >> 25
	s[bit>>6] |= 1 << (bit & 63)
}

func (s signature) covers(other signature) bool {
	return s[0]&other[0] == other[0] && s[1]&other[1] == other[1]
}

// cues are what a word may mean for the rule that it stands in. They combine with |.
type cues uint32

const (
	weightless cues = 1 << iota // a claim may be the same without it
	endsClause
	mayBan
	mayOrder
	mayAdvise
	beginsItem
	isChoice
	isFrame
	isLimit
	isDigits
	inTerm  // it is the longest word of a vague term
	inHedge // of one that weakens even a plain order
	isVirtue
	isMeans
	inBanTitle
	isVerb
	isOpener
)

// sketch is what the words of a passage may say.
type sketch struct {
	words signature
	cues  cues
}

func (s sketch) mayPickValue() bool {
	return s.cues&isChoice != 0 || s.cues&(isLimit|isDigits) == isLimit|isDigits
}

// clauseSketch is a clause that may make a claim. A sentence with the same claim has all of its words.
type clauseSketch struct {
	sketch
	// subject is its words but for those that name a value, or the thing that it is a value of.
	subject signature
	around  signature // the words of its whole sentence
	passage *passage
}

// mayMatch reports whether two clauses of different passages may claim the same of one act.
func (c *clauseSketch) mayMatch(other *clauseSketch) bool {
	return other.around.covers(c.words) && c.around.covers(other.words)
}

// mayDiffer reports whether they may give one thing two values.
func (c *clauseSketch) mayDiffer(other *clauseSketch) bool {
	return other.around.covers(c.subject) && c.around.covers(other.subject) && other.mayPickValue()
}

// sentencePrint is the same for the copies of a sentence in one section.
type sentencePrint struct {
	hash    uint32
	passage *passage
}

// sketcher draws the sketches of one file.
type sketcher struct {
	table     *cueTable
	clauses   []clauseSketch
	sentences []sentencePrint
	room      []passage // for those of the next file

	passage  *passage
	clause   clauseSketch // so far
	sentence uint32
	around   signature
	// shared are the cues that each clause of the passage has.
	shared cues
	// These tell where the sentence has begun.
	sentenceStart, firstClause int
}

func (s *sketcher) draw(p *passage, text string) {
	s.passage, s.shared, s.sentenceStart, s.firstClause = p, 0, 0, len(s.clauses)
	if p.isJapanese {
		s.shared = japaneseCues(text)
	}
	// A mark before an item, or the title above it, may make a ban of it.
	if p.under.force == Ban || words.HasPrefix(text, crosses...) {
		s.clause.cues = mayBan
	} else if p.isItem {
		s.clause.cues = beginsItem
	}
	for at := 0; at < len(text); {
		switch c := text[at]; {
		case c == ' ':
			at++
		case letterCodes[c] != 0:
			at = s.word(text, at)
		case c >= utf8.RuneSelf:
			at = s.character(text, at)
		default:
			at++
			s.mark(text, at)
		}
	}
	s.endSentence(len(text))
}

// mark reads the punctuation that ends at end.
func (s *sketcher) mark(text string, end int) {
	c, isLast := text[end-1], end == len(text) || text[end] <= ' ' || text[end] == '*'
	switch {
	case c == '.' && isLast:
		s.endSentence(end)
	case c == ',', c == ';', c == '(', c == ':', c == '-' && isLast:
		s.endClause()
	}
}

// letterCodes gives letters and digits a number, which is the same in either case.
var letterCodes = func() (codes [256]uint8) {
	for i, c := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		codes[c], codes[unicode.ToUpper(c)] = uint8(i+1), uint8(i+1)
	}
	return codes
}()

// keysOf returns a number for the word at start, one for its first three letters, and its end.
func keysOf(text string, start int) (whole, stem uint32, end int) {
	for end = start; end < len(text) && letterCodes[text[end]] != 0; end++ {
		whole = whole*41 + uint32(letterCodes[text[end]])
		if end-start < 3 {
			stem = whole
		}
	}
	return whole, stem, end
}

func (s *sketcher) word(text string, start int) (end int) {
	whole, stem, end := keysOf(text, start)
	found := s.table.of(whole)
	if text[start] <= '9' {
		found = isDigits
	}
	s.sentence = s.sentence*31 + whole
	s.around.add(stem)
	if found&endsClause != 0 {
		s.endClause()
	}
	if s.clause.cues |= found; found&weightless == 0 {
		s.clause.words.add(stem)
	}
	if found&(weightless|isChoice|isDigits|isFrame) == 0 {
		s.clause.subject.add(stem)
	}
	return end
}

// character takes each kanji and katakana for a word, since nothing shows where Japanese words end.
func (s *sketcher) character(text string, start int) (end int) {
	c, size := utf8.DecodeRuneInString(text[start:])
	switch {
	case c == '。':
		s.endSentence(start)
	case c == '’':
	case c == '—', c == '–', c == '（', c == '：', c == '】':
		s.endClause()
	case c == 'な', c == 'ず', c == 'せ', c == '禁', c == '避', c == '不', c == '代':
		s.clause.cues |= mayBan
	case c == 'く' && strings.HasSuffix(text[:start], "な"), c == 'わ', c == 'り':
		// As in ではなく, 使わず and 代わりに: what is rejected ends here.
		s.clause.cues |= mayBan
		s.endClause()
	case c >= 'ァ' && c < endOfScripts:
		s.sentence = s.sentence*31 + uint32(c)
		s.around.add(uint32(c))
		if s.clause.cues |= mayOrder; !s.table.isWeightless[c] {
			s.clause.words.add(uint32(c))
		}
	}
	return start + size
}

func (s *sketcher) endClause() {
	c := &s.clause
	c.cues, c.passage = c.cues|s.shared, s.passage
	s.passage.cues |= c.cues
	// A word of force that stands alone is the next clause's.
	if c.words == (signature{}) {
		return
	}
	if c.cues&(mayBan|mayOrder|mayAdvise|beginsItem) != 0 {
		s.clauses = append(s.clauses, *c)
	}
	*c = clauseSketch{}
}

func (s *sketcher) endSentence(end int) {
	const marks = 40 // bytes that the sentence loses before it is read
	s.endClause()
	if end-s.sentenceStart > longestClaim+marks {
		s.clauses = s.clauses[:s.firstClause]
	}
	for i := s.firstClause; i < len(s.clauses); i++ {
		s.clauses[i].around = s.around
	}
	s.passage.words[0], s.passage.words[1] = s.passage.words[0]|s.around[0], s.passage.words[1]|s.around[1]
	s.around = signature{}
	if s.sentence != 0 {
		s.sentences = append(s.sentences, sentencePrint{s.sentence*31 + uint32(s.passage.section), s.passage})
	}
	s.clause, s.sentence, s.sentenceStart, s.firstClause = clauseSketch{}, 0, end, len(s.clauses)
}

func japaneseCues(text string) cues {
	found := inTerm | isVirtue
	for n := range japaneseValueWords().matcher.All(text) {
		found |= japaneseValueWords().cues[n]
	}
	return found
}

// cueMatcher finds words in a text without spaces. cues has those of each word, by its number.
type cueMatcher struct {
	matcher *phrase.Matcher
	cues    []cues
}

var japaneseValueWords = sync.OnceValue(func() (m cueMatcher) {
	byWord := map[string]cues{}
	for _, word := range japanese().lists["limit"] {
		byWord[word] = isLimit
	}
	for class, entries := range japanese().lists {
		if strings.HasPrefix(class, "choice ") {
			for word := range strings.FieldsSeq(strings.Join(entries, " ")) {
				byWord[word] |= isChoice
			}
		}
	}
	var texts []string
	for word, found := range byWord {
		texts, m.cues = append(texts, word), append(m.cues, found)
	}
	m.matcher = phrase.NewMatcher(texts)
	return m
})
