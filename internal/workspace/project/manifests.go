package project

import (
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
)

// ManifestIndex knows the name and the version that each plugin's manifest gives.
var ManifestIndex = &Index{Name: "manifests", facts: func(_ *Project, v version) map[string]string {
	if v.file.Kind != host.Plugin {
		return nil
	}
	fields := parseManifest(v.text)
	return map[string]string{v.file.Path: fields.Get("name").Str() + "\n" + fields.Get("version").Str()}
}}

func parseManifest(text string) *data.Value {
	doc, err := data.ParseJSONFile(text)
	if err != nil {
		return nil
	}
	return doc.Root
}

// Manifests answers questions about the manifests of plugins.
type Manifests View

// Manifests returns the view's index of manifests.
func (v *View) Manifests() *Manifests { return (*Manifests)(v) }

// Identity returns the name and the version in the manifest at a path. Each is nil if it is not there.
func (x *Manifests) Identity(manifest string) (name, version *data.Value) {
	(*View)(x).record(ManifestIndex, manifest)
	fields := x.project.manifests.Get(manifest, func() *data.Value {
		text, _ := x.project.Tree.Read(manifest)
		return parseManifest(text)
	})
	return fields.Get("name"), fields.Get("version")
}
