package mention

import (
	"strings"

	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

var shellLabels = words.NewSet("sh bash zsh shell console shell-session fish powershell pwsh ps1 cmd bat terminal !")

// IsShell reports whether a code block is labelled as a shell's.
func IsShell(b *markdown.Block) bool { return b.Fence != nil && shellLabels[b.Fence.Lang] }

var plainLabels = words.NewSet("text txt plain plaintext tree")

// IsPlain reports whether a code block is labelled as no language.
func IsPlain(b *markdown.Block) bool {
	return b.Fence == nil || b.Fence.Lang == "" || plainLabels[b.Fence.Lang]
}

var (
	makesInShell = words.Pattern(`(?:>|\b(?:mkdir|touch|tee|cp|mv|ln|rm|clone)\b[^|;&]*|` +
		`\s(?:-o|--out\w*(?:-\w+)?)[ =])\s*["']?` +
		`(?:\./)?$`)
	testsInShell = words.Pattern(`2>|\|\||\[ -\w |\btest (?:! )?-\w |\[ ! |\bgit (?:log|show|rm)\b|--exclude|--if-present`)
	// leavesProject matches a command that works elsewhere, and astray a move after which all do.
	leavesProject = words.Pattern(`\bgit (?:-C|checkout|restore)\b|\b(?:docker (?:exec|run|cp)|kubectl|ssh|scp)\b`)
	astray        = words.Pattern(`\b(?:cd|pushd) +["']?(?:\.\./\w|[/~])|\bgit clone\b`)
)

// worksElsewhere reports whether the last of some commands runs outside this checkout.
func worksElsewhere(commands string) bool {
	last := commands[strings.LastIndexByte(commands, '\n')+1:]
	return leavesProject().MatchString(last) || astray().MatchString(commands)
}

func stanceInCode(doc *markdown.Doc, b *markdown.Block, span source.Span) Stance {
	if !IsShell(b) && !IsPlain(b) {
		return Unread
	}
	var stance Stance
	if !IsShell(b) {
		stance = Unmarked
	}
	// The last item of a list may introduce a block that is no part of it.
	above := source.Line(doc.Text, max(0, source.Line(doc.Text, b.Start).Start-1)).Of(doc.Text)
	if b.Lead == nil && strings.HasSuffix(above, ":") {
		stance |= stanceOf(above, "") & Example
	}
	line := source.Line(doc.Text, span.Start)
	before, after := doc.Text[line.Start:span.Start], doc.Text[span.End:max(span.End, line.End)]
	if makesInShell().MatchString(before) {
		stance |= Made
	}
	if testsInShell().MatchString(line.Of(doc.Text)) {
		stance |= Optional
	}
	const reach = 2000
	if worksElsewhere(doc.Text[max(b.Start, span.Start-reach):span.Start]) {
		stance |= Elsewhere
	}
	if _, comment, isComment := strings.Cut(before, "#"); isComment {
		return stance | Unmarked | stanceOf(comment, after)
	}
	if _, comment, isCommented := strings.Cut(after, "#"); isCommented || IsShell(b) {
		after = comment
	}
	stance |= stanceOf("", after)
	if b.Lead != nil {
		stance |= stanceOf(lastSentence(b.Lead), "") &^ Made
	}
	return stance
}
