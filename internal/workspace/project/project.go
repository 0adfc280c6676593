// Package project answers the questions that a check of one file has about others. It reads
// only what a question needs, and remembers the answer. So one file costs little to check, and
// gets the same findings alone as in a whole run.
package project

import (
	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/internal/parse/cli"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/discover"
	"github.com/skillvet/skillvet/internal/workspace/git"
	"github.com/skillvet/skillvet/internal/workspace/memo"
)

// Project is a tree of agent files. It is safe for concurrent use.
type Project struct {
	*discover.Finder
	// Committed returns a file as it was last committed, or "".
	Committed func(name string) string
	// Entry returns what git's index holds of a file, if it is tracked. It may be nil.
	Entry func(name string) (git.Entry, bool)

	// Past is what git has recorded of the tree.
	Past *git.History
	// Personal is the user's home folder, or nil unless they have asked for it to be read.
	Personal *Project

	additions     memo.Map[git.Step, map[string][]string]
	folderMoves   memo.Map[Removal, Move]
	lineages      memo.Map[string, []git.Edit]
	pastFrontEnds memo.Map[struct{}, []string]
	pastSources   memo.Map[git.Step, []pastSource]
	pastSigns     memo.Map[string, cli.Signs]

	commandReaders memo.Map[string, string]

	taskSets  memo.Map[taskSetKey, *TaskSet]
	programs  memo.Map[struct{}, []string]
	frontEnds memo.Map[struct{}, frontEnd]
	allSigns  memo.Map[struct{}, cli.Signs]

	targetNames        memo.Map[struct{}, words.Set]
	anchors            memo.Map[string, []string]
	pointedPages       memo.Map[string, words.Set]
	filesByName        memo.Map[string, map[string][]string]
	tailsOutsideSkills memo.Map[string, bool]
	manifests          memo.Map[string, *data.Value]
	headers            memo.Map[string, *Header]
	collections        memo.Map[collectionKey, *collection]
	alwaysOn           memo.Map[string, []*Rules]
	rules              memo.Map[string, *Rules]
	committedRules     memo.Map[string, *Rules]
	guards             memo.Map[struct{}, []guard]
	fronts             keptFronts
	uses               useIndex

	// A project that With has made keeps its arguments.
	original *Project
	standIns map[string]string
}

// With returns the project in which texts, by path, stand in for its files.
func (p *Project) With(texts map[string]string) *Project {
	return &Project{
		original: p, standIns: texts, Finder: p.Over(p.Tree.With(texts)),
		Committed: p.Committed, Entry: p.Entry, Past: p.Past, Personal: p.Personal,
	}
}

// Composed returns name with its accents composed, as they are typed. Some systems decompose them in paths.
func Composed(name string) string { return norm.NFC.String(name) }
