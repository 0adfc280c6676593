package git

import (
	"cmp"
	"errors"
	"strings"
	"sync/atomic"

	"github.com/skillvet/skillvet/internal/workspace/memo"
)

// History is the past of the files under check. Git is started for the first question that needs it, and no question
// is put twice. It is safe for concurrent use.
type History struct {
	*answers
	missed *atomic.Bool // set in a history that does not wait
}

type answers struct {
	repo *Repo
	side string

	count    atomic.Int64
	timeline memo.Map[struct{}, *Timeline]
	texts    memo.Map[string, string]
	subjects memo.Map[Step, string]
	renames  memo.Map[Step, map[string]Rename]
	authors  memo.Map[struct{}, map[string]int]
}

// History returns the past of a side: WorkTree, Staged or a commit.
func (r *Repo) History(side string) *History { return &History{answers: &answers{repo: r, side: side}} }

// WithoutWaiting returns a history that has only the answers which h has got so far.
func (h *History) WithoutWaiting() *History { return &History{h.answers, new(atomic.Bool)} }

// HasMissed reports whether a history that does not wait has lacked an answer since this was last asked.
func (h *History) HasMissed() bool { return h.missed.Swap(false) }

func answer[K comparable, V any](h *History, known *memo.Map[K, V], key K, askGit func() V) V {
	if h.missed == nil {
		return known.Get(key, func() V {
			defer h.count.Add(1)
			return askGit()
		})
	}
	value, ok := known.Peek(key)
	if !ok {
		h.missed.Store(true)
	}
	return value
}

// Timeline returns every change to every file. It is empty outside a repository.
func (h *History) Timeline() *Timeline {
	return cmp.Or(answer(h, &h.timeline, struct{}{}, func() *Timeline { return h.repo.readTimeline(h.side) }), &Timeline{})
}

// Answers returns how many questions git has answered.
func (h *History) Answers() int64 { return h.count.Load() }

// IsOutdated reports whether HEAD, or which files differ from it, has changed since the timeline was read.
func (h *History) IsOutdated() bool {
	t, isRead := h.timeline.Peek(struct{}{})
	return isRead && t.state != h.repo.stateOf(h.side)
}

// Lack returns why history was not all there when it was asked for, or nil.
func (h *History) Lack() error {
	switch t, wasAsked := h.timeline.Peek(struct{}{}); {
	case !wasAsked || t.IsWhole:
		return nil
	case t.steps == nil:
		return errors.New("there is no git history here")
	case len(t.steps) > MaxCommits:
		return nil // the limit is stated, and nobody can do anything about it
	default:
		return errors.New("the clone is shallow (git fetch --unshallow mends that)")
	}
}

// Text returns the content of an object that an Edit names, or "" if the repository lacks it.
func (h *History) Text(object string) string {
	if object == "" {
		return ""
	}
	return answer(h, &h.texts, object, func() string {
		_, text, _ := h.repo.blobs.read(object)
		return text
	})
}

// Subject returns the first line of the message of a step's commit.
func (h *History) Subject(s Step) string {
	return answer(h, &h.subjects, s, func() string {
		if c, err := h.repo.Commit(h.Timeline().SHA(s)); err == nil {
			return c.Subject
		}
		return ""
	})
}

// Renames returns those that git detects in a step which has removed a file, by the old path.
func (h *History) Renames(s Step) map[string]Rename {
	return answer(h, &h.renames, s, func() map[string]Rename {
		if s == Uncommitted {
			return parseRenames(h.repo.uncommittedDiff(h.side, renameDiff))
		}
		return h.repo.renamesIn(h.Timeline().SHA(s))
	})
}

// Authors counts the latest commits by the name of their author.
func (h *History) Authors() map[string]int {
	return answer(h, &h.authors, struct{}{}, func() map[string]int {
		const latest = "-500"
		out, _ := run(h.repo.Root, "rev-list", "--no-merges", "--format=by %an", latest, tipOf(h.side), "--")
		counts := map[string]int{}
		for line := range strings.Lines(out) {
			if name, isAuthor := strings.CutPrefix(strings.TrimSpace(line), "by "); isAuthor {
				counts[strings.ToLower(name)]++
			}
		}
		return counts
	})
}

// IsEmpty reports whether an object is the file with no content, which tells nothing of where it came from.
func IsEmpty(object string) bool { return emptyObjects[object] }
