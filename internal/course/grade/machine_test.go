package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/invariants/invariants/internal/course/coursetest" //nolint:staticcheck
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/notebook"
)

// The limit is an hour, so none of these can be ended by waiting for it.
func TestAnAnswersOwnFaultsEndAtOnceAndCostItAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	t.Parallel()
	table := func(size string) func(paper) {
		return func(p paper) {
			p.insert(p.at("func triple"), notebook.Code, "var memo ["+size+"]int")
			p.answer("triple", "memo[n] = 3 * n\n\treturn memo[n]")
		}
	}
	cases := []struct {
		id, want       string // the marks for triple, empty and twice
		change         func(paper)
		feedback, note string
	}{
		{"table", "2 3 1", table("1 << 27"), "", ""},
		{"larger", "0 3 1", table("1 << 30"), "more than 2 GB", ""},
		{"stuck", "0 0 0", func(p paper) {
			p.answer("triple", "for i := 0; i < n; {\n\t\tfmt.Println(\"turn\", i)\n\t}\n\treturn 3 * n")
			p.answer("empty", "time.Sleep(2 * time.Hour)\n\t"+rightEmpty)
			p.answer("twice", "var n int\n\tfmt.Scan(&n)\n\treturn n")
		}, "loop on line 2, which has no way to end|turn 0|still running after 3600 seconds|twice() returns 0", "triple ran out of time; empty ran out of time"},
		{"renamed", "2 0 1", func(p paper) {
			c := p.cell("func triple")
			c.Source = strings.NewReplacer("func triple", "func myTriple", "(triple)", "(myTriple)").Replace(c.Source)
			p.answer("empty", "select {}")
			c = p.cell("func empty")
			c.Source = "func better(heaps []int) (move, bool) {\n\t" + rightEmpty + "\n}\n" + strings.Replace(c.Source, "(empty)", "(better)", 1)
		}, "", "triple was renamed myTriple, and was marked anyway; the check for empty was given better, which was not marked"},
	}
	var ids []string
	for _, c := range cases {
		ids = append(ids, c.id)
	}
	assigned, dir := assign(t, sheet, ids...), t.TempDir()
	for _, c := range cases {
		p := solved(assigned, c.id)
		c.change(p)
		Put(dir, "in/"+c.id+".ipynb", p.bytes())
	}
	o := options(assigned, dir+"/in", dir+"/out")
	o.Limit = time.Hour
	Must(Grade(t.Context(), o))
	for _, c := range cases {
		row, page := marks(o.Out + "/marks.csv")[c.id], string(Must(os.ReadFile(o.Out+"/feedback/"+c.id+".html")))
		if got := row["triple"] + " " + row["empty"] + " " + row["twice"]; got != c.want || row["note"] != c.note {
			t.Errorf("%s got %q and %q, want %q and %q", c.id, got, row["note"], c.want, c.note)
		}
		wantIn(t, c.id, page, strings.Split(c.feedback, "|")...)
	}
}

// pausing is a sheet whose check, when it marks, writes its process id to a file and waits until that is removed.
const pausing = `
@@ code teacher
func tests(answer func(int) int) {
	if file := %q; os.Getenv("INVARIANTS_SEED") != "" {
		for err := os.WriteFile(file, fmt.Appendln(nil, os.Getpid()), 0o600); err == nil; _, err = os.Stat(file) {
			time.Sleep(time.Millisecond)
		}
	}
	exercise.New("triple", func(n int) int { return 3 * n }).TryAll(exercise.Range(0, 3)).Check(answer)
}
@@ code exercise
func triple(n int) int {
	panic(exercise.TODO)
}

%%%%
tests(triple)
`

// ownSandbox returns the id of this process's sandbox.
func ownSandbox() (pid int) {
	for line := range strings.Lines(string(Must(exec.Command("ps", "-A", "-ww", "-o", "pid=,ppid=,args=").Output()))) {
		if fields := strings.Fields(line); fields[1] == strconv.Itoa(os.Getpid()) && strings.Contains(line, " --invariants-sandbox ") {
			return Must(strconv.Atoi(fields[0]))
		}
	}
	panic("there is no sandbox")
}

// It is not parallel, so that there is only one sandbox.
func TestAKilledProcessIsTriedAgainAndNeverCostsAMark(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	dir := t.TempDir()
	paused := dir + "/paused"
	assigned := assign(t, fmt.Sprintf(pausing, paused), "ada")
	p := issued(assigned, "ada")
	p.answer("triple", "return 3 * n")
	Put(dir, "in/ada.ipynb", p.bytes())
	for _, c := range []struct {
		victims    []string // on each try
		want, note string
	}{
		{[]string{"sandbox", "sandbox", "sandbox"}, "", "triple could not be marked: the sandbox was stopped: signal: killed"},
		{[]string{"check", "sandbox", "neither"}, "1", ""}, // the next run takes up what was left
	} {
		go func() {
			for _, victim := range c.victims {
				var text []byte
				for ; !strings.HasSuffix(string(text), "\n"); text, _ = os.ReadFile(paused) {
					if time.Sleep(time.Millisecond); t.Context().Err() != nil {
						return
					}
				}
				switch victim {
				case "sandbox":
					Must(0, syscall.Kill(ownSandbox(), syscall.SIGKILL))
				case "check": // it must not go on, and the next must find no file
					check := Must(strconv.Atoi(strings.TrimSpace(string(text))))
					Must(0, errors.Join(syscall.Kill(check, syscall.SIGSTOP), os.Remove(paused), syscall.Kill(check, syscall.SIGKILL)))
					continue
				}
				Must(0, os.Remove(paused))
			}
		}()
		Must(Grade(t.Context(), options(assigned, dir+"/in", dir+"/out")))
		if row := marks(dir + "/out/marks.csv")["ada"]; row["triple"] != c.want || row["note"] != c.note {
			t.Errorf("after killing %v, got %v", c.victims, row)
		}
	}
}

func TestOnlyAnErrorInTheSourceCostsAMark(t *testing.T) {
	t.Parallel()
	c, decls, _ := cell.Read("import \"fmt\"\nfunc f() { fmt.Print(x) }", 3)
	scope := report.Scope{Cell: cell.Split(""), Program: cell.Memory(decls).Whole()}
	for said, cause := range map[string]string{ // which is "" if it is the student
		c.File + ":2:1: missing return":                                                      "",
		"# cell\ntoo much data, last section SNOPTRBSS (4294967296, over 2e+09)":             "",
		c.File + ":1:8: could not import fmt (open /cache/a-d: no such file or directory)":   "could not import",
		"# cell\ngo/pkg/tool/compile: signal: killed":                                        "signal: killed",
		"fatal error: runtime: out of memory":                                                "out of memory",
		"# cell\ncompile: writing output: write $WORK/b001/_pkg_.a: no space left on device": "the temporary folder",
		"go: write /nowhere/cache/a: disk quota exceeded":                                    "the disk is full",
	} {
		var m mark
		count := 0
		task{mark: &m}.failToBuild(persist(t.Context(), 0, func(context.Context) error { count++; return report.Compile(said, scope) }))
		if (m.Auto == "0") != (cause == "") || !strings.Contains(m.Remark, cause) || count != cmp.Or(min(len(cause), tries), 1) {
			t.Errorf("%s: got %+v after %d tries", said, m, count)
		}
	}
}
