package files

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// A path in a skill's text may be of a file that another skill, or the user's project, has.

// isFoundElsewhere reports whether the path exists from another folder that a reader would try.
func (r *references) isFoundElsewhere(ref reference) bool {
	if isCopiedOut := r.Paths().Has(path.Join(r.Bundle, "templates", ref.target)); isCopiedOut {
		return true
	}
	// A project's own skill may count the path from a folder that it works in.
	if r.Origin == host.Project && r.Paths().IsTailOutsideSkills(ref.target) {
		return true
	}
	if !ref.isRooted && r.isInNamedSkill(ref) {
		return true
	}
	for dir := path.Dir(r.Bundle); dir != "." && !ref.isRooted; dir = path.Dir(dir) {
		if r.Paths().Has(path.Join(dir, ref.target)) {
			return true
		}
	}
	return false
}

// isInNamedSkill reports whether a skill beside this one has the file, and the text speaks of that skill somewhere.
func (r *references) isInNamedSkill(ref reference) bool {
	if r.namedSkills == nil {
		r.namedSkills = r.findNamedSkills()
	}
	return slices.ContainsFunc(r.namedSkills, func(skill string) bool {
		return r.Paths().Has(path.Join(skill, ref.target))
	})
}

func (r *references) findNamedSkills() []string {
	const most = 50 // a text that names more is an index of them
	found, seen := []string{}, words.Set{path.Base(r.Bundle): true}
	endsName := func(c rune) bool { return c >= utf8.RuneSelf || c != '-' && !words.IsByte(byte(c)) }
	for name := range strings.FieldsFuncSeq(r.Text, endsName) {
		if name = strings.TrimLeft(name, "-"); name == "" || seen[name] || len(found) == most || r.Bundle == "" {
			continue
		}
		seen[name] = true
		if skill := path.Join(path.Dir(r.Bundle), name); r.Paths().Has(path.Join(skill, "SKILL.md")) {
			found = append(found, skill)
		}
	}
	return found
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

var longPath = words.Pattern(`(?://)?[\w.-]+(?:/[\w.-]+)+/?`)

// findForeignTails returns what the text's paths have below a folder that is not the skill's: the rest of each path,
// and the next folder.
func (r *references) findForeignTails() words.Set {
	tails := words.Set{}
	for _, written := range longPath().FindAllString(r.Text, -1) {
		if isURL := strings.HasPrefix(written, "//"); isURL {
			continue
		}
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

var savesAs = words.Pattern("(?i)\\b(?:save|write|output)\\w* (?:\\w+ ){0,4}(?:to|as) `$")

// isSavedHere reports whether the sentence has the agent write the file.
func (r *references) isSavedHere(ref reference) bool {
	before, _ := r.LineAround(ref.span)
	return savesAs().MatchString(before)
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
	return r.Origin != host.Project && slices.ContainsFunc(r.pathsNear(s, ref), isInProjectFolder)
}

// near returns the part of a sentence that may bear on a path in it. Only a list of paths is longer than that.
func near(s *markdown.Sentence, ref reference) source.Span {
	const reach = 400
	return source.Span{Start: max(s.Start, ref.span.Start-reach), End: min(s.End, ref.span.End+reach)}
}

func (r *references) pathsNear(s *markdown.Sentence, ref reference) []mention.Path {
	return mention.Paths(r.Text[:near(s, ref).End], near(s, ref).Start)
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

// namesItsSkill reports whether the sentence speaks of another skill, or links to one that has the file.
func (r *references) namesItsSkill(s *markdown.Sentence, ref reference) bool {
	said := near(s, ref).Of(r.Text)
	if otherSkill().MatchString(said) && !strings.Contains(said, r.Stem()) {
		return true
	}
	for _, link := range s.Block.Prose().Links {
		if r.Paths().Has(path.Join(path.Dir(r.Path), path.Dir(link.Of(r.Text)), ref.target)) {
			return true
		}
	}
	for _, other := range r.pathsNear(s, ref) {
		if path.Base(other.Name) == "SKILL.md" && path.Dir(other.Name) != "." {
			return true
		}
	}
	return false
}
