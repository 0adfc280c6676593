package mention

import (
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/words"
)

const (
	authoring = `(?:creat|mak|build|author|develop|writ|scaffold|review|audit|validat|new)[a-z]*`
	authored  = `(?:skill|(?:sub-?)?agent|plugin|command|hook)s?`
)

var authoringName = words.Pattern(`(?i)(?:^|[-_/])(?:` +
	authoring + `[-_](?:claude-)?` + authored + `|` + authored + `[-_]` + authoring + `)(?:$|[/.])`)

// TeachesAuthoring reports whether a path is that of a guide to writing skills, agents or plugins. Such a text is
// full of names that are made up.
func TeachesAuthoring(path string) bool { return authoringName().MatchString(path) }

var outputTitle = words.Pattern(`\b(?:generat\w+|outputs?|deliverables?|created|produced)\b|生成|出力|成果物`)

// IsAboutOutput reports whether a heading or a label introduces what the agent is to make.
func IsAboutOutput(title *markdown.Block) bool { return outputTitle().MatchString(title.Title()) }
