// Package check is what every check is made of. It stands apart from package checks,
// which lists them, so that the subject packages can import it.
package check

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/workspace/document"
	"github.com/skillvet/skillvet/internal/workspace/project"
)

// Check is an analyzer with what users see of it.
type Check struct {
	Name     string
	Title    msg.Text         // what it finds, in a few words
	Kinds    host.Kind        // the files that it reads
	Severity finding.Severity // of a finding that names no host's harm

	// Concern is set if its findings are concerns, and not facts.
	Concern *Concern

	Strict  bool // only the strict preset runs it
	Rewords bool // its drafts change what a file means
	// Despite lists the obstacles that do not stop the check. They would give most checks only false alarms.
	Despite document.Obstacle

	Needs Needs
	Run   func(*Pass)

	Analyzer *analysis.Analyzer
}

// Concern gives both sides of what a check finds.
type Concern struct {
	Guidance msg.Text // that the pattern stands for
	Doubt    msg.Text // why the text may be right all the same
}

// Needs are the analyzers whose results a check reads.
type Needs []*analysis.Analyzer

// The parsers that a check may need. Each has a method of the same name on Pass.
var (
	Front    = document.Frontmatter.Analyzer
	Fields   = document.Data.Analyzer
	Reading  = document.Reading.Analyzer
	Hits     = document.Phrases.Analyzer
	Markdown = document.Markdown.Analyzer
	Rules    = document.Rules.Analyzer
)

// The indexes of the project that a check may need. Each has a method of the same name on Pass.
var (
	Paths         = document.Paths.Analyzer
	Peers         = document.Peers.Analyzer
	Descriptions  = document.Descriptions.Analyzer
	AlwaysOnRules = document.AlwaysOnRules.Analyzer
	SkillRules    = document.SkillRules.Analyzer
	NameUses      = document.NameUses.Analyzer
	Manifests     = document.Manifests.Analyzer
	Tasks         = document.Tasks.Analyzer
	Programs      = document.Programs.Analyzer
	Targets       = document.Targets.Analyzer
	Mirrors       = document.Mirrors.Analyzer
	Pages         = document.Pages.Analyzer
	History       = document.History.Analyzer
	Launches      = document.Launches.Analyzer
)

// EveryCheckNeeds are the analyzers that a check has without asking.
var EveryCheckNeeds = Needs{document.Input.Analyzer, document.Conditions.Analyzer, document.Suppressions.Analyzer}

// passes spares an allocation for each check of each file.
var passes = sync.Pool{New: func() any { return new(Pass) }}

var resultType = reflect.TypeFor[[]*Remark]()

// IsCheck tells the analyzer of a check from a parser or an index.
func IsCheck(a *analysis.Analyzer) bool { return a.ResultType == resultType }

// New completes c with its analyzer.
func New(c Check) *Check {
	c.Analyzer = &analysis.Analyzer{
		Name:       strings.ReplaceAll(c.Name, "-", ""),
		Doc:        c.Name + ": see skillvet explain",
		Requires:   slices.Concat(c.Needs, EveryCheckNeeds),
		ResultType: resultType,
		Run:        c.run,
	}
	return &c
}

func (c *Check) run(pass *analysis.Pass) (any, error) {
	p := passes.Get().(*Pass)
	*p = Pass{File: document.Input.Of(pass), analysis: pass, check: c}
	c.Run(p)
	remarks := p.remarks
	*p = Pass{}
	passes.Put(p)
	if len(remarks) > MaxFaults {
		return nil, ErrTooMany
	}
	return remarks, nil
}

// Asks reports whether the check may ask, itself or through what it needs, an index that isWanted.
func (c *Check) Asks(isWanted func(*project.Index) bool) bool { return reaches(c.Analyzer, isWanted) }

func reaches(a *analysis.Analyzer, isWanted func(*project.Index) bool) bool {
	if index := document.IndexOf(a); index != nil {
		return isWanted(index)
	}
	return slices.ContainsFunc(a.Requires, func(needed *analysis.Analyzer) bool { return reaches(needed, isWanted) })
}

// ReadsOnlyRules reports whether all that the check finds is in the rules of a file, and so in its body.
func (c *Check) ReadsOnlyRules() bool {
	return slices.Contains(c.Needs, Rules) && !slices.ContainsFunc(c.Needs, func(needed *analysis.Analyzer) bool {
		return needed == Front || needed == Fields || needed == Reading
	})
}

// Applies reports whether the check runs on f, which has the given obstacle.
func (c *Check) Applies(f *document.File, obstacle document.Obstacle) bool {
	return f.Kind.Is(c.Kinds) && obstacle&^c.Despite == 0 && f.Settings.Runs(c.Name, c.Strict)
}
