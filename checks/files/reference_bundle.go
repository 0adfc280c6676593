package files

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/parse/shell"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

var (
	// bundleFolders are those that a skill's own files are kept in by convention.
	bundleFolders = words.NewSet("references reference assets scripts templates examples resources")
	// tellsOfFile matches more words before a path that show it to be no pointer. A skill's text is mostly about
	// the project that it is used in, so less is enough here than in that project's own files.
	tellsOfFile = words.Pattern(`(?i)\b(?:adds?|added|put|place|move|extract\w*|obtain|when building|stor(?:e|es|ed)|` +
		`edit|modify|customi[sz]e|would|` +
		`could|might|todo|future|your|(?:project|repo|repository)(?:'s| keeps| has| contains| uses)|verify)\b`)
)

// bundledPaths checks the paths in backticks that name a skill's or a plugin's own files.
func (r *references) bundledPaths() {
	hasOwnFiles := r.Kind == host.Skill || r.Origin == host.Packaged
	if !hasOwnFiles || r.Kind == host.Reference || r.Misplaced == host.Loose {
		return
	}
	missing, ofOthers := r.missingBundledPaths(), words.Set{}
	// What one sentence tells of a file holds for the next that names it.
	for _, ref := range missing {
		ofOthers[ref.target] = ofOthers[ref.target] || r.mayBeUsersFile(ref)
	}
	for _, ref := range missing {
		if !ofOthers[ref.target] && r.isPointedTo(ref) && !r.isFoundElsewhere(ref) && !r.isShorthand(ref) {
			r.report(ref)
		}
	}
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

// isInNamedSkill reports whether name lies in a skill beside this one, which the text speaks of somewhere.
func (r *references) isInNamedSkill(name string) bool {
	if !r.isInOtherSkill(name) {
		return false
	}
	skill, _, _ := strings.Cut(host.Below(path.Dir(r.Bundle), name), "/")
	return skill != path.Base(r.Bundle) && words.Index(r.Text, skill) >= 0
}

var lastName = words.Pattern(`[\w.-]*$`)

// isShorthand reports whether the text has the path in full, below a folder that is not the skill's. If the skill
// lacks the path's first folder, it is enough that the text places that.
func (r *references) isShorthand(ref reference) bool {
	short := strings.TrimPrefix(ref.target, "./")
	if first, _, _ := strings.Cut(short, "/"); !r.Paths().Has(path.Join(ref.bases[0], first)) {
		short = first + "/"
	}
	return !ref.isRooted && slices.ContainsFunc(words.Offsets(r.Text, "/"+short), func(at int) bool {
		before, _ := r.LineAround(source.At(at, 0))
		above := lastName().FindString(before)
		isOwnFolder := strings.Trim(above, ".") == "" || above == path.Base(r.Bundle) || above == strings.ToUpper(above)
		return !isOwnFolder
	})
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

func (r *references) isInProjectsCode(ref reference) bool {
	return slices.ContainsFunc(r.Paths().EndingIn(ref.target), func(name string) bool {
		return !strings.HasPrefix(name, ".") && !strings.Contains(name, "skills/")
	})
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
	written = written[:max(0, strings.IndexAny(written, "` \r\n#"))]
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

var seeAlso = words.Pattern("(?i)\\b(?:see|refer to|bundled|included)\\b[^.`]{0,20}`$")

func (r *references) isSeeAlso(start int) bool {
	return seeAlso().MatchString(r.Text[max(0, start-40):start])
}

// isPointedTo reports whether prose sends the reader to the file, rather than telling of one to make.
func (r *references) isPointedTo(ref reference) bool {
	s := r.Markdown().SentenceAt(ref.span.Start)
	if s == nil {
		return false
	}
	prose := s.Block.Prose()
	_, inCode := source.Within(prose.Code, ref.span.Start)
	_, inLink := source.Within(prose.Labels, ref.span.Start)
	isSeeAlso := r.isSeeAlso(ref.span.Start)
	if isExample := s.Block.IsExample() && !isSeeAlso; !inCode || inLink || isExample {
		return false
	}
	said := s.Bare[:s.Index(ref.span.Start)]
	hasOtherOwner := afterOwner().MatchString(said) && !strings.Contains(said, "this skill")
	if hasOtherOwner || r.namesItsSkill(s, ref) {
		return false
	}
	stance := mention.StanceAt(r.Markdown(), ref.span) &^ (mention.Gone | mention.Unmarked)
	if isPlainPointer := isSeeAlso && !strings.Contains(said, "e.g"); isPlainPointer {
		return !stance.Has(mention.Elsewhere)
	}
	if section := s.Block.Section; section != nil && section.Level > 1 && mention.IsAboutOutput(section) {
		return readingVerbs.HasAny(words.Split(said)) && stance == 0
	}
	if lead := s.Block.Lead; lead != nil && !readingVerbs.HasAny(words.Split(said)) {
		said = lead.Title() + " " + said
	}
	return stance == 0 && !tellsOfFile().MatchString(said) && r.isMeantToBeThere(ref, s, said)
}

// isMeantToBeThere wants a sign that the file should come with the skill. One that is made as the work goes on has
// the same kind of path.
func (r *references) isMeantToBeThere(ref reference, s *markdown.Sentence, said string) bool {
	isRun := !strings.HasSuffix(r.Text[:ref.span.Start], "`")
	isPointer := readingVerbs.HasAny(words.Split(said)) || mention.IsPointer(r.Markdown(), ref.span)
	if s.InTable {
		isPointer = r.isInIndexTable(ref, s)
	}
	mayBeSample := mention.TeachesAuthoring(r.Path) || r.isAmongOthersFiles(s.Block)
	// Any project has scripts and assets, and a skill's text is mostly about such a project.
	isSkillsAlone := strings.HasPrefix(strings.TrimPrefix(ref.target, "./"), "reference") || r.Strict()
	mayBeOwn := isSkillsAlone || r.isIntroducedAsOwn(ref, s)
	pointsToOwn := (isPointer || isRun) && mayBeOwn
	hasSign := ref.isRooted || pointsToOwn
	if isPlain := hasSign && !mayBeSample; isPlain || r.withSameName(ref) != "" {
		return true
	}
	_, _, isRemoved := r.removalOf(ref)
	return isRemoved
}

var (
	ownFilesTitle = words.Pattern(`\b(?:bundled|included|resources?|references?|helpers?|scripts|templates?|assets)\b|` +
		`同梱|リソース`)
	ordersUse = words.Pattern(`(?i)^\W*(?:then |first,? |now )?(?:run|execute|use|see|read|load|copy|fill|start)\b`)
)

// isIntroducedAsOwn reports whether the path stands in a list of the skill's files, or the sentence orders its use.
func (r *references) isIntroducedAsOwn(ref reference, s *markdown.Sentence) bool {
	section := s.Block.Section
	isListed := section != nil && section.Level > 1 && ownFilesTitle().MatchString(section.Title())
	return isListed || r.isSeeAlso(ref.span.Start) || ordersUse().MatchString(s.Bare)
}

var indexColumn = words.Pattern(`(?i)\b(?:files?|references?|resources?|docs?|guides?|scripts?|templates?|read|load|see)\b|` +
	`ファイル|参照|資料`)

// isInIndexTable reports whether the path stands in a column of files.
func (r *references) isInIndexTable(ref reference, s *markdown.Sentence) bool {
	before, _ := r.LineAround(ref.span)
	titles := strings.Split(source.Line(r.Text, s.Block.Start).Of(r.Text), "|")
	column := strings.Count(before, "|")
	return column < len(titles) && indexColumn().MatchString(titles[column])
}

// isAmongOthersFiles reports whether the block's list also names files in folders that no skill keeps.
func (r *references) isAmongOthersFiles(b *markdown.Block) bool {
	if b.Item == nil || r.Origin == host.Project {
		return false
	}
	list := b.Item.List
	return slices.ContainsFunc(mention.Paths(r.Text[:list.End], list.Start), func(other mention.Path) bool {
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

var readingVerbs = words.NewSet("see read use using load follow refer consult run open check per via")
