package settings

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
)

// MCPServer finds an MCP server that a host will not start.
var MCPServer = check.New(check.Check{
	Name:     "mcp-server",
	Title:    msg.F("MCP server will not start"),
	Kinds:    host.MCP | host.Settings | host.Plugin | host.Agent,
	Severity: finding.High,
	Needs:    readingNeeds,
	Run:      mcpServer,
})

func mcpServer(p *check.Pass) {
	for v := range ownViolations(p, host.ServerArea) {
		f := describe(p, v)
		switch {
		case v.Problem == host.Missing && v.Parent == nil:
			if len(v.Value.Fields) == 0 || hasForeignKeyFor(v) {
				continue
			}
		case v.Problem == host.WrongType && v.IsTopLevel() && v.Node.Role != host.Server:
			f.Subject = "mcpServers" // baselines know it so, whatever the host's key is
		case v.Problem == host.NotRead && v.Parent.Node.Role == host.Server:
			if v.Node.Status == host.Ignored {
				f.Message = msg.F("%q does not go with this server's transport.", v.Key())
			}
			f.Loses = msg.F("field")
		case v.Problem == host.NotRead && v.Node.Status == host.Foreign:
			f.Subject, f.Message = "", msg.F("%q is not read here; the field for this is %q.", v.Key(), v.Node.Native)
			edits := data.Respell(p.Text, f.Span, v.Key(), v.Node.Native)
			f.Fix = check.Draft(msg.F("Rename %s to %s", v.Key(), v.Node.Native), edits).
				Because(msg.F("The correction would start these servers, and another program may read the present key."))
		case v.Problem == host.NotRead && v.Node.Status == host.Ignored:
			f.Message, f.Fix = msg.F("The name %q is reserved.", v.Key()), check.Advise(msg.F("Give it another name"))
		case v.Problem == host.Missing && v.Wanted.Role == host.ServerType:
			if likelyTransport(v) == v.Wanted.Default {
				continue
			}
			urlWithoutType(p, v, &f)
		case v.Problem == host.Missing && v.Node.Role == host.Server && isOnlySwitch(v.Value):
			f.Message = msg.F("This only switches a server on or off, which fails unless the user's own settings define it.")
			f.Fix = check.Advise(msg.F("Give the server its command or url here too"))
		case v.Problem == host.BadValue && v.Node.Role == host.ServerType && v.Node.Default != "":
			f.Subject = v.Parent.Key()
		}
		if f.Loses.IsZero() {
			f.Loses = msg.F("server")
		}
		f.Fix = unlessItStarts(v, f.Fix)
		report(p, f)
	}
}

func isOnlySwitch(server *data.Value) bool {
	return len(server.Fields) == 1 && server.Get("enabled").Is(data.Bool)
}

// hasForeignKeyFor reports whether the map holds what it lacks under another host's key.
func hasForeignKeyFor(missing *host.Violation) bool {
	return slices.ContainsFunc(missing.Node.Fields, func(node *host.Node) bool {
		return node.Native == missing.Keys[0] && missing.Value.Get(node.Key) != nil
	})
}

// likelyTransport returns the host's word for what the address of a server with no type suggests.
func likelyTransport(missing *host.Violation) string {
	if strings.HasSuffix(strings.TrimRight(missing.Value.Get("url").Str(), "/"), "/sse") {
		return "sse"
	}
	if missing.Wanted.Allows("http") {
		return "http"
	}
	return "streamable-http"
}

func urlWithoutType(p *check.Pass, missing *host.Violation, f *check.Fault) {
	server, transport := missing.Field, likelyTransport(missing)
	f.Outcome = msg.F("takes the type for %q", missing.Wanted.Default)
	f.Span, f.Subject, f.Message = server.KeySpan, server.Key, msg.F("The server %q has a url but no type.", server.Key)
	edits := addMember(p, server.Value, `"type": "`+transport+`"`)
	f.Fix = check.Draft(msg.F("Set the %s to %q", "type", transport), edits).
		Because(msg.F("A URL does not tell which transport the server speaks."))
}
