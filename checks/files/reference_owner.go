package files

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/words"
)

// A path in a skill's text may be of a file that another skill, or the user's project, has.

// isFoundElsewhere reports whether the path exists from another folder that a reader would try.
func (r *references) isFoundElsewhere(ref reference) bool {
	if isCopiedOut := r.Paths().Has(path.Join(r.Bundle, "templates", ref.target)); isCopiedOut {
		return true
	}
	// A project's own skill may count the path from a folder that it works in.
	if r.Origin == host.Project && r.isInProjectsCode(ref) {
		return true
	}
	if !ref.isRooted && slices.ContainsFunc(r.Paths().EndingIn(ref.target), r.isInNamedSkill) {
		return true
	}
	for dir := path.Dir(r.Bundle); dir != "." && !ref.isRooted; dir = path.Dir(dir) {
		if r.Paths().Has(path.Join(dir, ref.target)) {
			return true
		}
	}
	return false
}

func (r *references) isInProjectsCode(ref reference) bool {
	return slices.ContainsFunc(r.Paths().EndingIn(ref.target), func(name string) bool {
		return !strings.HasPrefix(name, ".") && !strings.Contains(name, "skills/")
	})
}

// isInNamedSkill reports whether name lies in a skill beside this one, which the text speaks of somewhere.
func (r *references) isInNamedSkill(name string) bool {
	if !r.isInOtherSkill(name) {
		return false
	}
	skill, _, _ := strings.Cut(host.Below(path.Dir(r.Bundle), name), "/")
	return skill != path.Base(r.Bundle) && words.Index(r.Text, skill) >= 0
}

// isShorthand reports whether the text has the path in full, below a folder that is not the skill's. If the skill
// lacks the path's first folder, it is enough that the text places that.
func (r *references) isShorthand(ref reference) bool {
	short := strings.TrimPrefix(ref.target, "./")
	if first, _, _ := strings.Cut(short, "/"); !r.Paths().Has(path.Join(ref.bases[0], first)) {
		short = first + "/"
	}
	if r.foreignTails == nil {
		r.foreignTails = r.findForeignTails()
	}
	return !ref.isRooted && r.foreignTails[short]
}

var longPath = words.Pattern(`[\w.-]+(?:/[\w.-]+)+/?`)

// findForeignTails returns what the text's paths have below a folder that is not the skill's: the rest of each path,
// and the next folder.
func (r *references) findForeignTails() words.Set {
	tails := words.Set{}
	for _, written := range longPath().FindAllString(r.Text, -1) {
		for above, rest, ok := strings.Cut(strings.TrimRight(written, "."), "/"); ok; {
			isVariable := above == strings.ToUpper(above)
			if !isVariable && above != path.Base(r.Bundle) {
				tails[rest], tails[rest[:strings.IndexByte(rest, '/')+1]] = true, true
			}
			above, rest, ok = strings.Cut(rest, "/")
		}
	}
	return tails
}

// mayBeUsersFile reports whether a sentence speaks of the file as one that the user's project has or gets.
// Such a project has scripts and assets of its own.
func (r *references) mayBeUsersFile(ref reference) bool {
	if ref.isRooted || strings.HasPrefix(ref.target, "reference") {
		return false
	}
	s := r.Markdown().SentenceAt(ref.span.Start)
	if s == nil {
		return false
	}
	if mention.StanceAt(r.Markdown(), ref.span).Has(mention.Elsewhere | mention.Optional | mention.Built) {
		return true
	}
	isInProjectFolder := func(other mention.Path) bool {
		first, _, hasFolder := strings.Cut(other.Name, "/")
		isInFolder := hasFolder || other.IsFolder
		return other.InCode && isInFolder && projectFolders[first] && !r.isBundleFolder(first)
	}
	return r.Origin != host.Project && slices.ContainsFunc(mention.Paths(r.Text[:s.End], s.Start), isInProjectFolder)
}

// isAmongOthersFiles reports whether the items near the block name files in folders that no skill keeps.
func (r *references) isAmongOthersFiles(b *markdown.Block) bool {
	if b.Item == nil || r.Origin == host.Project {
		return false
	}
	const reach = 1000
	start, end := max(b.Item.List.Start, b.Start-reach), min(b.Item.List.End, b.End+reach)
	return slices.ContainsFunc(mention.Paths(r.Text[:end], start), func(other mention.Path) bool {
		first, _, hasFolder := strings.Cut(other.Name, "/")
		beginsItem := words.HasSuffix(r.Text[:other.Start], "- `", "* `")
		return beginsItem && hasFolder && !r.isBundleFolder(first) && !strings.HasPrefix(first, ".")
	})
}

// afterOwner matches a possessive, and the other paths that it may own.
var afterOwner = words.Pattern(`['’]s (?:\x1a+,? (?:and |or )?)*\x1a*$`)

var otherSkill = words.Pattern("(?i)(?:`|[a-z]-\\w+\\**) skill\\b")

var skillNames = words.Pattern(`[\w][\w-]*`)

// namesItsSkill reports whether the sentence speaks of another skill, or names one beside this that has the file.
func (r *references) namesItsSkill(s *markdown.Sentence, ref reference) bool {
	if otherSkill().MatchString(s.Text) && !strings.Contains(s.Text, r.Stem()) {
		return true
	}
	for _, link := range s.Block.Prose().Links {
		if r.Paths().Has(path.Join(path.Dir(r.Path), path.Dir(link.Of(r.Text)), ref.target)) {
			return true
		}
	}
	for _, other := range mention.Paths(r.Text[:s.End], s.Start) {
		if path.Base(other.Name) == "SKILL.md" && path.Dir(other.Name) != "." {
			return true
		}
	}
	return r.Bundle != "" && slices.ContainsFunc(skillNames().FindAllString(s.Text, -1), func(name string) bool {
		return r.Paths().Has(path.Join(path.Dir(r.Bundle), name, ref.target))
	})
}
