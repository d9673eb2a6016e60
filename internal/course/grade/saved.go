package grade

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/roster"
)

// A pageEntry is a mark and a comment from a marking page. See internal/web/marking/entries.js.
type pageEntry struct {
	Student, Question, Mark, Comment, Answer, By string
	Time, Marked                                 int64
	Points                                       float64
}

// takePages takes in the files that the marking pages have saved. They stay, so an entry counts only if it is newer than the last that was taken.
func (l *ledger) takePages() error {
	names, _ := fs.Glob(os.DirFS(l.dir), "*.marks*.json")
	latest := map[[3]string]pageEntry{} // from each browser
	for _, name := range names {
		var saved struct {
			Version int
			Sheet   string
			Entries []pageEntry
		}
		data, err := fs.ReadFile(os.DirFS(l.dir), name)
		if err = cmp.Or(err, json.Unmarshal(data, &saved)); err != nil || saved.Version != 1 {
			return fmt.Errorf("%s in %s is damaged, or is from a newer invariants; save it again from the marking page", name, l.dir)
		} else if saved.Sheet != l.Sheet {
			l.warn("%s has marks for %q, and was not used", name, saved.Sheet)
			continue
		}
		for _, p := range saved.Entries {
			if key := [3]string{p.Student, p.Question, p.By}; p.Time > latest[key].Time {
				latest[key] = p
			}
		}
	}
	taken := map[[2]string]int64{} // before this run
	for _, p := range slices.SortedFunc(maps.Values(latest), func(a, b pageEntry) int { return cmp.Compare(a.Time, b.Time) }) {
		e, at := l.Students[p.Student], slices.IndexFunc(l.questions, func(q lesson.Question) bool { return q.Name == p.Question })
		if e == nil || at < 0 {
			l.warn("a marking page gave %.40q a mark for %.40q, but there is no such student or question", p.Student, p.Question)
			continue
		}
		name, key := heading(l.questions[at]), [2]string{p.Student, p.Question}
		old := e.Comments[name]
		if _, met := taken[key]; !met {
			taken[key] = old.Time
		}
		if p.Time <= taken[key] {
			continue
		} else if old.Time > taken[key] && !strings.Contains(p.Comment, old.Text) { // another marker's
			p.Comment = strings.TrimSpace(old.Text + "\n" + p.Comment)
		}
		if put(&e.Comments, name, comment{p.Comment, p.Time, p.Answer}); p.Marked > taken[key] {
			l.takeEntry(e, l.questions[at], p)
		}
	}
	return nil
}

func (l *ledger) takeEntry(e *entry, q lesson.Question, p pageEntry) {
	points, ok := roster.Number(strings.TrimSpace(p.Mark))
	switch g, outOf := e.Entered[heading(q)], cmp.Or(p.Points, q.Points); {
	case strings.TrimSpace(p.Mark) == "":
		if !g.fresh && g.Answer == p.Answer { // a mark for another version of the answer was never in the box
			delete(e.Entered, heading(q))
		}
	case !ok || points < 0 || points > outOf:
		l.warn("a marking page gave %s the mark %.20q for %s, which is not a number from 0 to %s, and was not used", p.Student, p.Mark, q.Name, roster.Format(outOf))
	case g.fresh && g.Mark != roster.Format(points):
		g.Rival = roster.Format(points)
		e.Entered[heading(q)] = g
	case !g.fresh:
		put(&e.Entered, heading(q), given{Mark: roster.Format(points), Answer: p.Answer, OutOf: outOf, Title: q.Title, fresh: true})
	}
}
