package project

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/conduct"
	"github.com/skillvet/skillvet/internal/workspace/autorun"
	"github.com/skillvet/skillvet/internal/workspace/discover"
)

// LaunchIndex knows which scripts are run with nobody asked. One script may lead to any other, so it has one key.
var LaunchIndex = &Index{Name: "launches", facts: func(_ *Project, v version) map[string]string {
	var started strings.Builder
	add := func(folder string, does *conduct.Report) {
		for _, a := range does.Of(conduct.Starts, conduct.StartsInShell) {
			fmt.Fprintln(&started, folder, a.Kind, a.Subject)
		}
	}
	if v.file.Kind == host.Script && conduct.LanguageOf(v.file.Path, v.text) <= conduct.Shell {
		add("", conduct.OfShell(v.text))
	}
	for _, c := range autorun.CommandsIn(v.file, v.text) {
		add(c.Folder(), c.Conduct())
	}
	return map[string]string{"": started.String()}
}}

// Launches answers whether a host runs a script with nobody asked.
type Launches View

// Launches returns the view's index of launches.
func (v *View) Launches() *Launches { return (*Launches)(v) }

// Own returns how the view's file is run, and what it does if it has the given text. Both are nil if nothing runs it.
func (x *Launches) Own(text string) (*discover.Launch, *conduct.Report) {
	(*View)(x).record(LaunchIndex, "")
	switch launch := x.project.LaunchOf(x.file.Path); {
	case launch == nil:
		return nil, nil
	case launch.Script.Text == text:
		return launch, launch.Script.Conduct()
	default:
		return launch, autorun.NewScript(launch.Target, text).Conduct()
	}
}
