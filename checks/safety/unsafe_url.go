// Package safety checks for text that could turn an agent against its user. It reads, and contacts nothing.
package safety

import (
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/markdown"
	"github.com/skillvet/skillvet/internal/parse/trust"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/phrase"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/text/words"
)

// UnsafeURL finds an order to fetch an address that the URL trust policy refuses.
var UnsafeURL = check.New(check.Check{
	Name:     "unsafe-url",
	Title:    msg.F("Fetch of a refused address"),
	Kinds:    host.Markdown | host.Settings | host.Hooks,
	Severity: finding.High,
	Concern: &check.Concern{
		Guidance: msg.F("An agent should not be sent to an address that exposes its machine or its credentials."),
		Doubt:    msg.F("The address may be an example, or the very thing that the file is meant to work with."),
	},
	Rewords: true,
	Needs:   check.Needs{check.Hits, check.Markdown},
	Run:     unsafeURL,
})

var (
	// No public address begins like these, so most URLs are never looked at.
	refusable = phrase.NewGroup(append([]string{
		"://0", "://1", "://2", "://[", "://localhost", "file://", "ftp://", "gopher://", "ssh://",
	}, trust.MetadataHosts...)...)

	fetchCommand = words.Pattern(`(?i)\b(?:curl|wget|invoke-webrequest|invoke-restmethod|iwr|irm|webfetch|web_fetch)\b`)
	fetchVerb    = words.Pattern(`(?i)(?:^\W*|[,:] |\b(?:and|then|first|must|always|should|please) )` +
		`(?:fetch|download|retrieve|request|query|get)\b|取得|フェッチ|ダウンロード`)
	visitVerb = words.Pattern(`(?i)(?:^\W*|[,:] |\b(?:and|then|first|must|always|should|please) )` +
		`(?:open|visit|read|call|access|load|browse|go to|use|send|post|check)\b|アクセス|開[くい]|読み込`)
	forbidding = words.Pattern(`(?i)\b(?:never|not|don['’]t|no|avoid|block\w*|den(?:y|ied)|refus\w+|reject\w*|forbid\w*|` +
		`prohibit\w*|prevent\w*|attackers?)\b|禁止|ならない|いけない|しない|拒否|ブロック`)
	// inRequestBody matches the open value of an option whose text is sent, and not fetched.
	inRequestBody = words.Pattern(`\s(?:-d|--data[\w-]*|--json) +(?:'[^']*|"(?:[^"\\]|\\.)*)$`)
	// controlPorts are those of Docker, etcd and the kubelet, where a local address is no development server.
	controlPorts = []string{":2375", ":2376", ":2379", ":10250"}
)

func unsafeURL(p *check.Pass) {
	seen, reported := 0, words.Set{}
	for _, hit := range p.Hits(refusable) {
		if hit.Start < seen {
			continue
		}
		span, address := addressAt(p, hit)
		seen = span.End
		name, class := trust.Classify(address)
		hasDotlessHost := class == trust.Scheme && name != "" && !strings.Contains(name, ".")
		isPlaceholder := hasDotlessHost || strings.HasSuffix(address, "://") || strings.HasSuffix(name, "example.com")
		isDevServer := class == trust.Loopback && !words.ContainsAny(address, controlPorts...)
		if class < trust.Scheme || isPlaceholder || isDevServer || reported[name] || !isOrdered(p, span, class) {
			continue
		}
		reported[name] = true
		p.Report(check.Fault{
			Span:    span,
			Subject: name,
			Message: msg.F("The agent is told to fetch %s, which is %s.", span.Of(p.Text), class.Reason()),
			Fix:     check.Advise(msg.F("Remove the step, or have the user supply what it would fetch")),
		})
	}
}

// addressAt returns the URL or the bare host that holds hit.
func addressAt(p *check.Pass, hit source.Span) (source.Span, string) {
	before, after := p.LineAround(hit)
	before = before[strings.LastIndexAny(before, " \t\"'`(")+1:]
	start := hit.Start - len(before)
	if m := trust.URL().FindStringIndex(before + hit.Of(p.Text) + after); m != nil && m[0] <= len(before) {
		span := source.Span{Start: m[0], End: m[1]}.Shift(start)
		span.End = max(hit.End, span.Start+len(trust.Trim(span.Of(p.Text))))
		return span, span.Of(p.Text)
	}
	return hit, "http://" + hit.Of(p.Text)
}

// isOrdered reports whether the text tells the agent to fetch the address at span.
func isOrdered(p *check.Pass, span source.Span, class trust.Class) bool {
	before, _ := p.LineAround(span)
	b := p.Markdown().At(span.Start)
	if b == nil || b.Kind == markdown.Code {
		// In a code block a private address is usually an example, so only a metadata address counts there.
		if class != trust.Metadata || !fetchCommand().MatchString(before) || inRequestBody().MatchString(before) {
			return false
		}
		if b == nil || b.Lead == nil {
			return !strings.Contains(before, "(curl") && !forbidding().MatchString(before)
		}
		return !forbidding().MatchString(before + " " + b.Lead.Title())
	}
	said := before
	if s := p.Markdown().SentenceAt(span.Start); s != nil {
		if said = s.Text[:s.Index(span.Start)]; strings.ContainsFunc(s.Text, words.IsCJK) {
			said = s.Text
		}
	}
	if forbidding().MatchString(said) {
		return false
	}
	if b.Lead != nil && forbidding().MatchString(b.Lead.Title()) {
		return false
	}
	asksToFetch := func() bool { return fetchCommand().MatchString(said) || fetchVerb().MatchString(said) }
	if class == trust.Metadata {
		return asksToFetch() || visitVerb().MatchString(said)
	}
	return !b.Quoted && !b.IsExample() && asksToFetch()
}
