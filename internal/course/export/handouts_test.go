package export

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/course/coursetest"
	"github.com/invariants/invariants/internal/notebook"
)

func text(cells string) string { return string(must(coursetest.Notebook(cells).Marshal())) }

func wantNoSecret(t *testing.T, e *Export) {
	t.Helper()
	for name, data := range e.files {
		if strings.Contains(string(data), "SECRET") {
			t.Errorf("%s has a secret: %s", name, data)
		}
	}
}

func wantWarnings(t *testing.T, e *Export, want ...string) {
	t.Helper()
	if !slices.EqualFunc(e.Warnings, want, strings.Contains) {
		t.Errorf("got the warnings %q, want %q", e.Warnings, want)
	}
}

func TestWhatIsPlainlyTheTeachersGoesHoweverItIsSpelled(t *testing.T) {
	cells := []notebook.Cell{prose("Ask."), {Type: notebook.Markdown, Source: "SECRET", Metadata: map[string]any{"slideshow": map[string]any{"slide_type": "notes"}}}}
	for _, tag := range []string{"Solution", "SOLUTIONS", "answer-key", "modelAnswer", "teacher_only", "Instructor", "notes", "marking scheme", "Lösung", "ta-only", "remove-cell"} {
		cells = append(cells, prose("SECRET", tag))
	}
	for _, title := range []string{"Model proof", "<b>Worked solution</b> 2", "Click for the answer", "For tutors", "Mark scheme"} {
		cells = append(cells, prose("Ask.\n\n<details><summary>"+title+"</summary>\n\nSECRET [here](answers.pdf) or [here](more.md)\n\n</details>"))
	}
	cells = append(cells, prose("\\begin{solution}\nSECRET\n\\end{solution}"), prose("::: {.solution}\nSECRET\n:::"),
		notebook.Cell{Type: notebook.Markdown, Source: "SECRET", Metadata: map[string]any{"nbgrader": map[string]any{"solution": true}}},
		notebook.Cell{Type: notebook.Markdown, Source: "SECRET", Metadata: map[string]any{"solution2": "hidden"}})
	cells = append(cells, prose("Ask. <!-- Answer: SECRET -->"), notebook.Cell{
		Type: notebook.Code, Source: "func f() int {\n// BEGIN SOLUTION\nreturn SECRET\n// END SOLUTION\n}",
	}, notebook.Cell{
		Type: notebook.Code, Source: "%%\nfmt.Print(f())",
		Outputs: []notebook.Output{{Type: notebook.Stream, Name: "stdout", Text: "SECRET"}},
	})
	e := must(Handouts(t.Context(), courseOf(map[string]string{
		"notebooks/1.ipynb": book(cells...), "notebooks/answers.pdf": "SECRET", "notebooks/more.md": "SECRET ![](b.png)", "notebooks/b.png": "SECRET",
		"notebooks/solutions/week1.txt": "SECRET", "notebooks/marks.csv": "SECRET", "notebooks/sheets/exam.ipynb": book(prose("SECRET")),
	})))
	wantNoSecret(t, e)
	wantIn(t, e, "notebooks/1.ipynb", "Ask.", "panic(exercise.TODO)")
	e.Warnings = slices.DeleteFunc(e.Warnings, func(w string) bool { return strings.Contains(w, "left out because of") })
	wantWarnings(t, e, "answers.pdf: it is left out", "marks.csv: it is left out", "week1.txt: it is left out")
}

func TestWhatIsDoubtfulIsNamed(t *testing.T) {
	const check = "\n%%\nexercise.Balancer(balancer)"
	for cell, want := range map[string]string{
		"code exercise\nfunc balancer(a, b int) int { return a ^ b }" + check:                           "balancer may hold an answer",
		"code\nfunc balancer(a, b int) int {\n\t// return a ^ b\n\tpanic(exercise.TODO)\n}" + check:     "balancer may hold an answer",
		"code exercise\nfunc f() int { return 7 }":                                                      "may hold an answer",
		"code\n// Solution:\nvar x = 7":                                                                 `a comment that begins "Solution"`,
		"markdown\n<details><summary>Spoiler</summary>7</details>":                                      `students get the fold "Spoiler"`,
		"markdown\nAsk.\n\n**Answer.** 7":                                                               `a part called "Answer."`,
		"markdown\nAsk. <!-- it is 7 -->":                                                               "can read the comment",
		"markdown\n<span style='display: none'>7</span>":                                                "hidden text",
		"markdown\n1. Why? **Answer:** 7":                                                               `called "Answer"`,
		"markdown\nAns: 7":                                                                              `called "Ans"`,
		"markdown\n| Q | Answer |\n|---|---|\n| 1 | 7 |":                                                `called "Answer"`,
		"markdown\n**Lecturer only — do not distribute.** 7":                                            "a part called",
		"markdown\n> **Note to self:** 7":                                                               "a part called",
		"markdown\n[//]: # (7)":                                                                         "can read the comment",
		"markdown\n<details><summary>Hint 2 (full solution)</summary>7</details>":                       "as it is a hint",
		"markdown\nA <details><summary>How to read your answer</summary>So.</details>":                  "left out because of a word",
		"markdown\nAsk.\n\n<details><summary>Solution</summary>7\n\n## Next":                            "is never closed",
		"markdown\n## Problem 2 (4 points)\nProve it.":                                                  "nothing under it will be marked",
		"markdown techer\nOut of 3.":                                                                    "did you mean teacher?",
		"markdown hide-cell\nAsk.":                                                                      `tagged "hide-cell"`,
		"markdown your-proof\nSuppose that the heaps XOR to 0. Then any move changes exactly one heap.": "has text in it",
		"markdown\n<details><summary>Hint 2</summary>Find the answer.</details>":                        "",
	} {
		e := must(Handouts(t.Context(), courseOf(map[string]string{"notebooks/1.ipynb": text("@@ " + cell)})))
		if got := strings.Join(e.Warnings, "\n"); (got == "") != (want == "") || !strings.Contains(got, want) || want != "" && !strings.HasPrefix(got, "notebooks/1.ipynb, cell 1: ") {
			t.Errorf("%q: got %q, want %q", cell, got, want)
		}
	}
}

func TestWhatIsWithheldOnAKeywordIsNamedAndATagKeepsIt(t *testing.T) {
	const declared = "\n\n<details><summary>Solution 2</summary>SECRET</details>\n\n<details><summary>Teacher’s note: timing</summary>SECRET</details>"
	cells := map[string]string{"note": " note\nKEPT", "Answers": " Answers\nKEPT", "marking is": "\nAsk. <!-- marking is KEPT -->"}
	for _, title := range []string{"Why is the answer always even?", "How many solutions does the equation have?", "Aside: marking the squares in two colours", "Solution sets"} {
		cells[title] = "\n<details><summary>" + title + "</summary>KEPT</details>"
	}
	for name, cell := range cells {
		for tag, warnings := range map[string][]string{"": {`"` + name}, " for-students": nil} {
			e := must(Handouts(t.Context(), courseOf(map[string]string{"notebooks/1.ipynb": text("@@ markdown" + tag + cell + declared)})))
			wantNoSecret(t, e)
			wantWarnings(t, e, warnings...)
			if kept := strings.Contains(string(e.files["notebooks/1.ipynb"]), "KEPT"); kept != (tag != "") {
				t.Errorf("%q with %q: kept is %t", name, tag, kept)
			}
		}
	}
	e := must(Handouts(t.Context(), courseOf(map[string]string{"notebooks/1.ipynb": text("@@ markdown for-students teacher\nSECRET")})))
	wantNoSecret(t, e)
	wantWarnings(t, e, "in spite of its tag")
}

func TestHomeworkIsRefused(t *testing.T) {
	source := courseOf(map[string]string{
		"notebooks/1.ipynb": book(), "notebooks/sheets/nim.ipynb": book(), "notebooks/quiz.ipynb": text("@@ code\nvar n = exercise.Draw(\"n\", 1, 9)"),
		"notebooks/nim-ada.ipynb": `{"nbformat": 4, "cells": [], "metadata": {"invariants_homework": {"version": 1, "sheet": "nim", "student": "ada"}}}`,
	})
	for lessons, want := range map[string]string{"1,nim": "names homework", "1,quiz": "quiz.ipynb is homework", "": "nim-ada.ipynb is a student's copy", "1": "<nil>"} {
		source.Lessons = lessons
		if e, err := Handouts(t.Context(), source); !strings.Contains(fmt.Sprint(err), want) || err == nil && len(e.files) != 1 {
			t.Errorf("%q: got %v, want %q", lessons, err, want)
		}
	}
}

func TestTheCoursesOwnHandoutsRaiseNoDoubt(t *testing.T) {
	wantWarnings(t, must(Handouts(t.Context(), Source{Files: os.DirFS("../../..")})))
}

func TestTheTeacherChoosesWhatGoesOut(t *testing.T) {
	solved := book(prose("[on](03-c.ipynb)\n\n<details><summary>Solution</summary>SOLVED</details>"), prose("SECRET", "teacher"))
	source := courseOf(map[string]string{
		"notebooks/01-a.ipynb": solved, "notebooks/02-b.ipynb": solved, "notebooks/03-c.ipynb": book(prose("![](c.png)")), "notebooks/c.png": "",
		"notebooks/extra.ipynb": book(), "notebooks/Untitled.ipynb": book(), "notebooks/01-a-Copy1.ipynb": book(),
		"notebooks/quiz.ipynb": text("@@ code\nvar n = exercise.Draw(\"n\", 1, 9)"),
	})
	lessons := func(e *Export) (all []string) {
		for name, data := range e.files {
			all = append(all, strings.TrimSuffix(strings.TrimPrefix(name, "notebooks/"), ".ipynb")+strings.Repeat("+", strings.Count(string(data), "SOLVED")))
		}
		return slices.Sorted(slices.Values(all))
	}
	for _, c := range []struct {
		lessons, solutions, want string
		warnings                 []string
	}{
		{"", "", "01-a 02-b 03-c c.png extra", []string{"Copy1.ipynb: it is left out", "Untitled.ipynb: it is left out", "quiz.ipynb: it is left out"}},
		{"1-2, extra", "1", "01-a+ 02-b extra", []string{"Copy1.ipynb: it is left out"}},
		{"2,Untitled.ipynb", "all", "02-b+ Untitled", nil},
	} {
		source.Lessons, source.Solutions = c.lessons, c.solutions
		e := must(Handouts(t.Context(), source))
		if got := strings.Join(lessons(e), " "); got != c.want || strings.Contains(string(e.files["notebooks/02-b.ipynb"]), "[on]") != (c.lessons == "") {
			t.Errorf("%q: got %s, want %s", c.lessons, got, c.want)
		}
		wantNoSecret(t, e)
		wantWarnings(t, e, c.warnings...)
	}
	source.Lessons = "2"
	if site := must(Site(t.Context(), source, io.Discard)); site.files["02-b.html"] == nil || site.files["03-c.html"] != nil {
		t.Error("the site does not follow --lessons")
	}
	source.Lessons = "7"
	if _, err := Handouts(t.Context(), source); err == nil || !strings.Contains(err.Error(), `no lesson "7"`) {
		t.Errorf("got %v", err)
	}
}

func TestAnotherCoursesExportIsReplacedOnlyOnRequest(t *testing.T) {
	dir := t.TempDir()
	write := func(course string, replace bool) error {
		e := exportOf("site", map[string]string{"a": course})
		e.Source = course + "#1"
		return e.Write(dir, replace)
	}
	must(0, write("algebra", false))
	if err := write("games", false); err == nil || !strings.Contains(err.Error(), "another course, algebra, or from this one at another path") || contents(dir) != "a=algebra" {
		t.Errorf("got %v and %s", err, contents(dir))
	}
	if must(0, write("games", true)); contents(dir) != "a=games" {
		t.Errorf("got %s", contents(dir))
	}
}
