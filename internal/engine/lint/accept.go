package lint

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/internal/engine/fix"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/suppress"
	"github.com/skillvet/skillvet/internal/text/secret"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/config"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// Suppress returns the edit to text that accepts one finding with a comment. It is nil if the file takes no
// comments there, or if a comment would accept more than that finding.
func (l *Linter) Suppress(file *host.File, text string, f *finding.Finding, reason string) []source.Edit {
	_, before, err := l.analyze(file, text)
	// A comment would also cover whatever token or grant is put in this one's place later.
	mayBeReplaced := f.Fingerprints.Exact != f.Fingerprints.OfLine
	if err != nil || before.Obstacle != 0 || mayBeReplaced || !utf8.ValidString(text) {
		return nil
	}
	if !fix.IsOurs(file, l.Owner(file), before) {
		return nil // the comment would be lost at the next update
	}
	target, prefix := suppress.File{Text: text}, commentPrefixes[path.Ext(file.Path)]
	if file.IsMarkdown() {
		target.Front, target.Doc = before.Front, before.Markdown
	} else if prefix == "" || mayBeInString(text, f.Start.Offset, prefix) {
		return nil
	}
	edits := target.Add(f.Check, secret.Mask(reason), f.Start.Offset, prefix)
	_, after, err := l.analyze(file, source.Apply(text, edits))
	if err != nil || len(after.Faults) != len(before.Faults)-1 {
		return nil
	}
	// A comment above frontmatter, or inside a value, would do harm of its own.
	if !after.Fields.Equal(before.Fields) || after.Effects != before.Effects {
		return nil
	}
	return edits
}

var commentPrefixes = map[string]string{
	".py": "#", ".sh": "#", ".bash": "#", ".zsh": "#", ".ps1": "#", ".psm1": "#", ".toml": "#",
	".js": "//", ".mjs": "//", ".cjs": "//", ".ts": "//",
}

// closedLine matches a line that closes each string it opens, and goes on in no later line.
var closedLine = words.Pattern(`^(?:[^"'` + "`" + `\\]|\\.|"(?:[^"\\]|\\.)*"|'[^'\\]*')*$`)

// mayBeInString reports whether the line at offset may lie in a string, a here-document or a continued line.
// It knows no language, so it doubts whatever is not plain in all of them.
func mayBeInString(text string, offset int, prefix string) bool {
	for span := range source.Lines(text[:source.Line(text, offset).Start], 0) {
		line := span.Of(text)
		isComment := strings.HasPrefix(strings.TrimSpace(line), prefix)
		if mayGoOn := strings.Contains(line, "<<") || !closedLine().MatchString(line); mayGoOn && !isComment {
			return true
		}
	}
	return false
}

// Accept returns the path of the configuration that governs file, with its text before and after
// one finding is added to its accepted ones. before is "" if there is none yet.
func (l *Linter) Accept(file *host.File, f *finding.Finding, reason string) (name, before, after string, err error) {
	dir := cmp.Or(l.Settings(file.Path).Dir, ".")
	name = tree.Join(dir, config.FileName)
	if before, err = l.Tree.Read(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return name, "", "", err
	}
	after, err = config.AddAccepted(before, config.Accepted{
		Path: host.Below(dir, file.Path), Check: f.Check, Fingerprint: f.Fingerprints.Exact, Reason: secret.Mask(reason),
	})
	if err == nil {
		_, err = config.Parse(name, after, l.Finder.Checks)
	}
	return name, before, after, err
}
