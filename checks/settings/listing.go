package settings

import (
	"slices"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/words"
)

// listings holds a marketplace's entries and their plugins' manifests to each other.
func listings(p *check.Pass) {
	if cameWithPlugin := p.Scope != "." && p.Paths().Has(host.Below(p.Scope, p.Path)); cameWithPlugin && !p.Strict() {
		return // users install from the marketplace at the root
	}
	offers, timesOffered := p.Reading().Offers(), map[string]int{}
	for _, offer := range offers {
		timesOffered[offer.Manifest]++
	}
	for _, offer := range offers {
		drift(p, offer, timesOffered[offer.Manifest] > 1)
		conflict(p, offer)
	}
}

// offersParts reports whether an entry may be one of several that offer parts of a folder under their own names.
func offersParts(entry *data.Value) bool {
	return entry.Get("strict") != nil || entry.Get("skills") != nil || entry.Get("commands") != nil
}

// drift reports an entry whose name or version is not that of the manifest at its source. Of several entries for
// one plugin, all but one must have another name.
func drift(p *check.Pass, offer host.Offer, hasAliases bool) {
	entry := offer.Entry.Value
	if offersParts(entry) {
		return
	}
	name, version := p.Manifests().Identity(offer.Manifest)
	compare := func(key string, own *data.Value, message func(listed string) msg.Text) {
		listed := entry.Get(key)
		if listed.Str() == "" || own.Str() == "" || listed.Text == own.Text {
			return
		}
		p.ReportHarm(check.Fault{
			Span: listed.Span, Subject: key, Effects: host.Misread.On(offer.Entry.Host), Message: message(listed.Text),
			Outcome: msg.F("the listing differs from the installed plugin"),
			Related: []check.Related{{Path: offer.Manifest, Span: own.Span, Message: msg.F("The plugin's own manifest.")}},
			Fix: check.Draft(msg.F("Set the %s to %q", key, own.Text), listed.Respell(p.Text, own.Text)).
				Because(msg.F("Only the author knows which side is meant.")),
		})
	}
	if !hasAliases {
		compare("name", name, func(listed string) msg.Text {
			return msg.F("The plugin is installed as %q, but its manifest names it %q.", listed, name.Text)
		})
	}
	if isDated(entry.Get("version").Str()) != isDated(version.Str()) {
		return // the marketplace counts its own releases
	}
	compare("version", version, func(listed string) msg.Text {
		return msg.F("The entry says %s, but the manifest's version, %s, is the one that counts.", listed, version.Text)
	})
}

var datedVersion = words.Pattern(`^20\d\d\.`)

func isDated(version string) bool { return datedVersion().MatchString(version) }

// conflict reports an entry that lists a plugin's files in place of a manifest that is there.
func conflict(p *check.Pass, offer host.Offer) {
	entry, merging := offer.Entry.Value, offer.Entry.Node.WithRole(host.Merging)
	if merging == nil {
		return
	}
	field := entry.Field(merging.Key)
	isOff := field != nil && field.Value.Is(data.Bool) && !field.Value.IsTrue()
	listed := slices.DeleteFunc(slices.Clone(merging.Merges), func(key string) bool { return entry.Get(key) == nil })
	if !isOff || len(listed) == 0 || !p.Paths().Has(offer.Manifest) {
		return
	}
	reportEntry(p, check.Fault{
		Span: field.Span(), Subject: field.Key, Effects: host.Lost.On(offer.Entry.Host),
		Message: msg.F("With %q off, an entry that lists %s conflicts with %s.", field.Key, msg.List(listed), offer.Manifest),
		Fix: check.Advise(msg.F("Turn %q on, or keep only one of the two definitions", field.Key)).
			Because(check.StartsCode),
	})
}
