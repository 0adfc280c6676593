package mention

import "github.com/skillvet/skillvet/internal/text/words"

const (
	authoring = `(?:creat|mak|build|author|develop|writ|scaffold|review|audit|validat|new)[a-z]*`
	authored  = `(?:skill|(?:sub-?)?agent|plugin|command|hook)s?`
)

var authoringName = words.Pattern(`(?i)(?:^|[-_/])(?:` +
	authoring + `[-_](?:claude-)?` + authored + `|` + authored + `[-_]` + authoring + `)(?:$|[/.])`)

// TeachesAuthoring reports whether a path is that of a guide to writing skills, agents or plugins. Such a text is
// full of names that are made up.
func TeachesAuthoring(path string) bool { return authoringName().MatchString(path) }
