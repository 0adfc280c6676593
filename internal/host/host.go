// Package host holds what is known about agent hosts: which files each reads, which fields it
// accepts, and what it does with a mistake. Facts are tables, and each row names its source.
package host

import (
	"iter"
	"math/bits"
	"slices"
)

// Set is a set of hosts. A single host is a set of one.
type Set uint8

// The hosts.
const (
	Claude Set = 1 << iota
	Copilot
	VSCode
	Codex
	Gemini
	OpenCode
	Cursor

	All = Cursor<<1 - 1
	// Ran are the hosts whose behaviour was observed. Of the others only their documentation is known.
	Ran = Claude | Copilot | Codex | Gemini | OpenCode
)

const count = 7

var (
	names  = [count]string{"claude", "copilot", "vscode", "codex", "gemini", "opencode", "cursor"}
	titles = [count]string{"Claude Code", "Copilot CLI", "VS Code", "Codex", "Gemini CLI", "OpenCode", "Cursor"}
)

// Source says where a fact comes from.
type Source string

// The sources. A run names the version that was run.
const (
	RanClaude    Source = "ran Claude Code 2.1.358"
	RanCopilot   Source = "ran Copilot CLI 1.0.102"
	RanCodex     Source = "ran Codex CLI 0.177.4"
	RanGemini    Source = "ran Gemini CLI 0.72.0"
	RanOpenCode  Source = "ran OpenCode 1.19.5"
	RanAll       Source = "ran all five hosts"
	ClaudeDocs   Source = "Claude Code docs, 2026-08"
	CopilotDocs  Source = "GitHub Copilot docs, read 2027-01"
	GeminiSource Source = "Gemini CLI 0.72.0 source"
	VSCodeSource Source = "VS Code source, read 2027-01"
	CursorDocs   Source = "Cursor docs, read 2027-01"
	SkillsSpec   Source = "Agent Skills specification, read 2027-01"
	Convention   Source = "file name convention"
)

// Parse returns the host with the given name.
func Parse(name string) (Set, bool) {
	i := slices.Index(names[:], name)
	if i < 0 {
		return 0, false
	}
	return 1 << i, true
}

// Has reports whether s and other share a host.
func (s Set) Has(other Set) bool { return s&other != 0 }

// Len returns the number of hosts in s.
func (s Set) Len() int { return bits.OnesCount8(uint8(s)) }

// Each yields the hosts in s.
func (s Set) Each() iter.Seq[Set] {
	return func(yield func(Set) bool) {
		for h := Claude; h <= Cursor; h <<= 1 {
			if s.Has(h) && !yield(h) {
				return
			}
		}
	}
}

func (s Set) index() int { return bits.TrailingZeros8(uint8(s)) }

// Name returns the name of a single host, as flags and JSON spell it.
func (s Set) Name() string { return names[s.index()] }

// Title returns the product name of a single host.
func (s Set) Title() string { return titles[s.index()] }

// Names returns the name of each host in s.
func (s Set) Names() []string { return s.list(Set.Name) }

// Titles returns the product name of each host in s.
func (s Set) Titles() []string { return s.list(Set.Title) }

func (s Set) list(word func(Set) string) []string {
	list := make([]string, 0, s.Len())
	for h := range s.Each() {
		list = append(list, word(h))
	}
	return list
}

// Effect is what a mistake does in one host, from the mildest to the worst.
type Effect uint8

// The effects.
const (
	Unharmed Effect = iota
	Misread         // the file loads with a wrong value
	Lost            // the file loads without a field or an entry
	Bare            // the file loads with every field discarded
	Dropped         // the file does not load
	Fatal           // the whole configuration is refused
)

// Effects is what a mistake does in each host.
type Effects [count]Effect

// On returns e for each of hosts.
func (e Effect) On(hosts Set) Effects {
	var all Effects
	all.Add(hosts, e)
	return all
}

// Add records e for each of hosts, unless worse is known.
func (all *Effects) Add(hosts Set, e Effect) {
	for h := range hosts.Each() {
		all[h.index()] = max(all[h.index()], e)
	}
}

// Merge adds every effect in other.
func (all *Effects) Merge(other Effects) {
	for i, e := range other {
		all[i] = max(all[i], e)
	}
}

// In returns the effects in the given hosts alone.
func (all *Effects) In(hosts Set) Effects {
	kept := *all
	for h := range (All &^ hosts).Each() {
		kept[h.index()] = Unharmed
	}
	return kept
}

// AtLeast returns the hosts that suffer e or worse.
func (all *Effects) AtLeast(e Effect) Set {
	var hosts Set
	for i, effect := range all {
		if effect >= e {
			hosts |= 1 << i
		}
	}
	return hosts
}

// Harmed returns the hosts that suffer at all.
func (all *Effects) Harmed() Set { return all.AtLeast(Misread) }
