package settings

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// Hook finds a hook that will not run as it is written.
var Hook = check.New(check.Check{
	Name:     "hook",
	Title:    msg.F("Hook will not run as written"),
	Kinds:    host.Settings | host.Hooks | host.Plugin | host.Skill | host.Agent | host.Command | host.Script,
	Severity: finding.Medium,
	Needs:    readingNeeds,
	Run:      hook,
})

func hook(p *check.Pass) {
	if p.Kind == host.Script {
		hookOutput(p)
		return
	}
	if hasEventsAtTop(p) {
		report(p, check.Fault{
			WholeFile: true, Effects: host.Dropped.On(p.Dialect),
			Message: msg.F("The events must stand under a key named \"hooks\"."),
			Fix: check.Draft(msg.F("Put the events under \"hooks\""), wrap(p, p.Fields(), `{"hooks": `, "}")).
				Because(check.StartsCode),
		})
		handlersAtTop(p)
		return
	}
	for v := range ownViolations(p, host.HookArea) {
		if f, matters := hookFault(p, v); matters {
			reportHook(p, f)
		}
	}
	for e := range p.Reading().Own(host.Matcher, host.Timeout) {
		switch {
		case isBrokenMatcher(e):
			matcher(p, e)
		case !e.IsSound || p.Reading().Find(host.BadValue, e.Value) != nil:
		case e.Node.Role == host.Matcher:
			matcher(p, e)
		default:
			timeout(p, e)
		}
	}
}

func reportHook(p *check.Pass, f check.Fault) {
	f.Loses = msg.F("hook")
	report(p, f)
}

func hasEventsAtTop(p *check.Pass) bool {
	events := p.NativeSchema().WithRole(host.Events)
	if p.Kind != host.Hooks || events == nil || p.Fields().Get(events.Key) != nil {
		return false
	}
	return slices.ContainsFunc(p.Fields().Members(), func(f *data.Field) bool {
		// Another program's file may have an event's name too, but no handlers.
		hasHandlers := f.Value.Is(data.List) || strings.Contains(f.Value.Span.Of(p.Text), `"command"`)
		return events.Reads(f.Key) && hasHandlers
	})
}

// handlersAtTop reports the handlers that would still be refused once the events stood under their key.
func handlersAtTop(p *check.Pass) {
	events := &data.Field{Key: p.NativeSchema().WithRole(host.Events).Key, Value: p.Fields()}
	root := &data.Value{Kind: data.Map, Span: p.Fields().Span, Fields: []*data.Field{events}}
	for v := range p.File.File.Read(root, false).In(host.HookArea) {
		if v.Within(host.Handler) == nil || !v.Effects.Harmed().Has(p.Home) {
			continue
		}
		if f, matters := hookFault(p, v); matters {
			reportHook(p, f)
		}
	}
}

func hookFault(p *check.Pass, v *host.Violation) (f check.Fault, matters bool) {
	f, event := describe(p, v), v.Within(host.Event)
	switch {
	case isBrokenMatcher(v.Element):
		return f, false // matcher words it
	case v.Problem == host.NotRead && v.Node.IsOpen:
	case v.Problem == host.NotRead && v.IsTopLevel():
		f.Fix = removeTopKey(p, v.Field)
	case v.Problem == host.NotRead && event == nil:
		unknownEvent(p, v, &f)
		return f, !strings.HasPrefix(v.Key(), "x-") && !noteKeys[v.Key()]
	case v.Problem == host.NotRead && v.Node.Role == host.Condition:
		f.Subject, f.Message = "", msg.F("A handler with \"if\" never runs on %s.", event.Key())
	case v.Problem == host.NotRead && v.Node.Role == host.Handlers:
		title := v.Host.Profile().Title
		f.Span, f.Subject = v.Parent.Value.Span, event.Key()
		f.Message = msg.F("%s takes handlers right under the event, with no inner \"hooks\" list.", title)
		f.Fix = check.Advise(msg.F("Move the handlers up under the event"))
	case v.Problem == host.Missing && v.Wanted.Role == host.Handlers:
		f.Subject, f.Message = event.Key(), msg.F("This entry has no inner \"hooks\" list.")
		f.Fix = nestHandler(p, v.Value)
	case v.Problem == host.Missing && v.Wanted.Role == host.HandlerType && v.Value.Get("command") != nil:
		f.Fix = check.Draft(f.Fix.Title, addMember(p, v.Value, `"type": "command"`)).
			ProvenIf(hasOnlyHandlerKeys(v.Value), msg.F("Only one type has the keys that stand here."), check.Ambiguous)
	case v.Problem == host.BadValue && v.Node.Role == host.HandlerType:
		if f.Subject = v.Key(); handlerTypes[v.Value.Text] {
			f.Message = msg.F("A handler of type %q does not run on %s.", v.Value.Text, event.Key())
		}
	}
	f.Fix = unlessItStarts(v, f.Fix)
	return f, true
}

func removeTopKey(p *check.Pass, field *data.Field) check.Fix {
	var edits []source.Edit
	if all := p.Fields().Fields; p.IsJSON() && field != all[len(all)-1] {
		next := all[slices.Index(all, field)+1]
		edits = source.Replace(source.Span{Start: field.KeySpan.Start, End: next.KeySpan.Start}, "")
	}
	isFormatNumber := field.Key == "version" && field.Value.Is(data.Number)
	return check.Draft(msg.F("Remove %s", field.Key), edits).
		ProvenIf(isFormatNumber, msg.F("The field only numbers another host's format."), check.LosesContent)
}

func unknownEvent(p *check.Pass, v *host.Violation, f *check.Fault) {
	var events, alike []string
	startsUpper := func(name string) bool { return unicode.IsUpper(words.First(name)) }
	for _, node := range v.Parent.Node.Fields {
		if node.Role != host.Event {
			continue
		}
		// Where a host takes two spellings of an event, the first letter tells which is meant.
		if events = append(events, node.Key); startsUpper(node.Key) == startsUpper(v.Key()) {
			alike = append(alike, node.Key)
		}
	}
	f.Message = msg.F("%s has no hook event named %q.", v.Host.Profile().Title, v.Key())
	f.Fix = check.Advise(msg.F("Use one of: %s", msg.List(events)))
	if alike == nil {
		alike = events
	}
	switch near, ok := words.Nearest(v.Key(), alike); {
	case ok && v.Parent.Value.Get(near) != nil:
		f.Fix = check.Advise(msg.F("Merge the two values under one key"))
	case ok:
		f.Fix = check.Draft(msg.F("Rename %s to %s", v.Key(), near), data.Respell(p.Text, f.Span, v.Key(), near)).
			Because(check.StartsCode)
	}
}

func nestHandler(p *check.Pass, entry *data.Value) check.Fix {
	title := msg.F("Put the handler in an inner \"hooks\" list")
	if entry.Get("matcher") != nil || entry.Get("type") == nil {
		return check.Advise(title).Because(msg.F("The entry's other keys must be sorted between the two levels."))
	}
	return check.Draft(title, wrap(p, entry, `{"hooks": [`, "]}")).
		ProvenIf(hasOnlyHandlerKeys(entry), check.SameMeaning, check.Ambiguous)
}

var (
	handlerKeys = words.NewSet("type command args timeout statusMessage name description prompt url")
	// handlerTypes are those that some event of some host takes.
	handlerTypes = words.NewSet("command http mcp_tool prompt agent")
	// noteKeys stand among events to say something to people.
	noteKeys = words.NewSet("description comment note notes")
)

// hasOnlyHandlerKeys reports whether no key of v may have been meant to limit when the handler runs.
func hasOnlyHandlerKeys(v *data.Value) bool {
	return !slices.ContainsFunc(v.Fields, func(f *data.Field) bool { return !handlerKeys[f.Key] })
}

// timeout reports a number that makes sense only in the other unit.
func timeout(p *check.Pass, e *host.Element) {
	// No hook is meant to take over an hour, or to finish within an eighth of a second.
	const longestSeconds, shortestMilliseconds = 3600, 120
	n, _ := strconv.Atoi(e.Value.Text)
	f := check.Fault{Span: e.Value.Span, Subject: e.Key(), Effects: host.Misread.On(e.Host)}
	f.Outcome = msg.F("takes the number in that unit")
	isOverLong := n > longestSeconds && n%1000 == 0
	looksLikeMilliseconds := n == 1000 || n == 2000 || isOverLong
	switch {
	case e.Node.Milliseconds && n > 0 && n <= shortestMilliseconds:
		f.Message, n = msg.F("The timeout counts milliseconds, so the hook is stopped after %d ms.", n), n*1000
	case !e.Node.Milliseconds && looksLikeMilliseconds:
		f.Message, n = msg.F("The timeout counts seconds, so the hook may hang for %d minutes.", n/60), n/1000
	default:
		return
	}
	right := strconv.Itoa(n)
	f.Fix = check.Draft(msg.F("Set the %s to %q", e.Key(), right), source.Replace(f.Span, right)).
		Because(msg.F("The number may be meant as it stands."))
	reportHook(p, f)
}
