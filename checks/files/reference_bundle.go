package files

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/shell"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// bundleFolders are those that a skill's own files are kept in by convention.
var bundleFolders = words.NewSet("references reference assets scripts templates examples resources")

// bundledPaths checks the paths in backticks that name a skill's or a plugin's own files.
func (r *references) bundledPaths() {
	if !r.hasOwnFiles() {
		return
	}
	missing, ofOthers := r.missingBundledPaths(), words.Set{}
	// What one sentence tells of a file holds for the next that names it.
	for _, ref := range missing {
		ofOthers[ref.target] = ofOthers[ref.target] || r.mayBeUsersFile(ref) || r.isSavedHere(ref)
	}
	for _, ref := range missing {
		isMeant := !ofOthers[ref.target] && r.isPointedTo(ref)
		if !isMeant && r.Origin != host.Project {
			isMeant = r.isInProse(ref) && r.wasLeftBehind(ref)
		}
		if isMeant && !r.isFoundElsewhere(ref) && !r.isShorthand(ref) {
			r.report(ref)
		}
	}
}

func (r *references) hasOwnFiles() bool {
	isPackage := r.Kind == host.Skill || r.Origin == host.Packaged
	return isPackage && r.Kind != host.Reference && r.Misplaced != host.Loose
}

func (r *references) isInProse(ref reference) bool {
	return r.Markdown().SentenceAt(ref.span.Start) != nil
}

func (r *references) missingBundledPaths() (missing []reference) {
	for at := r.Markdown().Body; ; {
		i := strings.IndexByte(r.Text[at:], '`')
		if i < 0 {
			return missing
		}
		at += i + 1
		if ref, ok := r.bundledPath(at); ok && r.isMissing(ref) && !isPlaceholder(ref.target) {
			missing = append(missing, ref)
		}
	}
}

var launchers = []string{"python ", "python3 ", "bash ", "sh ", "node ", "uv run ", "pwsh "}

func (r *references) bundledPath(start int) (reference, bool) {
	const longest = 200
	written := r.Text[start:min(len(r.Text), start+longest)]
	// Most code spans hold no path at all.
	if span, _, _ := strings.Cut(written, "`"); !strings.Contains(span, "/") {
		return reference{}, false
	}
	for _, launcher := range launchers {
		if rest, ok := strings.CutPrefix(written, launcher); ok {
			start, written = start+len(launcher), rest
		}
	}
	written = strings.TrimRight(written[:strings.IndexAny(written+" ", "` \"\r\n#")], ".,;")
	first, rest, isPath := strings.Cut(strings.TrimPrefix(written, "./"), "/")
	ref := reference{span: source.At(start, len(written)), target: written}
	if !isPath || first == "" || first == ".." {
		return ref, false
	}
	switch root := rootOf(first); {
	case root == host.SkillRoot && r.Bundle != "":
		ref.bases = []string{r.Bundle}
	case root == host.PluginRoot && r.Origin == host.Packaged:
		ref.bases = []string{r.Scope}
	case r.Kind == host.Skill && r.isBundleFolder(first):
		ref.bases = r.bases()
		// Any project may have scripts and templates, so these are the skill's only if it has the folder.
		isOwn := strings.HasPrefix(first, "reference") || first == "assets" || r.Paths().Has(path.Join(r.Bundle, first))
		isMeant := isOwn || r.Origin == host.Project || r.isSeeAlso(start)
		return ref, isMeant && isFileName(written)
	default:
		return ref, false
	}
	ref.span.Start, ref.target, ref.isRooted = ref.span.End-len(rest), rest, true
	return ref, isFileName(rest)
}

// rootOf returns the folder that the first part of a path stands for.
func rootOf(part string) host.Root {
	if part == "{baseDir}" {
		return host.SkillRoot // no host fills it in, but models know the convention
	}
	if variable, rest, ok := (shell.Word{Text: part}).Variable(); ok && rest == "" {
		return host.RootOf(variable)
	}
	return host.NoRoot
}

func (r *references) isBundleFolder(name string) bool {
	if bundleFolders[name] {
		return true
	}
	return r.Bundle != "." && r.Paths().IsFolder(path.Join(r.Bundle, name))
}
