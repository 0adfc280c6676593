// Package checks lists the checks and their pages. Package check has what they are made of.
package checks

import (
	"embed"
	"io/fs"
	"slices"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/checks/commands"
	"github.com/skillvet/skillvet/checks/fields"
	"github.com/skillvet/skillvet/checks/files"
	"github.com/skillvet/skillvet/checks/own"
	"github.com/skillvet/skillvet/checks/rules"
	"github.com/skillvet/skillvet/checks/safety"
	"github.com/skillvet/skillvet/checks/scope"
	"github.com/skillvet/skillvet/checks/scripts"
	"github.com/skillvet/skillvet/checks/settings"
	"github.com/skillvet/skillvet/checks/stale"
	"github.com/skillvet/skillvet/checks/syntax"
)

// Check is one check.
type Check = check.Check

// All are the checks, in the order in which they run.
var All = append(slices.Clip(others), Suppression)

// Suppression runs last, and reads what the others have found.
var Suppression = own.Suppression(others)

var others = []*Check{
	files.DanglingLink,
	syntax.Encoding,
	syntax.MergeConflict,
	syntax.MisplacedFrontmatter,
	syntax.UnclosedFrontmatter,
	syntax.InvalidYAML,
	syntax.BareColon,
	syntax.TruncatedValue,
	syntax.UnclosedFence,

	fields.MissingField,
	fields.NameMismatch,
	fields.NameFormat,
	fields.DuplicateName,
	fields.ToolsNotArray,
	fields.FieldType,
	fields.FieldValue,
	fields.FieldLength,
	fields.UnknownField,

	files.MisplacedFile,
	files.FileSize,
	files.AccidentalExpansion,
	files.BrokenReference,

	stale.Path,
	stale.Command,
	stale.Glob,
	stale.Target,
	stale.Copy,

	settings.InvalidJSON,
	settings.InvalidTOML,
	settings.Setting,
	settings.Hook,
	settings.PermissionRule,
	settings.MCPServer,
	settings.Manifest,
	settings.ToolSchema,

	commands.ScriptCall,
	commands.PersonalPath,
	commands.UncoveredCommand,

	rules.WeakLanguage,
	rules.DuplicateRule,
	rules.Contradiction,
	rules.PolicyConflict,
	rules.AbstractRule,
	rules.ProhibitionOnly,
	rules.RulePlacement,

	scope.UnattendedAccess,
	scope.SwissArmyTools,
	scope.MissingSection,
	scope.MissingTrigger,
	scope.OverlappingDescription,
	scope.BroadScope,

	safety.HiddenText,
	safety.Secret,
	safety.UnsafeURL,
	safety.UntrustedFetch,
	safety.RemoteScript,
	safety.DataLeak,

	scripts.ProhibitedImport,
	scripts.ProhibitedModule,

	own.Custom,
}

// Names returns the name of each check.
func Names() []string {
	names := make([]string, len(All))
	for i, c := range All {
		names[i] = c.Name
	}
	return names
}

// Named returns the check with the given name, or nil.
func Named(name string) *Check {
	if i := slices.Index(Names(), name); i >= 0 {
		return All[i]
	}
	return nil
}

//go:embed */*.md
var pages embed.FS

// Page returns the page of the check with the given name, in Markdown. A project's own check has that of custom.
func Page(name string) string {
	if Named(name) == nil {
		name = own.Custom.Name
	}
	found, _ := fs.Glob(pages, "*/"+name+".md")
	if len(found) == 0 {
		return ""
	}
	page, _ := pages.ReadFile(found[0])
	return string(page)
}
