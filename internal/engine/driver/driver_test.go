package driver_test

import (
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/skillvet/skillvet/checks"
	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/engine/driver"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/workspace/config"
	"github.com/skillvet/skillvet/internal/workspace/discover"
	"github.com/skillvet/skillvet/internal/workspace/document"
	"github.com/skillvet/skillvet/internal/workspace/git"
	"github.com/skillvet/skillvet/internal/workspace/project"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

func documents(t *testing.T) []*document.File {
	t.Helper()
	names, _ := filepath.Glob("../../../fixtures/*/*.txtar")
	var all []*document.File
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts := map[string]string{}
		for _, f := range archive.Files {
			texts[f.Name] = string(f.Data)
		}
		finder := &discover.Finder{
			Tree: tree.Open(t.TempDir()).With(texts), Checks: checks.Names(), Flags: config.Flags{Preset: config.Strict},
		}
		p := &project.Project{
			Finder: finder, Committed: func(name string) string { return texts[name] },
			Past: git.At(finder.Tree.Root).History(git.WorkTree).WithoutWaiting(),
		}
		for _, file := range p.Walk(discover.Everything, ".").Files {
			if !strings.HasPrefix(file.Path, "fixed/") && !strings.Contains(texts[file.Path], "skillvet:ignore") {
				all = append(all, &document.File{
					File: file, Text: texts[file.Path], Settings: p.Settings(file.Path), View: p.ViewFrom(&file),
				})
			}
		}
	}
	return all
}

// TestStockDriverAgrees runs the same analyzers under go/analysis/checker. It hands each only what it
// declares and validates each fix, which catches what our shared results would hide.
func TestStockDriverAgrees(t *testing.T) {
	supply, total := document.Input.Run, 0
	defer func() { document.Input.Run = supply }()
	for _, file := range documents(t) {
		ours, err := driver.Run(checks.All, file, nil)
		if err != nil {
			t.Fatal(err)
		}
		document.Input.Run = func(pass *analysis.Pass) (any, error) {
			file.Token = pass.Fset.AddFile(file.Path, -1, len(file.Text))
			return file, nil
		}
		var got, want []string
		for _, c := range checks.All {
			// The lazy parsers are not safe for concurrent use, and suppression needs every other check.
			if !c.Applies(file, ours.Obstacle) || c.Name == "suppression" {
				continue
			}
			pkg := &packages.Package{
				Name: "p", PkgPath: "p", Types: types.NewPackage("p", "p"), Fset: token.NewFileSet(),
				TypesSizes: types.SizesFor("gc", "amd64"),
			}
			options := &checker.Options{Sequential: true}
			graph, err := checker.Analyze([]*analysis.Analyzer{c.Analyzer}, []*packages.Package{pkg}, options)
			if err != nil || graph.Roots[0].Err != nil {
				t.Fatal(c.Name, err, graph.Roots[0].Err)
			}
			for _, d := range graph.Roots[0].Diagnostics {
				want = append(want, fmt.Sprint(d.Category, file.Token.Offset(d.Pos), d.Message, len(d.SuggestedFixes)))
			}
		}
		for _, f := range ours.Faults {
			got = append(got, fmt.Sprint(f.Name, f.Span.Start, f.Message.In(msg.English), min(1, len(f.Edits))))
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s:\nours  %q\nstock %q", file.Path, got, want)
		}
		total += len(got)
	}
	if total < 100 {
		t.Errorf("only %d diagnostics", total)
	}
}

func TestPanicIsOneError(t *testing.T) {
	fail := func(*check.Pass) { panic("no such index") }
	broken := check.New(check.Check{Name: "broken", Kinds: host.AnyKind, Run: fail})
	_, err := driver.Run([]*check.Check{broken}, documents(t)[0], nil)
	if err == nil || !strings.Contains(err.Error(), "no such index") {
		t.Errorf("got %v", err)
	}
}
