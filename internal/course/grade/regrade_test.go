package grade

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	. "github.com/invariants/invariants/internal/course/coursetest" //nolint:staticcheck
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/notebook"
)

// edit changes marks.csv, and grades again.
func (m *term) edit(old, with string) {
	m.Helper()
	text := written(m.rows(marksName))
	if !strings.Contains(text, old) {
		m.Fatalf("%q is not in %s", old, text)
	}
	Put(m.o.Out, marksName, strings.Replace(text, old, with, 1))
	m.grade(nil)
}

func TestOnlyWhatIsNewIsRunAndTheRestIsKept(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	t.Parallel()
	assigned, dir := assign(t, sheet, "ada", "bob"), t.TempDir()
	// run returns both totals, and whether anything was compiled.
	run := func(file, content string) string {
		var progress strings.Builder
		o := options(assigned, Put(dir, file, content), dir+"/out")
		o.Progress = &progress
		Must(Grade(t.Context(), o))
		Must(0, os.Remove(o.Submissions))
		got := marks(o.Out + "/" + marksName)
		return fmt.Sprintln(got["ada"]["total"], got["bob"]["total"], strings.Contains(progress.String(), "Compiling"))
	}
	ada, bob := solved(assigned, "ada").bytes(), solved(assigned, "bob").bytes()
	got := run("ada.ipynb", ada)
	older := Files(dir)["out/"+marksName]
	got += run("bob.ipynb", bob)
	Put(dir, "out/"+marksName, older) // as a spreadsheet that was left open saves it, or as it is if grade is killed between two renames
	if got += run("bob.ipynb", bob); got != "6 0 true\n6 6 true\n6 6 false\n" || marks(dir + "/out/" + marksName)["bob"]["problem1"] != "" {
		t.Errorf("got %s%s", got, Files(dir)["out/"+marksName])
	}
}

func TestANewerNotebookBesideTheDownloadIsMarked(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "Moodle", pupils[:2])
	m.o.Submissions = m.dir + "/in"
	Put(m.dir, "in/all.zip", zipped(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 1), m.path(pupils[1], 0): m.work(pupils[1], 2)}))
	Put(m.dir, "in/week3-007.ipynb", m.work(pupils[0], 4))
	m.grade(nil)
	m.markAll()
	m.wantUpload("40|20")
}

func TestASheetThatIsAssignedAgainKeepsMarksHonest(t *testing.T) {
	t.Parallel()
	const first = "@@ code\nvar k = exercise.Draw(\"k\", 10, 99)\n@@ markdown proof\n# Problem 1 (4 points)\n\nProve it for {{k}}.\n@@ markdown proof\n# Problem 2 (6 points)\n\nAnd this."
	m := newTerm(t, "Moodle", pupils[:3])
	reassign := func(text string) {
		Must(homework.Assign(t.Context(), Put(m.dir, "week3.ipynb", text), m.o.Assigned, nil))
	}
	reassign(first)
	typed := issued(m.o.Assigned, "12")
	typed.cell("Prove it").Source += "\n\nWorth 1."
	m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 4), m.path(pupils[1], 0): issued(m.o.Assigned, "b_v").bytes(), m.path(pupils[2], 0): typed.bytes()})
	m.markAll()
	m.wantUpload("40|0|10")
	reassign("@@ markdown\nA new cell.\n" + strings.NewReplacer("(4 points)", "(2 points)", "Prove it for", "Show it for", "And this", "And that").Replace(first))
	m.grade(nil)
	m.wantUpload("|0|")
	wantIn(t, "the note", m.note("007"), "problem1 is now out of 2, and was not when you gave it 4")
	for name, page := range Files(m.o.Out + "/feedback") {
		if strings.Contains(page, "Prove it") || strings.Contains(page, "And this") || strings.Contains(page, "Points, out of") {
			t.Errorf("%s has the old question as an answer", name)
		}
	}
	m.edit("007,Ada Okafor,0,,", "007,Ada Okafor,0,2,")
	m.wantUpload("25|0|")
}

func TestACopiedProofCellAnswersTheQuestionAboveIt(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "Moodle", pupils[:2])
	files := map[string]string{}
	for i, first := range []string{"First.", "*Your proof goes here.*"} {
		p := issued(m.o.Assigned, pupils[i].id)
		copied := *p.cell("goes here")
		copied.ID, copied.Source, p.cell("goes here").Source = "copy", "Second.", first
		p.Cells = append(p.Cells[:len(p.Cells)-1], copied, notebook.Cell{Type: notebook.Markdown, Source: "More."})
		files[m.path(pupils[i], 0)] = p.bytes()
	}
	m.grade(files)
	pages := Files(m.o.Out + "/proofs")
	if got := fmt.Sprint(strings.Count(pages["problem1.html"], "<p>Second."), strings.Count(pages["problem2.html"], "<p>Second."), strings.Count(pages["problem2.html"], "<p>More.")); got != "1 2 2" {
		t.Errorf("got %s", got)
	}
}

func TestATypedTotalOrNoteIsKept(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "Moodle", []pupil{pupils[0], {"half", "1/2", "", 11}, {"true", "TRUE", "", 12}})
	m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 4)})
	m.markAll()
	m.edit("Okafor,4,4,0,,", "Okafor,3,4,0,a day late,")
	m.grade(nil)
	m.wantUpload("30||")
	m.edit("Okafor,3,4,0,", "Okafor,3,4,2,")
	m.wantUpload("50||")
	got := marks(m.o.Out + "/" + marksName)
	if got["007"][ownNotes] != "a day late" || m.note("007") != "the total has your change of -1" || got["half"]["name"] != "'1/2" || got["true"]["name"] != "'TRUE" {
		t.Errorf("got %v", got)
	}
}

// The ledger has no rows, and the teacher has since entered Ben's mark.
func TestMarksFromBeforeRowsHadVersionsAreKept(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "Moodle", pupils[:3])
	digest := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:16] }
	entry := func(mark, answer, more string) string {
		return fmt.Sprintf(`{"marked": true, "written": {"problem1": %q, "problem2": "0"}, "answers": {"problem1": %q, "problem2": %q}%s}`, mark, digest(answer), digest(""), more)
	}
	entered := `, "other": {"comment": "Good"}, "entered": {"problem1": {"mark": "3", "answer": "` + digest("Worth 3.") + `"}}`
	Put(m.o.Out, ledgerName, fmt.Sprintf(`{"version": 1, "sheet": "week3", "students": {"007": %s, "b_v": %s, "12": %[1]s}}`, entry("3", "Worth 3.", entered), entry("", "As it was read.", "")))
	Put(m.o.Out, marksName, "id,name,total,problem1,problem2,note,comment\n007,Ada,3,3,0,,Good\nb_v,Ben,0,2,0,,\n12,W,3,3,0,,Good\n")
	for range 2 {
		m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 3), m.path(pupils[1], 0): m.work(pupils[1], 2)})
		m.wantUpload("30|20|30")
		if m.note("007") != "" || !strings.Contains(m.note("b_v"), "keeps your mark") || m.note("12") != "marks kept from an earlier run" || marks(m.o.Out + "/" + marksName)["12"]["comment"] != "Good" {
			t.Errorf("got %s", written(m.rows(marksName)))
		}
	}
	m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 4)})
	m.wantUpload("|20|30")
}

func TestATypedTotalIsNeverCountedTwice(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "Moodle", pupils[:2])
	m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 4)})
	m.edit("Varga,0,", "Varga,7,")
	m.wantUpload("|70")
	m.grade(map[string]string{m.path(pupils[1], 0): m.work(pupils[1], 4)})
	m.markAll()
	m.wantUpload("40|40")
	wantIn(t, "the note", m.note("b_v"), "your total of 7 no longer counts")
	Put(m.o.Out, marksName, strings.Replace(written(m.rows(marksName)), "Okafor,4,", "Okafor,95,", 1))
	if _, err := Grade(t.Context(), m.o); err == nil || !strings.Contains(err.Error(), `the total "95", which is not a number from 0 to 10`) {
		t.Errorf("got %v", err)
	}
}

func TestAQuestionThatWasNotAskedGetsNoZero(t *testing.T) {
	t.Parallel()
	for sheet, want := range map[string]string{
		proofsOnly + "\n@@ markdown proof\n# Problem 3": "4||",
		"@@ markdown proof\n# Problem 1: new (4 points)\n@@ markdown proof\n# Problem 2 (4 points)\n@@ markdown proof\n# Problem 3 (6 points)": "||",
		"@@ markdown proof\n# Problem 2 (6 points)": "4|0|",
	} {
		m := newTerm(t, "Moodle", pupils[:1])
		m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 4)})
		m.markAll()
		Must(homework.Assign(t.Context(), Put(m.dir, "week3.ipynb", sheet), m.o.Assigned, nil))
		m.grade(nil)
		if row := marks(m.o.Out + "/" + marksName)["007"]; row["problem1"]+"|"+row["problem2"]+"|"+row["problem3"] != want {
			t.Errorf("%q: got %v", sheet, row)
		}
	}
}

func TestMarksFromPagesNeverWinInSilence(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "Moodle", pupils[:1])
	m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 4)})
	save := func(by, mark string, marked, time, points int) {
		Put(m.o.Out, fmt.Sprint(by, time, ".marks.json"), fmt.Sprintf(`{"version": 1, "sheet": "week3", "entries": [{"student": "007", "question": "problem1",
			"mark": %q, "comment": "From %s.", "by": %[2]q, "marked": %d, "time": %d, "points": %d}]}`, mark, by, marked, time, points))
	}
	want := func(upload, note string) {
		t.Helper()
		m.grade(nil)
		m.wantUpload(upload)
		wantIn(t, "the note", m.note("007"), note)
	}
	save("a", "3", 1, 1, 4)
	save("a", "4", 2, 2, 4)
	want("40", "")
	m.edit("Okafor,4,4,", "Okafor,4,2,")
	save("a", "4", 2, 3, 4) // only the comment is new
	want("20", "")
	save("a", "4", 4, 4, 4)
	save("b", "1", 5, 5, 4)
	want("", "was given 4 in one place and 1 in another")
	save("a", "2", 6, 6, 2)
	want("", "is now out of 4")
}

func TestJointWorkIsMarkedOnce(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "teams", pupils[:3])
	m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 4), m.path(pupils[2], 0): m.work(pupils[0], 4)})
	m.edit("Okafor,0,,", "Okafor,0,3,")
	m.wantUpload("30|30|")
}

func TestALaterAttemptOrATypedAnswerIsNotPassedOver(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "Brightspace", pupils[:1])
	m.grade(map[string]string{
		"10-88 - Ada Okafor - Oct 9, 2026 1130 PM/hw.ipynb":  m.work(pupils[0], 1),
		"10-88 - Ada Okafor - Oct 10, 2026 1100 AM/hw.ipynb": m.work(pupils[0], 2),
		"10-88 - Ada Okafor - Oct 10, 2026 130 PM/hw.ipynb":  m.work(pupils[0], 3),
	})
	m.markAll()
	m.wantUpload("30")

	m = newTerm(t, "Blackboard", pupils[:2])
	both := issued(m.o.Assigned, "007")
	for range 2 {
		both.cell("goes here").Source = "An early answer."
	}
	m.grade(map[string]string{
		m.path(pupils[0], 0): both.bytes(), m.path(pupils[0], 1): m.work(pupils[0], 3), m.path(pupils[1], 0): m.work(pupils[1], 2),
		"HW_3_b_v_attempt_2026-10-09-12-00-00.txt": "Name: Ben Varga (b_v)\r\n\r\nSubmission Field:\r\nMy second proof.\r\n",
	})
	wantIn(t, "Ada's page", Files(m.o.Out)["feedback/007.html"], "An early answer.", "Worth 3.")
	if row := marks(m.o.Out + "/" + marksName)["b_v"]; row["problem2"] != "" || !strings.Contains(row["note"], "typed into Blackboard") {
		t.Errorf("got %v", row)
	}
}
