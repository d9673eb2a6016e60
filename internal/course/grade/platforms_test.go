package grade

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/invariants/invariants/internal/course/coursetest" //nolint:staticcheck
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/table"
)

// A pupil has a roster's id and a platform's number. Pupils are paired into teams, whose numbers are those of other pupils.
type pupil struct {
	id, first, last string
	number          int
}

func (p pupil) name() string { return p.first + " " + p.last }
func (p pupil) team() int    { return 11 + (p.number-10)/2 }

var pupils = []pupil{
	{"007", "Ada", "Okafor", 10}, {"b_v", "Ben", "Varga", 11}, {"12", ".", "Wulandari", 12},
	{"zn", "Zoë", "Ng", 13}, {"al1", "Al", "Li", 14}, {"al2", "Al", "Li", 15},
}

// A platform says how a download names a pupil's nth upload, and how the gradebook lists them.
type platform struct {
	path   func(p pupil, n int) string
	header string
	row    func(p pupil) string
	column string
}

var platforms = map[string]platform{
	"Moodle": {
		func(p pupil, _ int) string {
			return fmt.Sprintf("%s_%d_assignsubmission_file/hw.ipynb", p.name(), p.number)
		},
		"Identifier,Full name,ID number,Status,Grade,Maximum grade,Feedback comments",
		func(p pupil) string {
			return fmt.Sprintf("Participant %d,%s,%s,Submitted,,100,", p.number, p.name(), p.id)
		}, "Grade",
	},
	"teams": {
		func(p pupil, _ int) string {
			return fmt.Sprintf("Team %d_%[1]d_assignsubmission_file/hw.ipynb", p.team())
		},
		"Identifier,Full name,ID number,Group,Grade,Maximum grade",
		func(p pupil) string {
			return fmt.Sprintf("Participant %d,%s,%s,Team %d,,100", p.number, p.name(), p.id, p.team())
		}, "Grade",
	},
	"anonymous": {
		func(p pupil, _ int) string {
			return fmt.Sprintf("Participant_%d_assignsubmission_file/hw.ipynb", p.number)
		},
		"Identifier,Status,Grade,Maximum grade",
		func(p pupil) string { return fmt.Sprintf("Participant %d,Submitted,,100", p.number) }, "Grade",
	},
	"Canvas": {
		func(p pupil, n int) string {
			return fmt.Sprintf("%s_%d_%d_hw.ipynb", table.Fold(p.last+p.first), p.number, 100*p.number+n)
		},
		"Student,ID,SIS User ID,Section,Week 2 (8),week3 (9)\nPoints Possible,,,,5,100",
		func(p pupil) string { return fmt.Sprintf(`"%s, %s",%d,%s,A,4,`, p.last, p.first, p.number, p.id) }, "week3 (9)",
	},
	"Blackboard": {
		func(p pupil, n int) string {
			return fmt.Sprintf("HW_3_%s_attempt_2026-10-09-12-00-%02d_hw.ipynb", p.id, n)
		},
		"Username,First Name,Last Name,week3 [Total Pts: 100 Score] |51",
		func(p pupil) string { return fmt.Sprintf("%s,%s,%s,", p.id, p.first, p.last) }, "week3 [Total Pts: 100 Score] |51",
	},
	"Brightspace": {
		func(p pupil, n int) string {
			return fmt.Sprintf("%d-8800 - %s - Oct 9, 2026 11%02d AM/hw.ipynb", p.number, p.name(), n)
		},
		"OrgDefinedId,Last Name,First Name,week3 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator",
		func(p pupil) string { return fmt.Sprintf("#%s,%s,%s,,#", p.id, p.last, p.first) }, "week3 Points Grade <Numeric MaxPoints:100>",
	},
}

// A term is one piece of homework on one platform.
type term struct {
	*testing.T
	platform
	class []pupil
	dir   string
	o     Options
}

func newTerm(t *testing.T, on string, class []pupil) *term {
	m := &term{T: t, platform: platforms[on], class: class, dir: t.TempDir()}
	book, list := m.header, roster.Class{}
	for _, p := range class {
		book, list = book+"\n"+m.row(p), append(list, roster.Student{ID: p.id, Name: p.name(), Keys: []string{p.id}})
	}
	Must(homework.Assign(t.Context(), Put(m.dir, "week3.ipynb", proofsOnly), m.dir+"/assigned", list))
	m.o = options(m.dir+"/assigned", m.dir+"/in.zip", m.dir+"/out")
	m.o.Gradebook = Put(m.dir, "book.csv", book)
	return m
}

// work returns the notebook that was issued to someone, with a first proof that says what it has earned.
func (m *term) work(issuedTo pupil, worth float64) string {
	return proved(m.o.Assigned, issuedTo.id, fmt.Sprintf("Worth %v.", worth))
}

func (m *term) grade(files map[string]string) {
	if files != nil {
		Put(m.dir, "in.zip", zipped(files))
	}
	Must(Grade(m.Context(), m.o))
}

func (m *term) rows(name string) [][]string {
	return Must(csv.NewReader(bytes.NewReader(bytes.TrimPrefix(Must(os.ReadFile(m.o.Out+"/"+name)), []byte("\uFEFF")))).ReadAll())
}

func written(rows [][]string) string {
	var b strings.Builder
	Must(0, csv.NewWriter(&b).WriteAll(rows))
	return b.String()
}

var worth = regexp.MustCompile(`Worth ([\d.]+)\.`)

// marked returns marks.csv as a teacher would fill it in now, from the pages.
func (m *term) marked() string {
	rows := m.rows(marksName)
	for _, row := range rows[1:] {
		if found := worth.FindSubmatch(Must(os.ReadFile(m.o.Out + "/feedback/" + row[0] + ".html"))); found != nil && row[3] == "" {
			row[3] = string(found[1])
		}
	}
	return written(rows)
}

func (m *term) markAll() { Put(m.o.Out, marksName, m.marked()); m.grade(nil) }

// uploaded returns each pupil's mark in the upload.
func (m *term) uploaded() (all []string) {
	rows := m.rows(GradebookName)
	for _, row := range rows[len(rows)-len(m.class):] {
		all = append(all, row[slices.Index(rows[0], m.column)])
	}
	return all
}

func (m *term) wantUpload(want string) {
	m.Helper()
	if got := strings.Join(m.uploaded(), "|"); got != want {
		m.Errorf("the upload has %s, want %s\n%s%s", got, want, written(m.rows(marksName)), written(m.rows(ownersName)))
	}
}

func (m *term) note(id string) string { return marks(m.o.Out + "/" + marksName)[id]["note"] }

func TestNoUploadHoldsAMarkThatItsOwnWorkDidNotEarn(t *testing.T) {
	t.Parallel()
	names, seeds := slices.Sorted(maps.Keys(platforms)), 36
	if testing.Short() {
		seeds = 6
	}
	for seed := range seeds {
		on := names[seed%len(names)]
		t.Run(fmt.Sprint(on, seed), func(t *testing.T) {
			t.Parallel()
			random, class := rand.New(rand.NewPCG(uint64(seed), 1)), slices.Clone(pupils)
			random.Shuffle(len(class), func(i, j int) { class[i], class[j] = class[j], class[i] })
			m := newTerm(t, on, class[:3+random.IntN(4)])
			senders := append(slices.Clone(m.class), pupil{"test", "Test", "Student", 99})
			earned, count := map[string]string{}, 0 // by the path of a first upload, which a team shares
			var downloads []map[string]string
			var saved []string
			check := func(complete bool) {
				for i, got := range m.uploaded() {
					p := m.class[i]
					// Brightspace gives only a name, which does not tell namesakes apart.
					if want := earned[m.path(p, 0)]; got != want && (got != "" || complete && (on != "Brightspace" || p.last != "Li")) {
						t.Fatalf("%s has %q, and earned %q\n%s%s", p.id, got, want, written(m.rows(marksName)), written(m.rows(ownersName)))
					}
				}
			}
			for step := range 6 {
				switch action := random.IntN(4); {
				case step == 0 || action == 0: // some hand in, or hand in again
					files := map[string]string{}
					for _, i := range random.Perm(len(senders))[:1+random.IntN(len(senders))] {
						p, lender := senders[i], m.class[random.IntN(len(m.class))]
						if p.id != "test" && (random.IntN(4) > 0 || on == "Brightspace" && p.last == "Li") {
							lender = p
						}
						count++
						files[m.path(p, step)], earned[m.path(p, 0)] = m.work(lender, float64(count)/10), fmt.Sprint(count)
					}
					downloads = append(downloads, files)
					m.grade(files)
				case action == 1:
					m.grade(downloads[random.IntN(len(downloads))])
				default: // a spreadsheet that has been open for some time is saved
					Put(m.o.Out, marksName, saved[random.IntN(len(saved))])
					m.grade(nil)
				}
				saved = append(saved, m.marked())
				check(false)
			}
			m.markAll()
			check(true)
		})
	}
}

func TestThePlatformsIdentityBeatsTheStamp(t *testing.T) {
	t.Parallel()
	for _, on := range []string{"Moodle", "Canvas", "Blackboard", "Brightspace"} {
		m := newTerm(t, on, pupils[:4])
		files := map[string]string{
			m.path(pupils[0], 0): m.work(pupils[0], 1), m.path(pupils[1], 0): m.work(pupils[0], 2), m.path(pupils[2], 0): m.work(pupils[2], 3),
			m.path(pupil{"test", "Test", "Student", 99}, 0): m.work(pupils[3], 4),
		}
		if on == "Blackboard" {
			files["HW_3_12_attempt_2026-10-09-12-00-00.txt"] = "Name: . Wulandari (12)\nAssignment: HW_3\n"
		}
		m.grade(files)
		m.wantUpload("|||")
		m.markAll()
		m.wantUpload("10|20|30|")
		if m.note("b_v") != "the notebook was issued to 007" || m.note("12") != "" || !strings.HasPrefix(m.note("zn"), "no submission; their notebook was handed in by someone else") {
			t.Errorf("%s: got %s", on, written(m.rows(marksName)))
		}
	}
}

func TestTheTeacherCanCorrectAnOwner(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "Moodle", pupils[:2])
	m.grade(map[string]string{"from Ben Varga.ipynb": m.work(pupils[0], 3), "007.ipynb": m.work(pupils[0], 1)})
	m.markAll()
	m.wantUpload("10|")
	wantIn(t, "the note", m.note("b_v"), "may be theirs, so say whose it is in owners.csv")
	owners := written(m.rows(ownersName))
	Put(m.o.Out, ownersName, strings.Replace(owners, "nobody", "Bob", 1))
	if _, err := Grade(t.Context(), m.o); err == nil || !strings.Contains(err.Error(), `line 3 gives a file to "Bob", which is no id or name`) {
		t.Errorf("got %v", err)
	}
	Put(m.o.Out, ownersName, strings.Replace(owners, "Ada Okafor", "Ben Varga", 1))
	if _, err := Grade(t.Context(), m.o); err == nil || !strings.Contains(err.Error(), `line 2 has the name "Ben Varga" but the owner 007`) {
		t.Errorf("got %v", err)
	}
	Put(m.o.Out, ownersName, strings.Replace(owners, "nobody", "ben varga", 1))
	m.grade(nil)
	m.markAll()
	m.wantUpload("10|30")
}

func TestFeedbackAndNotebooksGoBackInBulk(t *testing.T) {
	t.Parallel()
	for on, want := range map[string]string{"Moodle": "Ada Okafor_10_assignsubmission_file_feedback.html", "Canvas": "feedback_10_1000_marked.ipynb"} {
		m := newTerm(t, on, pupils[:2])
		m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 3), m.path(pupils[1], 0): proved(m.o.Assigned, "b_v", "Unread.")})
		m.markAll()
		files := unzipped(m.o.Out + "/feedback-" + strings.ToLower(on) + ".zip")
		if wantIn(t, on, files[want], "Worth 3.", "3 of 10"); len(files) != 1 {
			t.Errorf("%s: got %v", on, slices.Collect(maps.Keys(files)))
		}
		if upload := written(m.rows(GradebookName)); strings.Contains(upload, "Week 2") || strings.Contains(upload, "problem1: 3 of 4") != (on == "Moodle") {
			t.Errorf("%s: got %s", on, upload)
		} else if on == "Moodle" {
			Must(homework.Assign(t.Context(), m.dir+"/week3.ipynb", m.dir+"/out2", Must(roster.Read(m.o.Gradebook, "")).Students))
			wantIn(t, "Ben's notebook", unzipped(m.dir + "/out2/" + homework.MoodleZip)["Ben Varga_11_assignsubmission_file_week3-b_v.ipynb"], "Homework for Ben Varga")
		}
	}
}

func TestAnExcusedStudentAndAnotherWeeksColumnAreLeftAlone(t *testing.T) {
	t.Parallel()
	m := newTerm(t, "Canvas", pupils[:2])
	book := Files(m.dir)["book.csv"]
	Put(m.dir, "book.csv", book+"EX")
	m.grade(map[string]string{m.path(pupils[0], 0): m.work(pupils[0], 3), m.path(pupils[1], 0): m.work(pupils[1], 4)})
	m.markAll()
	m.wantUpload("30|EX")
	Put(m.dir, "book.csv", strings.Replace(book, "week3 (9)", "Current Score", 1))
	if _, err := Grade(t.Context(), m.o); err == nil || !strings.Contains(err.Error(), `choose one with --column; it has "Week 2 (8)"`) {
		t.Errorf("got %v", err)
	}
}
