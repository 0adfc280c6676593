package discover

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/words"
	"github.com/skillvet/skillvet/internal/workspace/tree"
)

// IsInstalled reports whether an installer's record lists the file, or its skill. The next update would undo an edit.
func (f *Finder) IsInstalled(file *host.File) bool {
	if !file.Origin.IsInstalled() {
		return false
	}
	return f.isLockedSkill(file) || f.isInInventory(file) || f.isOfKit(file)
}

func (f *Finder) isLockedSkill(file *host.File) bool {
	if file.Bundle == "" {
		return false
	}
	lockFile := tree.Join(file.Scope, "skills-lock.json")
	if file.Origin == host.AtHome {
		lockFile = ".agents/.skill-lock.json"
	}
	return f.readJSON(lockFile).Get("skills").Get(path.Base(file.Bundle)) != nil
}

// kits has the folder of each toolkit that keeps no inventory, and how the names of its files begin.
var kits = map[string][]string{
	".specify": {"speckit.", "speckit-", "sp."}, "openspec": {"openspec-", "opsx-"}, "_bmad": {"bmad-"},
	".bmad-core": {"bmad-"},
}

func (f *Finder) isOfKit(file *host.File) bool {
	name := path.Base(cmp.Or(file.Bundle, file.Path))
	for folder, prefixes := range kits {
		if words.HasPrefix(name, prefixes...) && f.Tree.Has(path.Join(file.Scope, folder)) {
			return true
		}
	}
	return false
}

// isInInventory leaves out instructions and settings, which installers begin and projects go on with.
func (f *Finder) isInInventory(file *host.File) bool {
	if file.Origin != host.Project || file.AlwaysOn || file.Kind.Is(host.Configuration) {
		return false
	}
	inventory := f.inventories.Get(file.Scope, func() words.Set { return f.readInventories(file.Scope) })
	return inventory[host.Below(file.Scope, file.Path)]
}

var inventoryName = words.Pattern(`(?i)manifest\.(?:json|ya?ml|csv)$`)

// readInventories returns the paths that the toolkits in the project at dir say they have put there.
func (f *Finder) readInventories(dir string) words.Set {
	listed := words.Set{}
	for _, name := range f.inventoriesIn(dir) {
		text, _ := f.Tree.Read(name)
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\"', \r\n", r) }) {
			// One that lies in a host's folder counts from there.
			inOwnFolder := tree.Join(host.Below(dir, path.Dir(name)), word)
			listed[word], listed[inOwnFolder] = true, true
		}
	}
	return listed
}

// inventoriesIn looks in dir's hidden folders, and one further down, since each toolkit keeps one of its own.
func (f *Finder) inventoriesIn(dir string) (found []string) {
	entries, _ := f.Tree.List(dir)
	for _, e := range entries {
		if isHidden := words.HasPrefix(e.Name, ".", "_") && e.Name != ".git"; !isHidden || e.Type != tree.Folder {
			continue
		}
		for _, below := range []string{".", "integrations", "_config"} {
			found = append(found, f.filesIn(path.Join(dir, e.Name, below), inventoryName().MatchString)...)
		}
	}
	return found
}

func (f *Finder) filesIn(dir string, isWanted func(name string) bool) (found []string) {
	entries, _ := f.Tree.List(dir)
	for _, e := range entries {
		if e.Type == tree.File && isWanted(e.Name) {
			found = append(found, tree.Join(dir, e.Name))
		}
	}
	return found
}

var repositoryOwner = words.Pattern(`github\.com[/:]([\w-]+)/([\w-]+)`)

// sourceNotes are the files in which people and tools record where they have fetched a skill.
var sourceNotes = []string{".source", ".openskills.json", ".skillfish.json"}

// IsCopied reports whether the file's skill or plugin says that it comes from elsewhere.
func (f *Finder) IsCopied(file *host.File) bool {
	hasNote := file.Bundle != "" && file.Bundle != "." && f.holdsAny(file.Bundle, sourceNotes)
	return hasNote || f.isInCopiedPlugin(file)
}

// isInCopiedPlugin reports whether the file's plugin names an author and a repository that are not those of the
// marketplace which it lies in.
func (f *Finder) isInCopiedPlugin(file *host.File) bool {
	if file.Origin != host.Packaged || file.Scope == "." {
		return false
	}
	manifests, marketplaces := host.Markers()
	plugin := f.readJSON(path.Join(file.Scope, manifests[0]))
	account := repositoryOwner().FindStringSubmatch(plugin.Get("repository").Str())
	if account == nil {
		return false
	}
	shop := f.readJSON(marketplaces[0])
	owner, author := lettersOf(shop.Get("owner").Get("name").Str()), lettersOf(plugin.Get("author").Get("name").Str())
	isOwners := func(name string) bool {
		return strings.Contains(owner+lettersOf(shop.Get("name").Str()), name) || strings.Contains(name, owner)
	}
	isThisRepository := account[2] == filepath.Base(f.Tree.Root) || account[2] == shop.Get("name").Str()
	return !isThisRepository && !isOwners(author) && !isOwners(lettersOf(account[1]))
}

func (f *Finder) readJSON(name string) *data.Value {
	return f.records.Get(name, func() *data.Value {
		text, _ := f.Tree.Read(name)
		if doc, err := data.ParseJSONFile(text); err == nil {
			return doc.Root
		}
		return nil
	})
}

func lettersOf(name string) string { return strings.Join(words.OfName(name), "") }
