package project

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/skillvet/skillvet/internal/discover"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/source"
	"github.com/skillvet/skillvet/internal/words"
)

// mentions indexes the words that may be the name of a skill or an agent.
type mentions struct {
	files []host.File
	users map[uint64][2]int32 // by the hash of a word: the first two files that use it, counted from 1
}

var seed = maphash.MakeSeed()

// Mention returns a place where a file other than f uses name as a name.
func (p *Project) Mention(f *host.File, name string) (path string, at source.Span, ok bool) {
	index := p.mentions.get(".", p.indexMentions)
	for _, n := range index.users[maphash.String(seed, name)] {
		if n > 0 && index.files[n-1].Path != f.Path {
			user := &index.files[n-1]
			text, _, _ := p.Read(user)
			eachName(text, func(s source.Span) {
				if !ok && s.Of(text) == name {
					at, ok = s, true
				}
			})
			return user.Path, at, true
		}
	}
	return "", source.Span{}, false
}

func (p *Project) indexMentions() *mentions {
	m := &mentions{users: map[uint64][2]int32{}}
	m.files = slices.DeleteFunc(p.Walk(discover.NoBundles, ".").Files, func(f host.File) bool {
		return f.Kind.Is(host.Reference | host.Script | host.Tools)
	})
	// Batches bound the memory that the hashes take.
	const batch = 2048
	for first := 0; first < len(m.files); first += batch {
		for i, hashes := range iter.Map(m.files[first:min(first+batch, len(m.files))], p.namesIn) {
			n := int32(first + i + 1)
			for _, hash := range hashes {
				if users := m.users[hash]; users[0] == 0 {
					m.users[hash] = [2]int32{n}
				} else if users[0] != n && users[1] == 0 {
					m.users[hash] = [2]int32{users[0], n}
				}
			}
		}
	}
	return m
}

func (p *Project) namesIn(f *host.File) []uint64 {
	text, ok, _ := p.Read(f)
	var hashes []uint64
	if ok {
		eachName(text, func(s source.Span) { hashes = append(hashes, maphash.String(seed, s.Of(text))) })
	}
	return hashes
}

var nameByte = func() (table [256]bool) {
	for c := range table {
		table[c] = words.IsByte(byte(c)) || c == '-'
	}
	return table
}()

// eachName calls found for each word that is joined by hyphens or marked as a name, and for each
// short text in quotes, backticks or bold, which may be a display name.
func eachName(text string, found func(source.Span)) {
	front := frontmatterEnd(text)
	for i := 0; i < len(text); i++ {
		if !nameByte[text[i]] {
			continue
		}
		start, joined := i, false
		for ; i < len(text) && nameByte[text[i]]; i++ {
			joined = joined || text[i] == '-' || text[i] == '_'
		}
		before := byte(' ')
		if start > 0 {
			before = text[start-1]
		}
		marked := before != ' ' && strings.IndexByte("/@$`\"'*([:=", before) >= 0
		listed := start < front && words.HasSuffix(text[:start], ": ", "- ", ", ")
		if joined || marked || listed || i+6 <= len(text) && (text[i:i+6] == " agent" || text[i:i+6] == " skill" || text[i:i+6] == " subag") {
			found(source.Span{Start: start, End: i})
		}
		if (marked || listed) && text[start] <= 'Z' && strings.HasPrefix(text[i:], " ") {
			const longest = 64
			if n := strings.IndexAny(text[i:min(len(text), i+longest)], "`\"'*],\r\n"); n > 0 {
				found(source.Span{Start: start, End: i + n})
			}
		}
	}
}

// frontmatterEnd is a cheap bound: a word too many costs only an approval.
func frontmatterEnd(text string) int {
	if !strings.HasPrefix(text[source.Start(text):], "---") {
		return 0
	}
	if end := strings.Index(text, "\n---"); end >= 0 {
		return end
	}
	return len(text)
}
