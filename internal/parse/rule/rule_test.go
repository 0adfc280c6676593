package rule_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/rule"
	"github.com/skillvet/skillvet/internal/text/phrase"
)

func finder(text string) *rule.Finder {
	return rule.NewFinder(markdown.New(text, 0), phrase.Scan(text))
}

var samples = map[string][]string{
	"You **MUST**\nwait. Then go.":               {"You MUST wait."},
	"- DO\n  NOT go, e.g. now.\n- Use ONLY `a`.": {"DO NOT go, e.g. now.", "Use ONLY `a`."},
	"✅ ALWAYS wait\n❌ NEVER go":                  {"✅ ALWAYS wait", "❌ NEVER go"},
	"読む。必ず日付を\n書く。のみ。必ずしも要らない。":                  {"必ず日付を書く。"},
	"<rules>\nNEVER go.\n</rules>":               {"NEVER go."},
	"- Sign it.\n- The log\n\nSign it.":          {"Sign it."},
	"## DO NOT\n\n- force pushes":                {"force pushes"},
	"## NEVER guess\n\n- a reason":               nil,
	"The cache never expires. 必須項目は赤い。":          nil,
	"Uses MUST/SHOULD/MAY. A MUST is strong.":    nil,

	"`MUST` and \"NEVER go\" and READ-ONLY NOTES": nil,
	"> NEVER go.\n\n    NEVER go.\n\n# NEVER go":  nil,
	"<!-- NEVER go -->\n\nBad: NEVER go.":         nil,
}

func TestRules(t *testing.T) {
	for text, want := range samples {
		var got []string
		for _, r := range finder(text).AtLeast(rule.Imperative) {
			got = append(got, r.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestClaimsOppose(t *testing.T) {
	for pair, want := range map[string]bool{
		"Never push directly to `main`. | Always push to main.":       true,
		"Commits must be signed. | Don't sign commits.":               true,
		"Avoid using emojis. | Use emojis.":                           true,
		"Use pnpm instead of npm. | Always use npm.":                  true,
		"On main, never squash commits. | Squash commits on main.":    true,
		"Indent with 2 spaces. | Indent with 4 spaces.":               true,
		"Keep lines under 80 columns. | Keep lines under 99 columns.": true,
		"Always reply in French. | Answer in English.":                true,
		"絵文字は禁止です。 | 絵文字を使ってください。":                                    true,
		"npmではなくpnpmを使うこと。 | 必ずnpmを使用する。":                             true,
		"インデントはタブを使うこと。 | インデントはスペースを使うこと。":                           true,

		"Always ask before deleting files. | Delete files without asking.": true,
		"Never skip tests. | You may skip tests.":                          true,
		"テストをスキップしないこと。例外は認めない。 | テストはスキップしてよい。":                           true,

		"Ask before deleting files. | Never delete files without asking.": false,
		"You may use npm. | Always use yarn.":                             false,
		"Never copy a to b. | Always copy b to a.":                        false,
		"Use npm. | Use yarn.":                                            false,
		"Support English. | Support French.":                              false,
		"Never log it. | Always log it.":                                  false,
		"Never use tabs; unless it is a Makefile. | Use tabs.":            false,
		"Run step 1 again. | Run step 2 again.":                           false,
		"Tests: never use mocks. | Stories: always use mocks.":            false,
		"本番ではログを出力しないこと。 | 必ずログを出力すること。":                                  false,
		"mainからブランチを作ること。 | ブランチからmainを作らないこと。":                           false,
		"Never skip the tests. | Don't skip the tests, please.":           false,
	} {
		rules := finder("- " + strings.Replace(pair, " | ", "\n- ", 1)).Opposed()
		got := len(rules) > 1 && slices.ContainsFunc(rules[0].Claims(), func(c rule.Claim) bool {
			return slices.ContainsFunc(rules[len(rules)-1].Claims(), c.Opposes)
		})
		if got != want {
			t.Errorf("%s: got %t", pair, got)
		}
	}
}

func TestItemsUnderDontAreBans(t *testing.T) {
	for text, want := range map[string]int{
		"## Do\n\n- Add comments\n\n## Don't\n\n- Add comments": 2,
		"- Never add comments.\n\n**Avoid:**\n\n- Add comments": 0,
	} {
		if got := len(finder(text).Opposed()); got != want {
			t.Errorf("%q: %d rules are opposed", text, got)
		}
	}
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Ideally, you MUST wait.":                              "ideally",
		"You MUST\nretry as\nneeded.":                          "as needed",
		"You MUST:\n\n- usually rebase":                        "usually",
		"| MUST | Rotate keys regularly |":                     "regularly",
		"NEVER write overly long names.":                       "overly",
		"## 必須事項\n\n- できる限り小さくする":                              "できる限り",
		"必ず互換性に配慮してください。":                                      "配慮",
		"Refactor as needed, and then you MUST test.":          "",
		"You MUST test, and refactor as needed.":               "",
		"NEVER merge if the tests do not run properly.":        "",
		"You MUST consider the user input before proceeding.":  "",
		"You MUST consider the build failed when a job exits.": "",
		"You MUST cache frequently used values.":               "",
		"## DO NOT\n\n- give excessive detail":                 "",
		"必ずテストを実行し、必要に応じて直す。":                                  "",
		"検索が必要な場合は、必ずツールを使う。":                                  "",
		"必ずSOLID原則に従うこと。":                                      "",
	} {
		var got string
		for _, r := range finder(text).WithTerms(rule.Keyed, nil) {
			for _, term := range r.Terms(nil, anyTerm) {
				got += term.Text
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzRules(f *testing.F) {
	for text := range samples {
		f.Add(text)
	}
	f.Add("## 禁止事項\n\n- 必要に応じて80文字以内にする（適宜）\n- Use a, never b; be kept under 3")
	f.Fuzz(func(t *testing.T, text string) {
		found := finder(text)
		all, vague := found.AtLeast(rule.Imperative), found.WithTerms(rule.Imperative, nil)
		for _, r := range slices.Concat(all, vague, found.Opposed(), found.Repeated(nil)) {
			if r.Start < 0 || r.Start >= r.End || r.End > len(text) || len(r.Lower) != len(r.Text) {
				t.Fatalf("%q: the rule %q is at %v", text, r.Text, r.Span)
			}
			for _, term := range r.Terms(nil, anyTerm) {
				if term.Of(r.Lower) != term.Text {
					t.Fatalf("%q: the term %q is not in its place", text, term.Text)
				}
			}
			for _, claim := range r.Claims() {
				if isAbstractBan := r.IsAbstract() && r.Force != rule.Order; isAbstractBan || claim.Opposes(claim) {
					t.Fatalf("%q: the facts of %q under %q disagree", text, r.Text, r.ScopeTitle())
				}
			}
		}
	})
}

func anyTerm(rule.Term) bool { return true }
