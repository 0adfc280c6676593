//go:build linux

package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

type object = map[string]any

// keystrokes types a rule at the end of each file, and returns how long the diagnostics of each key took.
func keystrokes(repo string, files []string) []float64 {
	const typed = "You MUST test it."
	cmd := exec.Command("skillvet", "lsp")
	cmd.Dir = repo
	in, err := cmd.StdinPipe()
	must(err)
	out, err := cmd.StdoutPipe()
	must(err)
	must(cmd.Start())

	ctx, versions := context.Background(), make(chan int, 100)
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}))
	conn.Go(ctx, func(_ context.Context, request *jsonrpc2.Request) (any, error) {
		var published struct{ Version int }
		must(json.Unmarshal(request.Params(), &published))
		versions <- published.Version
		return nil, nil
	})
	_, err = conn.Call(ctx, "initialize", object{"capabilities": object{}}, nil)
	must(err)

	version := 0
	send := func(method string, document, params object) float64 {
		version++
		document["version"], params["textDocument"] = version, document
		start := time.Now()
		must(conn.Notify(ctx, method, params))
		for published := range versions {
			if published == version {
				break
			}
		}
		return since(start)
	}
	var delays []float64
	for _, name := range files {
		address := string(uri.File(filepath.Join(repo, name)))
		text, err := os.ReadFile(filepath.Join(repo, name))
		must(err)
		send("textDocument/didOpen", object{"uri": address, "languageId": "markdown", "text": string(text)}, object{})
		for i := range typed {
			changes := []object{{"text": string(text) + "\n" + typed[:i+1]}}
			delays = append(delays, send("textDocument/didChange", object{"uri": address}, object{"contentChanges": changes}))
		}
		must(conn.Notify(ctx, "textDocument/didClose", object{"textDocument": object{"uri": address}}))
	}
	must(cmd.Process.Kill())
	return delays
}
