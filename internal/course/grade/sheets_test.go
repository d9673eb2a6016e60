package grade

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/invariants/invariants/internal/course/coursetest" //nolint:staticcheck
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// answered returns a student's notebook with the solutions from the teacher's pasted in.
func answered(assigned, id string) paper {
	p, teachers := issued(assigned, id), Must(notebook.Read(Must(filepath.Glob(assigned + "/teacher/notebooks/*.ipynb"))[0]))
	for _, c := range teachers.Cells {
		if strings.Contains(c.Source, "<summary>Solution") {
			solution := markup.GoBlocks(c.Source)[0]
			for i, c := range p.Cells {
				if head, _, _ := strings.Cut(c.Source, "{"); c.HasTag(lesson.ExerciseTag) && strings.Contains(solution, head) {
					p.Cells[i].Source = solution
				}
			}
		}
	}
	return p
}

// withoutFormulas keeps a test from needing Python.
func withoutFormulas(path string) string {
	return strings.ReplaceAll(string(Must(os.ReadFile(path))), "$", "")
}

func TestTheCoursesOwnSolutionsGetFullMarks(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	t.Parallel()
	for name, total := range map[string]string{"sheets/nim": "17", "sheets/beans": "12", "01-nim-xor": "6"} {
		assigned, dir := assign(t, withoutFormulas("../../../notebooks/"+name+".ipynb"), "ada", "bob"), t.TempDir()
		Put(dir, "in/ada.ipynb", answered(assigned, "ada").bytes())
		Put(dir, "in/bob.ipynb", withoutFormulas("../../../notebooks/"+name+".ipynb")) // the solutions are there, but in their folds
		o := options(assigned, dir+"/in", dir+"/out")
		o.Limit = time.Minute
		Must(Grade(t.Context(), o))
		if got := marks(dir + "/out/marks.csv"); got["ada"]["total"] != total || got["bob"]["total"] != "0" {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

// BenchmarkGrade marks a class on the sheet about Nim. Everyone answers everything, in a
// program of their own. In each ten, one has an endless loop, one a compile error and two a wrong answer.
func BenchmarkGrade(b *testing.B) {
	for _, size := range []int{30, 300} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var ids []string
			for i := range size {
				ids = append(ids, fmt.Sprint("s", i))
			}
			assigned, files := assign(b, string(Must(os.ReadFile("../../../notebooks/sheets/nim.ipynb"))), ids...), map[string]string{}
			for i, id := range ids {
				p := answered(assigned, id)
				if body := []string{"for {\n}", "return j", "return k", "return 1 << k", 9: ""}[i%10]; body != "" {
					p.cell("func traps").Source = "func traps(k int) int {\n" + body + "\n}"
				}
				for p.at("goes here") >= 0 {
					p.cell("goes here").Source = "As $a \\oplus b \\le a + b$, it holds for " + id + "."
				}
				files[fmt.Sprintf("Student %s_%d_assignsubmission_file/nim.ipynb", id, i)] = p.bytes()
			}
			o := options(assigned, Put(b.TempDir(), "in.zip", zipped(files)), b.TempDir())
			o.Limit = DefaultLimit
			peak := watchMemory(b)
			for b.Loop() {
				o.Out = b.TempDir()
				Must(Grade(b.Context(), o))
			}
			start := time.Now()
			Must(Grade(b.Context(), o))
			b.ReportMetric(time.Since(start).Seconds(), "s/regrade")
			if got := marks(o.Out + "/marks.csv"); got["s0"]["total"] != "13" || got["s9"]["total"] != "17" {
				b.Errorf("got %v and %v", got["s0"], got["s9"])
			}
			b.ReportMetric(float64(peak.Load())/1024, "peak-MB")
		})
	}
}

// watchMemory samples the resident kilobytes of this process and all its descendants together.
func watchMemory(b *testing.B) *atomic.Int64 {
	peak := &atomic.Int64{}
	go func() {
		for ctx := b.Context(); ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
			out, _ := exec.Command("ps", "-A", "-o", "pid=,ppid=,rss=").Output()
			ours := map[int]int64{os.Getpid(): 0}
			for range 4 { // generations
				for line := range strings.Lines(string(out)) {
					var pid, parent int
					var size int64
					_, _ = fmt.Sscan(line, &pid, &parent, &size)
					if _, child := ours[parent]; child || pid == os.Getpid() {
						ours[pid] = size
					}
				}
			}
			var total int64
			for _, size := range ours {
				total += size
			}
			peak.Store(max(peak.Load(), total))
		}
	}()
	return peak
}
