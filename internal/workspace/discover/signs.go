package discover

import (
	"path"
	"slices"

	"github.com/skillvet/skillvet/internal/host"
)

// signsIn returns those of hosts whose use the folder dir shows.
func (f *Finder) signsIn(dir string, hosts host.Set) host.Set {
	var shown host.Set
	for p := range hosts.Profiles() {
		if f.holdsAny(dir, p.Signs) {
			shown |= p.Host
		}
	}
	return shown
}

// HostsFor returns the hosts that file is checked for.
func (f *Finder) HostsFor(file *host.File) host.Set {
	if f.Flags.As != 0 {
		return f.Flags.As
	}
	in := f.folder(path.Dir(file.Path))
	return in.config.For(file.Path, f.Flags).Hosts &^ f.unused(file, in)
}

// unused returns the optional hosts that nothing speaks for: no sign, no setting, and not the file's own path.
func (f *Finder) unused(file *host.File, in *folder) host.Set {
	wanted := in.shown | file.Owners | f.Flags.Hosts | in.config.Hosts
	for _, override := range in.config.Overrides {
		if override.Hosts.Has(host.Optional) && in.config.Covers(override.Paths, file.Path) {
			wanted |= override.Hosts
		}
	}
	return host.Optional &^ wanted
}

// ShowsUseOf reports whether the settings name one of hosts, or the project of file has a path that only it reads.
func (f *Finder) ShowsUseOf(hosts host.Set, file *host.File) bool {
	if f.Settings(file.Path).Hosts != host.All {
		return true
	}
	for h := range hosts.Profiles() {
		if slices.ContainsFunc(h.OwnPaths(), func(name string) bool { return f.Tree.Has(path.Join(file.Scope, name)) }) {
			return true
		}
	}
	return false
}
