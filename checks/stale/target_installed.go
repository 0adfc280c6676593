package stale

import (
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/words"
)

var (
	installCommand = words.Pattern(`\b(?:plugins? install|skills add|marketplace add)\b.*`)
	operand        = words.Pattern(`\w[\w-]*`)
)

// installed is what a text has its reader install from elsewhere.
type installed struct {
	names  words.Set
	blocks map[*markdown.Block]bool // that hold such a command
}

func findInstalled(p *check.Pass) installed {
	found := installed{words.Set{}, map[*markdown.Block]bool{}}
	if !p.IsMarkdown() || !words.ContainsAny(p.Text, " install ", " add ") {
		return found
	}
	for _, at := range installCommand().FindAllStringIndex(p.Text, -1) {
		found.blocks[p.Markdown().At(at[0])] = true
		for _, name := range operand().FindAllString(p.Text[at[0]:at[1]], -1) {
			found.names[name] = true
		}
	}
	return found
}

// mayBring reports whether such a command has the name or its prefix, or stands in the same paragraph.
func (in installed) mayBring(p *check.Pass, u use) bool {
	name, _, _ := strings.Cut(u.name, ":")
	isBeside := len(in.blocks) > 0 && in.blocks[p.Markdown().At(u.span.Start)]
	return in.names[name] || isBeside
}
