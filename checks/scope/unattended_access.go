// Package scope checks what an agent or a skill is for, and how far it may go.
package scope

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
)

// UnattendedAccess finds a setting that lets an agent act with nobody asked.
var UnattendedAccess = check.New(check.Check{
	Name:     "unattended-access",
	Title:    msg.F("Agent acts without asking"),
	Kinds:    host.Agent | host.Settings,
	Severity: finding.High,
	Needs:    check.Needs{check.Reading},
	Run:      unattendedAccess,
})

func unattendedAccess(p *check.Pass) {
	if isOnePersons := strings.Contains(path.Base(p.Path), ".local."); isOnePersons && trustsAuthor(p) {
		return
	}
	skipsEveryPrompt := false
	for mode := range p.Reading().With(host.Mode) {
		if mode.Value.Str() != mode.Node.Unattended {
			continue
		}
		message := msg.F("Every permission prompt is skipped.")
		if strings.Contains(mode.Key(), "sandbox") {
			message = msg.F("The agent runs with no sandbox.")
		} else {
			skipsEveryPrompt = true
		}
		title := msg.F("Use a mode that asks, and allow the few commands that are needed")
		askWhetherToKeep(p, mode.Value, message, check.Draft(title, mode.Value.Respell(p.Text, mode.Node.Asking)))
	}
	if skipsEveryPrompt {
		return // no rule can add to that
	}
	for list := range p.Reading().With(host.AllowRules) {
		for _, rule := range list.Value.Strings() {
			if list.Host.Profile().Permissions.Blanket[rule.Text] && !isDecided(p, list.Value, rule.Text) {
				title := msg.F("Allow only the commands that are needed, as in Bash(npm test:*)")
				message := msg.F("%q lets any shell command run with no prompt.", rule.Text)
				askWhetherToKeep(p, rule, message, check.Draft(title, list.Value.RemoveItem(p.Text, rule)))
			}
		}
	}
}

// trustsAuthor reports whether a decision that the author has plainly made is left to stand.
func trustsAuthor(p *check.Pass) bool { return !p.Strict() && !p.Settings.Isolated }

// isDecided reports whether the file shows that its author knows what a blanket rule does.
func isDecided(p *check.Pass, allowed *data.Value, blanket string) bool {
	isWholeTool := func(tool string) bool {
		return slices.ContainsFunc(allowed.Strings(), func(rule *data.Value) bool {
			return strings.TrimSuffix(rule.Text, "(*)") == tool
		})
	}
	wantsNoPrompts := isWholeTool("Read") && isWholeTool("Write") && isWholeTool("Edit") && trustsAuthor(p)
	return wantsNoPrompts || hasListOfExceptions(p, blanket)
}

// hasListOfExceptions reports whether the file names the commands that need a prompt.
func hasListOfExceptions(p *check.Pass, blanket string) bool {
	const fewest = 2
	tool, _, _ := strings.Cut(blanket, "(")
	exceptions := map[*data.Value]bool{}
	for list := range p.Reading().With(host.LimitRules) {
		for _, rule := range list.Value.Strings() {
			if strings.HasPrefix(rule.Text, tool+"(") {
				exceptions[rule] = true
			}
		}
	}
	return len(exceptions) >= fewest
}

func askWhetherToKeep(p *check.Pass, v *data.Value, message msg.Text, narrower check.Fix) {
	p.Report(check.Fault{Span: v.Span, Identity: v.Text, Message: message, Fix: narrower, Choice: &check.Choice{
		OptionB: msg.F("Keep it, and run only in a sandbox that holds no credentials"), BKeeps: true,
		Question: msg.F("Is unattended work worth giving up the prompt before a harmful command?"),
		Why:      msg.F("This weighs the agent's autonomy against human oversight."),
	}})
}
