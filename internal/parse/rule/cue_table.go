package rule

import (
	"slices"
	"strings"
	"sync"
)

// cueTable gives the cues of a word by its key.
type cueTable struct {
	// slots is a table with open addressing. It is asked of each word, for which a map is three times as slow.
	slots        [1 << slotBits]slot
	isWeightless [endOfScripts]bool // by character
}

const (
	slotBits = 12
	// endOfScripts is where the wide forms of Latin letters begin.
	endOfScripts = 0xff00
)

type slot struct {
	key  uint32
	cues cues
}

func (t *cueTable) slotOf(key uint32) *slot {
	at := key * 0x9e3779b1 >> (32 - slotBits)
	for t.slots[at].key != key && t.slots[at].key != 0 {
		at = (at + 1) % uint32(len(t.slots))
	}
	return &t.slots[at]
}

func (t *cueTable) of(key uint32) cues { return t.slotOf(key).cues }

// add gives cues to each word of texts.
func (t *cueTable) add(found cues, texts ...string) {
	for _, text := range texts {
		for at := 0; at < len(text); at++ {
			if key, _, end := keysOf(text, at); end > at {
				s := t.slotOf(key)
				s.key, s.cues, at = key, s.cues|found, end
			}
		}
	}
}

var theCueTable = sync.OnceValue(func() *cueTable {
	t, v := &cueTable{}, english()
	for _, class := range []string{
		"ban", "only", "order", "ban after", "order after", "opener", "filler", "emphasis", "preposition", "after ask",
		"irregular participle",
	} {
		t.add(weightless, v.lists[class]...)
	}
	for _, verb := range strings.Fields(strings.Join(v.lists["same act"], " ")) {
		stem := strings.TrimRight(verb, "ey")
		t.add(weightless, verb, verb+"ed", verb+"ing", stem+"ed", stem+"ied", stem+"ing")
	}
	t.add(weightless, "be may running before asking without than")
	t.add(weightless|mayBan, "not never t avoid no ask instead rather forbidden prohibited banned")
	t.add(weightless|endsClause, "and but instead rather")
	t.add(mayOrder, "must always shall")
	t.add(mayAdvise, "should required mandatory")
	for class, entries := range v.lists {
		if strings.HasPrefix(class, "frame ") {
			t.add(isFrame, entries...)
			t.add(isFrame, strings.Join(entries, "s ")+"s dependencies")
		}
	}
	t.add(isVirtue, v.lists["virtue"]...)
	t.add(isVerb, v.lists["verb"]...)
	t.add(isVerb, "no may")
	t.add(inBanTitle, "don donts not never avoid forbidden prohibited ng")
	t.add(isMeans, v.lists["means"]...)
	for _, opener := range v.lists["opener"] {
		t.add(isOpener, strings.Fields(opener)[0])
	}
	for _, word := range v.lists["limit"] {
		t.add(isLimit, word, word+"s")
	}
	for word := range lexica().usual {
		if lexica().choices[usual(word)] != "" {
			t.add(isChoice, word, word+"s")
		}
	}
	for _, term := range termsOf(v) {
		longest := slices.MaxFunc(strings.Fields(term.Text), func(a, b string) int { return len(a) - len(b) })
		if t.add(inTerm, longest); term.MayWeaken(Imperative) {
			t.add(inHedge, longest)
		}
	}
	for _, class := range []string{"filler", "same act", "opener", "order", "order noun", "ban noun", "order ending"} {
		for _, c := range strings.Join(japanese().lists[class], "") + "事項可時場合否範囲起点以内構良" {
			if c < endOfScripts {
				t.isWeightless[c] = true
			}
		}
	}
	return t
})

// Probe stands for a claim, so that passages which cannot oppose it need not be read.
type Probe struct {
	words   signature
	isOrder bool // only a ban opposes it
	isValue bool
}

// Probe returns that of the claim.
func (c Claim) Probe() Probe {
	if c.Value != "" {
		return Probe{isValue: true}
	}
	probe := Probe{isOrder: !c.IsBan}
	s := &sketcher{table: theCueTable()}
	s.draw(&passage{}, "no "+c.Topic)
	if len(s.clauses) > 0 {
		probe.words = s.clauses[0].words
	}
	return probe
}

func (p Probe) fits(s sketch) bool {
	if p.isValue {
		return s.mayPickValue()
	}
	mayOppose := !p.isOrder || s.cues&mayBan != 0
	return mayOppose && s.words.covers(p.words)
}
