package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/source"
)

// patternFile is one file of patterns in git's form, with those of the folders above it.
type patternFile struct {
	dir      string
	patterns []pattern
	above    *patternFile
}

type pattern struct {
	glob        string
	literal     string // its longest plain part, which rules out most names at once
	anchored    bool   // it matches the whole path, not the last name
	foldersOnly bool
	negated     bool
}

// Git has no alternatives in braces, and the glob library has no named classes.
var toGlob = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
	"[:alpha:]", "A-Za-z", "[:digit:]", "0-9", "[:alnum:]", "A-Za-z0-9", "[:upper:]", "A-Z", "[:lower:]", "a-z",
	"[:xdigit:]", "0-9A-Fa-f", "[:space:]", " \t-\r", "[:blank:]", " \t", "[:cntrl:]", "\x01-\x1f\x7f",
	"[:print:]", " -~", "[:graph:]", `\!-~`, "[:punct:]", "\\!-/:-@\\[-`\\{-~")

func parsePatterns(dir, text string, above *patternFile) *patternFile {
	file := &patternFile{dir: dir, above: above}
	for span := range source.Lines(text, source.Start(text)) {
		line := strings.TrimRight(span.Of(text), " ")
		if line == "" || line[0] == '#' {
			continue
		}
		if strings.HasSuffix(line, `\`) && len(line) < span.Len() {
			line += " " // the backslash keeps one space
		}
		if p := parsePattern(line); doublestar.ValidatePattern(p.glob) {
			file.patterns = append(file.patterns, p)
		}
	}
	return file
}

func parsePattern(line string) pattern {
	var p pattern
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.foldersOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	p.glob = toGlob.Replace(strings.TrimPrefix(line, "/"))
	if strings.HasSuffix(p.glob, "/**") {
		p.glob += "/*" // git's a/** leaves out a itself
	}
	plain, _, _ := strings.Cut(line, "[")
	for part := range strings.FieldsFuncSeq(plain, func(r rune) bool { return strings.ContainsRune(`*?\/`, r) }) {
		if len(part) > len(p.literal) {
			p.literal = part
		}
	}
	return p
}

// matches applies the last pattern that matches, as git does. It does not look at the folders above name.
func (f *patternFile) matches(name string, isFolder bool) bool {
	base := name[strings.LastIndexByte(name, '/')+1:]
	for ; f != nil; f = f.above {
		for i := len(f.patterns) - 1; i >= 0; i-- {
			p, subject := &f.patterns[i], base
			if p.foldersOnly && !isFolder {
				continue
			}
			if p.anchored {
				subject = host.Below(f.dir, name)
			}
			if strings.Contains(subject, p.literal) && doublestar.MatchUnvalidated(p.glob, subject) {
				return !p.negated
			}
		}
	}
	return false
}

// IsIgnored reports whether git would ignore a new file at name, which need not exist, nor its folder.
// A name with no ending may be a folder's.
func (f *Finder) IsIgnored(name string) bool {
	if strings.HasPrefix(name, "..") {
		return false
	}
	mayBeFolder := !strings.Contains(path.Base(name)[1:], ".") && !f.Tree.Has(name)
	in := f.ignoringIn(path.Dir(name))
	return name != "." && (in.isAll || in.patterns.matches(name, mayBeFolder))
}

// ignoring is what git ignores in a folder, which need not exist.
type ignoring struct {
	patterns *patternFile
	isAll    bool // the folder itself is ignored
}

func (f *Finder) ignoringIn(dir string) ignoring {
	return f.ignorings.Get(dir, func() (here ignoring) {
		if dir != "." {
			here = f.ignoringIn(path.Dir(dir))
			here.isAll = here.isAll || here.patterns.matches(dir, true)
		}
		if f.Tree.Has(dir) {
			here.patterns = f.folder(dir).ignore
		}
		return here
	})
}

// isTracked reports whether git tracks the file at name, or one below it. Git ignores no such file.
func (f *Finder) isTracked(name string) bool {
	if f.Tree.AllTracked {
		return true
	}
	if f.Tracked == nil {
		return false
	}
	files := f.Tracked()
	_, isFile := slices.BinarySearch(files, name)
	below, _ := slices.BinarySearch(files, name+"/")
	isFolder := below < len(files) && strings.HasPrefix(files[below], name+"/")
	return isFile || isFolder
}
