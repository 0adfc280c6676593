package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"
)

const (
	shopGuide = "# Shop\n\nRates are in `src/tax.py`.\n\nRun `npm run lint` and `shop sync --dry-run`.\n"
	shopCLI   = "program.command(\"sync\").option(\"--dry-run\")\nprogram.command(\"list\")\n"
)

func newShop(t *testing.T) *sandbox {
	t.Helper()
	return newRepository(t, files{
		"AGENTS.md": shopGuide, "src/tax.py": "RATE = 1\n", "src/cart.py": "ITEMS = []\n", "cli.js": shopCLI,
		"package.json": `{"bin": {"shop": "cli.js"}, "scripts": {"lint": "eslint ."}}`,
	})
}

func TestChangeThatTouchesNoAgentFile(t *testing.T) {
	changes := map[string]struct {
		make func(*sandbox)
		want string
	}{
		"rename": {func(s *sandbox) { s.git("mv", "src/tax.py", "src/rates.py") }, "src/tax.py was moved to src/rates.py"},
		"script": {
			func(s *sandbox) {
				s.write(files{"package.json": `{"bin": {"shop": "cli.js"}, "scripts": {"check": "eslint ."}}`})
			},
			"Use check",
		},
		"flag": {
			func(s *sandbox) { s.write(files{"cli.js": strings.Replace(shopCLI, "--dry-run", "--plan", 1)}) },
			"shop no longer takes --dry-run",
		},
	}
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newShop(t)
			s.expect("", 0)
			change.make(s)
			s.git("add", "-A")
			for _, args := range []string{"", "--staged", "--with-staged", "--since HEAD"} {
				s.expect(args, 1, change.want, "not committed yet")
			}
			s.commit("Tidy up", nil)
			s.expect("review --report "+t.TempDir(), 1, change.want, "(Tidy up)")
			s.expect("--since HEAD~1", 1, change.want)

			s.write(files{"src/new.py": "NEW = 1\n"})
			s.git("add", "-A")
			s.expect("--staged", 0)
		})
	}
}

func TestStagedRenameIsFixedInTheSameCommit(t *testing.T) {
	s := newShop(t)
	s.git("mv", "src/tax.py", "src/rates.py")
	s.expect("--staged --fix", 0)
	s.equal(s.git("show", ":AGENTS.md")+"\n", strings.Replace(shopGuide, "tax.py", "rates.py", 1))
}

func TestChainOfRenames(t *testing.T) {
	s := newShop(t)
	for _, move := range [][2]string{{"src/tax.py", "src/vat.py"}, {"src", "shop"}} {
		s.git("mv", move[0], move[1])
		s.commit("Move", nil)
	}
	s.expect("--fix", 0)
	s.equal(s.read("AGENTS.md"), strings.Replace(shopGuide, "src/tax.py", "shop/vat.py", 1))
}

func TestMentionThatTheRemovalKeepsOnPurpose(t *testing.T) {
	s := newShop(t)
	s.git("mv", "src/tax.py", "src/rates.py")
	s.commit("Move", files{"AGENTS.md": "# Shop\n\nRelease branches still have `src/tax.py`.\n"})
	s.expect("", 0)
}

func TestHomeFolderInOnePersonsProject(t *testing.T) {
	s := newRepository(t, files{".mcp.json": `{"mcpServers": {"notes": {"command": "/Users/mika/bin/notes"}}}`})
	commitAs := func(author string, times int) {
		for range times {
			s.git("commit", "--allow-empty", "-m", "Work", "--author", author+" <test@example.invalid>")
		}
	}
	s.expect("", 1, "personal-path")
	commitAs("Mika", 30)
	commitAs("updates[bot]", 10)
	s.expect("", 0)
	s.expect("--preset strict", 1, "personal-path")
	commitAs("Noor", 10)
	s.expect("", 1, "personal-path")
}

func TestWithoutHistory(t *testing.T) {
	s := newShop(t)
	s.git("rm", "-q", "src/tax.py")
	s.commit("Drop the tax", files{"package.json": "{}"})
	clone := newSandbox(t, nil)
	clone.must(os.Remove(clone.abs(".git")))
	clone.git("clone", "-q", "--depth=1", "file://"+filepath.ToSlash(s.root), ".")
	got := clone.expect("", 1, `package.json has no script named "lint"`)
	clone.equal(strings.Count(got.stderr, "the clone is shallow"), 1)
	clone.equal(len(clone.findings()), 1)
}

func TestSparseCheckoutIsNoRemoval(t *testing.T) {
	s := newShop(t)
	s.git("sparse-checkout", "set", "docs")
	s.expect("", 0)
}

func TestSoundFileAsksNoHistory(t *testing.T) {
	s := newShop(t)
	trace := filepath.Join(t.TempDir(), "trace")
	t.Setenv("GIT_TRACE", trace)
	s.write(files{"AGENTS.md": shopGuide + "\nUse Node.js and/or `net/http`, and branch from `origin/main`.\n"})
	s.expect("AGENTS.md", 0)
	calls, _ := os.ReadFile(trace)
	s.equal(string(calls), "")
}

func TestEditorFetchesHistoryInTheBackground(t *testing.T) {
	s := newShop(t)
	s.git("mv", "src/tax.py", "src/rates.py")
	s.commit("Move", nil)
	e := newEditor(s)
	e.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": object{
		"uri": uri.File(s.abs("AGENTS.md")), "languageId": "markdown", "version": 1, "text": shopGuide,
	}}})
	isPublished := func(m *lspMessage) bool { return m.Method == "textDocument/publishDiagnostics" }
	s.equal(len(e.await(isPublished).Params.Diagnostics), 0)
	s.equal(e.await(isPublished).Params.Diagnostics[0].Code, "stale-path")
}
