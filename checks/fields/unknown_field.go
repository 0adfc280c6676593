package fields

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// UnknownField finds a key that is misspelled, belongs to another host, or makes a host drop the file.
var UnknownField = check.New(check.Check{
	Name:     "unknown-field",
	Title:    msg.F("Field is not read"),
	Kinds:    host.Loaded,
	Severity: finding.Low,
	Needs:    fieldNeeds,
	Run:      unknownField,
})

func unknownField(p *check.Pass) {
	if others := p.NativeSchema().For(p.Fields()).Others; others != nil && others.Status == host.Read {
		return // this form of the file takes any key
	}
	refused := map[*data.Field]*host.Violation{}
	for v := range violations(p, host.NotRead) {
		refused[v.Field] = v
	}
	for _, field := range readable(p) {
		f := check.Fault{Span: field.KeySpan, Subject: field.Key}
		if v := refused[field]; v != nil && v.Node.Status == host.Unknown {
			f.Effects = v.Effects
		}
		hasOtherKey := foreign(p, field, &f) || retired(p, field, &f)
		if hasOtherKey || misspelled(p, field, &f) || unread(p, field, refused[field], &f) {
			p.Report(f)
		}
	}
}

// renameKey returns the draft that gives field another key.
func renameKey(p *check.Pass, field *data.Field, key string) check.Fix {
	written := key
	if field.KeySpan.Of(p.Text) != field.Key {
		written = strconv.Quote(key)
	}
	return check.Draft(msg.F("Rename %s to %s", field.Key, key), source.Replace(field.KeySpan, written))
}

func foreign(p *check.Pass, field *data.Field, f *check.Fault) bool {
	schema := p.NativeSchema()
	node := schema.Field(field.Key)
	if node == nil || node.Status != host.Foreign {
		return false
	}
	hasNative := p.Fields().Get(node.Native) != nil
	always := schema.WithRole(host.Always)
	appliesAlways := always != nil && always.IsOn(p.Fields().Get(always.Key))
	isScopeLost := appliesAlways && p.Fields().Get(always.Key) == nil && narrows(p, field)
	isMoot := appliesAlways && !isScopeLost
	if isSpare := hasNative || isMoot || field.Value.Is(data.Null); isSpare && node.Fault < host.Dropped {
		return false
	}
	if isScopeLost {
		f.Effects.Add(p.Native(), host.Misread)
		f.Outcome = appliesToAll
	} else {
		f.Effects.Add(p.Native(), node.Fault)
	}
	f.Message = msg.F("%q is not read here; the field for this is %q.", field.Key, node.Native)
	if node.Restricts {
		f.Message = msg.F("%q is not read here, so it restricts nothing; the field for this is %q.", field.Key, node.Native)
		f.Severity = finding.Urgent
	}
	isSlip := words.Alike(field.Key, node.Native) && !hasNative && !isContested(p, field, node.Native)
	f.Fix = renameKey(p, field, node.Native).
		ProvenIf(isSlip, check.PlainSlip, msg.F("The two fields differ in what they take or in what they allow."))
	return true
}

// retired describes a key that an owner of the file still reads, and warns of.
func retired(p *check.Pass, field *data.Field, f *check.Fault) bool {
	for _, schema := range p.Reading().Schemas {
		node := schema.Field(field.Key)
		if node == nil || node.Successor == "" || !p.Owners.Has(schema.Host) {
			continue
		}
		// Outside a host's folder, a word that the host does not know shows that the key is another program's.
		if p.Origin == host.Portable && field.Value.Is(data.String) && !host.IsBuiltInAgent(field.Value.Text) {
			continue
		}
		f.Message = msg.F("%s has retired %s in favour of %s.", schema.Host.Profile().Title, field.Key, node.Successor)
		switch {
		case p.Fields().Get(node.Successor) != nil:
			f.Fix = check.Advise(msg.F("Remove %s", field.Key))
		case field.Value.Is(data.String):
			f.Fix = renameKey(p, field, node.Successor).Because(msg.F("Older versions of the host know only the old key."))
		default: // a switch may mean the opposite under its new name
			f.Fix = check.Advise(msg.F("Say the same with %s", node.Successor))
		}
		return true
	}
	return false
}

// isContested reports whether another field is a slip of key too.
func isContested(p *check.Pass, field *data.Field, key string) bool {
	return slices.ContainsFunc(p.Fields().Members(), func(other *data.Field) bool {
		_, isNear := words.Nearest(other.Key, []string{key})
		return other != field && isNear
	})
}

// nearKey returns the known key that field's is a near miss of, if the file lacks that one.
func nearKey(p *check.Pass, field *data.Field) (string, bool) {
	var known []string
	for _, schema := range p.Reading().Schemas {
		if schema.Field(field.Key) != nil && schema.Field(field.Key).Status != host.Foreign {
			return "", false
		}
	}

	for _, schema := range p.Reading().Schemas {
		for _, node := range schema.Fields {
			matters := schema.Host.Has(p.Home) || ifMissing(node) != host.Unharmed
			if matters && node.Status != host.Foreign {
				known = append(known, node.Key)
			}
		}
	}
	near, ok := words.Nearest(field.Key, known)
	// Authors keep notes under keys such as "agents" and "content". Those are words, not slips.
	isWord := ok && !words.Alike(field.Key, near) && isOwnWord(p, field.Key)
	// A file that is written for no one host may hold the keys of any.
	if ok && !p.Dialect.Has(p.Hosts) && host.IsKey(p.Kind, field.Key) {
		return "", false
	}
	return near, ok && !isWord && p.Fields().Get(near) == nil
}

var ownWords = words.NewSet(`agents models modes path content contexts argument names skill hook icons colors colour
	module code date game node note type role kinds stops step shells targets variants option efforts licenses prompts`)

func isOwnWord(p *check.Pass, key string) bool {
	isRulesScope := key == "path" && p.Kind == host.Instructions
	isWord := ownWords[strings.ToLower(key)] || host.IsKey(host.Loaded, key)
	return isWord && !isRulesScope
}

func misspelled(p *check.Pass, field *data.Field, f *check.Fault) bool {
	near, ok := nearKey(p, field)
	if !ok {
		return false
	}
	f.Effects.Merge(effectsOn(p, near, func(node *host.Node) host.Effect { return max(ifMissing(node), host.Lost) }))
	f.Message = msg.F("%q is no field, but %q is.", field.Key, near)
	switch f.Fix = renameKey(p, field, near); {
	case near == "prompt" && strings.Contains(field.Value.Str(), "!{"):
		f.Fix = f.Fix.Because(check.StartsCode)
	case host.GrantsOrStarts(near):
		f.Fix = f.Fix.Because(check.GrantsMore)
	case isContested(p, field, near):
		f.Fix = f.Fix.Because(check.Ambiguous)
	default:
		f.Fix = f.Fix.ProvenIf(isTypingSlip(field.Key, near), check.PlainSlip, check.MayBeAnother)
	}
	if restricts := near == "tools" || near == "disallowedTools"; restricts && p.Kind == host.Agent {
		f.Severity = finding.Urgent
	}
	return true
}

func unread(p *check.Pass, field *data.Field, v *host.Violation, f *check.Fault) bool {
	switch {
	case f.Effects.Harmed() != 0:
		f.Message = msg.F("%q is not one of the fields that this file may have.", field.Key)
	case v != nil && v.Node.Status == host.Ignored && v.Node.Form != "":
		f.Message, f.Effects = msg.F("%q has no effect without %s.", field.Key, v.Node.Form), v.Effects
		f.Fix = check.Advise(msg.F("Add %s", v.Node.Form))
		if needed, _, _ := strings.Cut(v.Node.Form, ":"); p.Kind == host.Instructions {
			f.Outcome = appliesToAll
			return p.Owners.Has(v.Host) && narrows(p, field) && !hasSlipOf(p, needed)
		}
		return p.Owners.Has(v.Host)
	case v != nil && v.Node.Status == host.Ignored && asksForNothing(field.Value):
		return false
	case v != nil && v.Node.Status == host.Ignored:
		f.Message, f.Effects = msg.F("%q is ignored in the agents of a plugin.", field.Key), v.Effects
	case p.Strict() && p.Kind == host.Skill && !host.IsKey(host.Skill, field.Key):
		f.Message = msg.F("No host reads %q, and the Agent Skills specification has no such field.", field.Key)
		f.Fix = check.Advise(msg.F("Move %s under metadata", field.Key))
		return true
	default:
		return false
	}
	var edits []source.Edit
	if isEditable(p) {
		edits = source.DeleteLines(p.Text, field.Span())
	}
	f.Fix = check.Draft(msg.F("Remove %s", field.Key), edits).Because(check.LosesContent)
	return true
}

// asksForNothing reports whether a value only spells out what holds without its field.
func asksForNothing(v *data.Value) bool {
	isEmpty := v.Is(data.Null|data.List|data.Map) && len(v.Elements())+len(v.Members()) == 0
	return isEmpty || v.Str() == "default"
}

// isTypingSlip reports whether written can hardly be a word of its own. One letter makes another
// word of a short key, as in "tool" and "toolz", only where it is replaced or added.
func isTypingSlip(written, key string) bool {
	const long = 8
	isShorter := len(written) < len(key)
	letters := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	hasSameLetters := slices.Equal(letters(written), letters(key))
	addsWord := len(written) > len(key)+1 && strings.HasPrefix(written, key)
	isSlip := words.Alike(written, key) || len(key) >= long || isShorter || hasSameLetters
	return isSlip && !addsWord
}
