package export

import (
	"maps"
	"regexp"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/notebook"
)

// A notebook tells its reader to edit and run cells. What follows keeps a page from doing so.

// advice matches what a control's static form tells the reader of a notebook, in any release. See package show.
var advice = regexp.MustCompile(`(?:; |: )?(?:edit (?:the last \w+ of )?show\.\w+ (?:to put yours first )?and run the cell again|` +
	`run the cell to (?:change it(?:, or edit its code)?|choose|play on|play, or edit the moves in its code))\)`)

var emptyAside = regexp.MustCompile(` (?:<span[^>]*>)?\(\)(?:</span>)?`)

// withoutAdvice returns an output that does not ask for what a page cannot do.
func withoutAdvice(o notebook.Output) notebook.Output {
	o.Data = maps.Clone(o.Data)
	for _, mime := range []string{"text/plain", "text/html"} {
		if text := o.Data.Text(mime); advice.MatchString(text) {
			o.Data[mime] = emptyAside.ReplaceAllString(advice.ReplaceAllString(text, ")"), "")
		}
	}
	return o
}

var (
	replaceThis = regexp.MustCompile(`(panic\(exercise\.TODO\)) *// *replace this line.*`)
	setUpLine   = regexp.MustCompile(`(?m)^(?:// Set-up: run|!\*.*go work|%noautoget).*\n?`)
)

// adapt returns a notebook's cell as a page shows it.
func (p *page) adapt(c notebook.Cell) cell {
	shown, asks := cell{Cell: c}, ""
	shown.Outputs = nil
	for _, o := range c.Outputs {
		if strings.HasPrefix(o.Data.Text("text/plain"), marking.Untried) {
			asks = "Do this exercise"
		} else {
			shown.Outputs = append(shown.Outputs, withoutAdvice(o))
		}
	}
	switch {
	case lesson.Tagged(c, lesson.JupyterTag), lesson.Tagged(c, lesson.PaperTag):
		return cell{Cell: notebook.Cell{Type: notebook.Raw}}
	case strings.TrimSpace(c.Source) == lesson.Unanswered:
		shown.Source, asks = "", "Write your proof"
	case lesson.Tagged(c, lesson.SetupTag):
		shown.Source = setUpLine.ReplaceAllString(c.Source, "")
	case c.Type == notebook.Code && (lesson.Tagged(c, lesson.ExerciseTag) || strings.Contains(c.Source, "exercise.TODO")):
		shown.Source, asks = replaceThis.ReplaceAllString(c.Source, "$1"), "Do this exercise"
	}
	if asks != "" && p.Notebook != "" {
		shown.Task = &task{notebookLink(p.source, c.ID), asks + " in the notebook"}
	}
	return shown
}
