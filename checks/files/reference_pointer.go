package files

import (
	"strings"

	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/mention"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// tellsOfFile matches more words before a path that show it to be no pointer. A skill's text is mostly about
// the project that it is used in, so less is enough here than in that project's own files.
var tellsOfFile = words.Pattern(`(?i)\b(?:adds?|added|put|place|move|extract\w*|obtain|when building|installed|` +
	`stor(?:e|es|ed)|edit|modify|customi[sz]e|would|could|might|todo|future|your|` +
	`(?:project|repo|repository)(?:'s| keeps| has| contains| uses)|verify)\b`)

var readingVerbs = words.NewSet("see read use using load follow refer consult run open check per via")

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
	said := s.Bare[s.Index(near(s, ref).Start):s.Index(ref.span.Start)]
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
	isSentThere := isPointer || isRun
	pointsToOwn := isSentThere && r.isIntroducedAsOwn(ref, s)
	hasSign := ref.isRooted || pointsToOwn
	mayBeSample := mention.TeachesAuthoring(r.Path) || r.isAmongOthersFiles(s.Block)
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
// Only skills keep references, while any project has scripts and assets.
func (r *references) isIntroducedAsOwn(ref reference, s *markdown.Sentence) bool {
	if strings.HasPrefix(strings.TrimPrefix(ref.target, "./"), "reference") || r.Strict() {
		return true
	}
	section := s.Block.Section
	isListed := section != nil && section.Level > 1 && ownFilesTitle().MatchString(section.Title())
	return isListed || r.isSeeAlso(ref.span.Start) || ordersUse().MatchString(s.Bare)
}

var indexColumn = words.Pattern(`(?i)\b(?:files?|references?|resources?|docs?|guides?|scripts?|templates?|` +
	`read|load|see)\b|ファイル|参照|資料`)

// isInIndexTable reports whether the path stands in a column of files.
func (r *references) isInIndexTable(ref reference, s *markdown.Sentence) bool {
	before, _ := r.LineAround(ref.span)
	titles := strings.Split(source.Line(r.Text, s.Block.Start).Of(r.Text), "|")
	column := strings.Count(before, "|")
	return column < len(titles) && indexColumn().MatchString(titles[column])
}
