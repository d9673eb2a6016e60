package grade

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/grade/inbox"
	"github.com/invariants/invariants/internal/notebook"
)

// workDir holds what was handed in, so that a later run need be given only what is new. It also
// holds each student's script, so that what has not changed is not run again. Each file is named by a digest.
const workDir = ".invariants-work"

// gather sorts some new files together with those of earlier runs.
func (c *class) gather(l *ledger, fresh []inbox.File, members inbox.Class) (piles []*inbox.Pile, placings []inbox.Placing) {
	run, isFresh, digests := slices.Max(append(slices.Collect(maps.Values(l.Met)), 0))+1, map[string]bool{}, map[string]bool{}
	for i, f := range fresh {
		fresh[i].Run, isFresh[f.Identity()], digests[f.Digest] = cmp.Or(l.Met[f.Identity()], run), true, true
	}
	files := slices.Clone(fresh)
	for _, f := range l.Files {
		if !isFresh[f.Identity()] {
			files = append(files, l.load(f))
		}
	}
	// An earlier file goes if it has been saved over, or if it was nobody's and has come again under another name.
	_, placings = inbox.Sort(files, c.Sheet, members, l.Owners)
	files = fresh
	for _, p := range placings {
		listed := slices.ContainsFunc(p.Owners, func(pile *inbox.Pile) bool { return pile.Listed })
		replaced := p.Owners != nil && slices.ContainsFunc(p.Owners[0].Files, func(f inbox.File) bool {
			return isFresh[f.Identity()] && f.Problem == "" && (f.Path == p.Path && f.Run > p.Run || f.Digest == p.Digest)
		})
		if !isFresh[p.Identity()] && !replaced && (listed || p.Problem == "" && (!digests[p.Digest] || p.From.Platform != "")) {
			files = append(files, p.File)
		}
	}
	return inbox.Sort(files, c.Sheet, members, l.Owners)
}

func (l *ledger) load(f inbox.File) inbox.File {
	if f.Problem != "" {
		return f
	}
	data, err := fs.ReadFile(os.DirFS(l.dir), path.Join(workDir, f.Digest))
	if err != nil {
		f.Problem = inbox.Unreadable + ": the copy that grade kept is gone, so give it again"
	} else if f.Notebook, err = notebook.Parse(data); err != nil {
		f.Picture = data
	}
	return f
}

// keep adds the files that were handed in to those that are to be written.
func (l *ledger) keep(placings []inbox.Placing, made map[string][]byte) {
	l.Files = nil
	for _, p := range placings {
		put(&l.Met, p.Identity(), p.Run)
		if l.Files = append(l.Files, p.File); p.Notebook != nil {
			name := path.Join(workDir, p.Digest)
			if made[name], _ = fs.ReadFile(os.DirFS(l.dir), name); made[name] == nil { // writing its pictures again would be slow
				made[name], _ = p.Notebook.Marshal() // it was read from JSON
			}
		} else if p.Picture != nil {
			made[path.Join(workDir, p.Digest)] = p.Picture
		}
	}
}

var program = sync.OnceValue(func() string {
	file, _ := os.Executable()
	data, _ := os.ReadFile(file) // if it cannot be read, the rest still tells most changes
	return folder.Digest(data)
})

// setting returns a digest of all that a mark depends on besides a student's files: this program, the teacher's folder and the limit.
func (c *class) setting(o Options) string {
	all, teacher := program()+o.Limit.String(), os.DirFS(filepath.Dir(c.Dir))
	_ = fs.WalkDir(teacher, ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, _ := fs.ReadFile(teacher, name); name != "assignment.json" { // a late joiner changes nobody's marks
			all += name + folder.Digest(data)
		}
		return nil
	})
	return folder.Digest(fmt.Append([]byte(all), c.Open, c.Earlier))
}

// mark makes a script for each pile, or takes the one that an earlier run made from the same.
func (c *class) mark(ctx context.Context, piles []*inbox.Pile, o Options, made map[string][]byte) error {
	m, setting := newMarkers(c.Assignment, o.Limit, o.Progress), c.setting(o)
	defer m.close()
	turns := make(chan bool, m.workers())
	c.Scripts = make([]*script, len(piles))
	var wg sync.WaitGroup
	var mu sync.Mutex
	done := 0
	for i := 0; i < len(piles) && ctx.Err() == nil && m.err() == nil; i++ {
		turns <- true
		wg.Go(func() {
			defer func() { <-turns }()
			pile, s := piles[i], newScript(piles[i].Student, len(c.Questions))
			key := fmt.Appendf(nil, "%s %q %v %q", setting, pile.ID, pile.Listed, pile.Team)
			for _, f := range pile.Files {
				key = fmt.Appendf(key, " %q %s %q %v", f.Path, f.Digest, f.Problem, f.Run)
			}
			name := path.Join(workDir, folder.Digest(key)+".json")
			stored, err := os.ReadFile(filepath.Join(o.Out, name))
			if err != nil || json.Unmarshal(stored, s) != nil {
				s = m.mark(ctx, pile)
				stored, _ = json.Marshal(s)
			}
			mu.Lock()
			defer mu.Unlock()
			if !s.failed() {
				made[name] = stored
			}
			c.Scripts[i] = s.describe(pile, len(c.Students) > 0)
			if done++; ctx.Err() == nil {
				fmt.Fprintf(o.Progress, "%d of %d: %s\n", done, len(piles), pile.ID)
			}
		})
	}
	wg.Wait()
	return cmp.Or(context.Cause(ctx), m.err())
}
