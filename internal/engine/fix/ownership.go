package fix

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/internal/engine/driver"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/discover"
	"github.com/skillvet/skillvet/internal/workspace/document"
)

// IsOurs reports whether a file is the project's to change.
func IsOurs(file *host.File, owner discover.Owner, r *driver.Result) bool {
	return owner == discover.TheProject && !saysItIsGenerated(file, r)
}

// whyNotOurs returns the reason for which no fix may be applied to a file unread, or the zero Text.
// owner is what the file's place tells.
func whyNotOurs(file *host.File, owner discover.Owner, r *driver.Result) msg.Text {
	switch {
	case owner == discover.OtherHost:
		return msg.F("The file is only tried as another host's, so the fix belongs in its copy.")
	case owner == discover.Vendor:
		return msg.F("The file is vendored or installed, so the fix belongs where it comes from.")
	case owner == discover.Submodule:
		return msg.F("The file belongs to another repository.")
	case owner == discover.Tests:
		return msg.F("The file is test data, and may be faulty on purpose.")
	case owner == discover.Generator || saysItIsGenerated(file, r):
		return msg.F("The file is generated, so the fix belongs in its source.")
	case hasPlaceholders(file, r):
		return msg.F("The file is a template, and its placeholders are not values.")
	case file.Requires == host.IfAgent && r.Front.Entry("tools") == nil && !strings.Contains(path.Dir(file.Path), "agent"):
		return msg.F("Only its fields suggest that the file is an agent.")
	case r.Obstacle == document.Conflicted:
		return msg.F("The file holds conflict markers.")
	case r.Obstacle != document.Undecodable && !utf8.ValidString(r.Text):
		return msg.F("The file is not UTF-8, so an edit could split a character.")
	default:
		return msg.Text{}
	}
}

var (
	// Generators sign in a comment, or under a key for notes. In Markdown, # begins a heading.
	markdownRemark = words.Pattern(`(?m)<!--(?s:.*?)-->|^\[//\]:.*`)
	codeRemark     = words.Pattern(`(?m)^\s*(?:#|//).*|"(?://|_\w*|\$comment)"\s*:.*`)
	signature      = words.Pattern(`(?i)@generated|auto(?:matically)?[- ]?generated|` +
		`generated (?:by|from|with|file|code)|^<!--\s*generated\b|regenerate (?:it )?(?:with|via|by|using)|` +
		`(?:file|document) (?:is|was) generated|` +
		`do not (?:edit|modify)(?: (?:this file|by hand|manually|directly)|\W*$|[;.,])|` +
		`(?:synced|copied|vendored|built|rendered|compiled) from|managed by|ansible managed|will be (?:overwritten|lost)|` +
		`自動生成|により生成|編集(?:しないで|禁止)`)
	// announcement matches a sentence that says so in the open.
	announcement = words.Pattern(`(?im)^\W*(?:this (?:file|document|skill|agent) (?:is|was|has been) ` +
		`(?:auto(?:matically)?[- ]?)?generated|auto-?generated\W* (?:by|from|file)|` +
		`do not edit(?: this file| by hand| manually| directly|\W*$)|このファイルは.{0,40}生成され|このファイルは.{0,40}自動生成)|` +
		`^\s*(?:generated|generatedBy|generated[-_]by|generator):`)
)

func saysItIsGenerated(file *host.File, r *driver.Result) bool {
	const head, tail = 1000, 300
	top := r.Text[:min(len(r.Text), r.Front.Body+head)]
	end := r.Text[max(0, len(r.Text)-tail):]
	remarksIn := remarksInCode
	if file.IsMarkdown() {
		remarksIn = remarksInMarkdown
	}
	remarks := slices.Concat(remarksInCode(r.Front.YAML.Of(r.Text)), remarksIn(top), remarksIn(end))
	mayAnnounce := words.ContainsAny(words.Lower(top), "generated", "generator", "do not edit", "生成")
	isAnnounced := mayAnnounce && announcement().MatchString(top)
	return isAnnounced || slices.ContainsFunc(remarks, signature().MatchString)
}

func remarksInCode(text string) []string {
	if !words.ContainsAny(text, "#", "//", `"_`, "$comment") {
		return nil
	}
	return codeRemark().FindAllString(text, -1)
}

func remarksInMarkdown(text string) []string {
	if !words.ContainsAny(text, "<!--", "[//]") {
		return nil
	}
	return markdownRemark().FindAllString(text, -1)
}

const placeholder = `\{\{.*\}\}|\{%.*%\}|<%.*%>|__[A-Z][A-Z0-9_]*__|@[A-Z][A-Z0-9_]+@|%[A-Z][A-Z0-9_]+%`

var (
	anyPlaceholder = words.Pattern(placeholder)
	// placeholderValue matches a field that is nothing but a placeholder, or a line of a template language.
	placeholderValue = words.Pattern(`(?m)^\s*(?:[\w-]+:\s*|- )?["'\[]*\$?(?:` + placeholder + `|\$\{\w+\})["'\]]*\s*$`)
	placeholderName  = words.Pattern(placeholder + `|[<{\[$]|` +
		`(?i:^(?:your|my|todo|tbd|replace|change)[-_ ]?(?:me|(?:\w+[-_ ])?(?:skill|agent|name))|` +
		`^(?:skill|agent)[-_ ]name|^(?:todo|tbd)$)`)
	// placeholderOutsideString matches one that stands where JSON or TOML wants a value.
	placeholderOutsideString = words.Pattern(`(?m)(?:^|[:=,\[])\s*(?:` + placeholder + `)`)
)

func hasPlaceholders(file *host.File, r *driver.Result) bool {
	if anyPlaceholder().MatchString(file.Path) || placeholderName().MatchString(r.Front.Root.Get("name").Str()) {
		return true
	}
	if file.Kind.Is(host.Configuration) {
		return anyPlaceholder().MatchString(r.Fields.Get("name").Str()) || placeholderOutsideString().MatchString(r.Text)
	}
	// Hooks and servers hold variables that the host fills in.
	for _, e := range r.Front.Entries {
		lines, isNested := e.Lines.Of(r.Text), e.Value.Is(data.Map) && e.Wrapped
		if !isNested && strings.ContainsAny(lines, "{%_@") && placeholderValue().MatchString(lines) {
			return true
		}
	}
	return words.ContainsAny(r.Front.YAML.Of(r.Text), "\n{%", "\n<%", "\n{{")
}
