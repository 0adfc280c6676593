package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/frontmatter"
	"github.com/skillvet/skillvet/internal/engine/driver"
	"github.com/skillvet/skillvet/internal/engine/fix"
	"github.com/skillvet/skillvet/internal/engine/level"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/config"
	"github.com/skillvet/skillvet/internal/workspace/discover"
	"github.com/skillvet/skillvet/internal/workspace/document"
)

// A project keeps some texts as they came: what an installer has put there, another's plugin, pages from the web, and
// forms to fill in. Nobody would edit those for their prose, and the next update would undo it.

// dropIfBorrowed leaves of such a text's faults only those that harm a host in use, or endanger its user.
func (l *Linter) dropIfBorrowed(doc *document.File, result *driver.Result) {
	if len(result.Faults) == 0 || doc.Settings.Strict || doc.Settings.Isolated || l.Flags.Only != nil {
		return
	}
	isBlank := isBlankForm(&doc.File, result)
	if !isBlank && !isCopiedPage(doc, result) && !l.isAnothers(&doc.File, result) {
		return
	}
	result.Faults = slices.DeleteFunc(result.Faults, func(f *driver.Fault) bool {
		switch harmed := f.Effects.Harmed(); {
		case f.Check.Name == config.CustomCheck, strings.HasPrefix(f.Check.Name, "prohibited-"):
			return false // it is the project's own policy
		case harmed == 0:
			return level.Severity(&doc.File, f) < finding.High
		case isBlank:
			return true // it is not meant to load
		default:
			loadsElsewhere := doc.Home&^harmed != 0 || doc.Kind == host.Metadata
			return loadsElsewhere && !l.ShowsUseOf(harmed, &doc.File)
		}
	})
}

func (l *Linter) isAnothers(f *host.File, result *driver.Result) bool {
	return isWrittenByTool(result) || isPublishedCopy(f, result) || l.IsInstalled(f) || l.IsCopied(f)
}

func isCopiedPage(doc *document.File, result *driver.Result) bool {
	folder := path.Base(path.Dir(doc.Path))
	isSample := doc.AlwaysOn && host.IsForMaterial(folder) && !doc.View.Paths().AnyBelow(doc.Scope, mention.IsSource)
	isArchived := doc.Kind.Is(host.Agent|host.Reference) && words.HasPrefix(folder, "archive")
	if isSample || isArchived {
		return true
	}
	if doc.Kind != host.Reference {
		return false
	}
	isGenerated := !fix.IsOurs(&doc.File, discover.TheProject, result)
	return isGenerated || isSavedPage(doc.Text) || isInCopiedProject(&doc.File) || isDump(doc)
}

var (
	formPath   = words.Pattern(`(?i)template|example|sample|starter|skeleton|scaffold|boilerplate`)
	blankField = words.Pattern(`(?im)^(?:name: *["']?(?:[{<\[]|\$\{|__|your[-_ ]|(?:skill|agent)[-_ ]name)|` +
		`\w+: *\{\{\w+\}\})`)
)

// isBlankForm reports whether both its path and its fields show a file to be one that people copy and fill in.
func isBlankForm(f *host.File, result *driver.Result) bool {
	return blankField().MatchString(result.Front.YAML.Of(result.Text)) && formPath().MatchString(f.Path)
}

// isPublishedCopy reports whether a project's skill bears its publisher's name before that of its folder.
func isPublishedCopy(f *host.File, result *driver.Result) bool {
	author := strings.ToLower(result.Fields.Get("metadata").Get("author").Str())
	return f.Origin.IsInstalled() && author != "" && result.Fields.Get("name").Str() == author+"-"+f.Stem()
}

// isWrittenByTool reports whether a skill names the version of the tool that writes it into each project.
func isWrittenByTool(result *driver.Result) bool {
	return result.Fields.Get("metadata").Get("generatedBy") != nil
}

var pageField = words.Pattern(`(?m)^(?:title: .+ \| |(?:meta|source_url|canonical(?:_url)?|sidebar_\w+|ms\.date):|` +
	`(?:source|url): "?https?://)`)

// isSavedPage reports whether a text begins with the fields of a web page.
func isSavedPage(text string) bool {
	return pageField().MatchString(frontmatter.Skip(text).YAML.Of(text))
}

// isDump reports whether a page is a whole site's documentation in one file, or all of a skill's pages compiled.
func isDump(doc *document.File) bool {
	const longestByHand = 200 << 10
	return words.HasPrefix(path.Base(doc.Path), "llms", "AGENTS.md") || len(doc.Text) > longestByHand
}

var projectsPage = words.Pattern(`^references?/[^/]+/(?:docs|src|builtins)/`)

// isInCopiedProject reports whether a page lies in a copy of another project that its skill bundles.
func isInCopiedProject(f *host.File) bool {
	return projectsPage().MatchString(host.Below(f.Bundle, f.Path))
}
