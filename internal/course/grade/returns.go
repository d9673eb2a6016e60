package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/grade/inbox"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/notebook"
)

// returns adds the zips in which Moodle and Canvas take the feedback, for each student whose marks are complete.
// Each goes to the sender of the work, unless the teacher has said that they are not its owner. A worksheet can address the others.
func (c *class) returns(made map[string][]byte, worksheet bool) {
	zips := map[string]map[string][]byte{}
	var left []string
	for _, s := range c.Scripts {
		if !s.isDone() {
			continue
		}
		// A Moodle group's number means a group to some releases of its importer, and a participant to others.
		at := slices.IndexFunc(s.files, func(f inbox.File) bool {
			return f.Own && (f.From.Platform == inbox.Moodle && f.From.ID != "" || f.From.Upload != "" && f.Notebook != nil)
		})
		f := inbox.File{From: inbox.Sender{Platform: inbox.Moodle, ID: s.Key(inbox.Moodle), Name: s.Name}}
		if at >= 0 {
			f = s.files[at]
		} else if !worksheet || s.row < 0 || s.Group != "" || f.From.ID == "" {
			left = append(left, s.ID)
			continue
		}
		name, content := homework.MoodleName(f.From.Name, f.From.ID, "feedback.html"), made["feedback/"+s.ID+".html"]
		if f.From.Platform == inbox.Canvas {
			// Canvas finds the student and their file by the first two numbers, and gives the feedback that file's name.
			name, content = fmt.Sprintf("feedback_%s_%s_marked.ipynb", f.From.ID, f.From.Upload), c.asNotebook(s)
			if _, upload, _ := strings.Cut(f.Path, f.From.ID+"_"+f.From.Upload+"_"); strings.Contains(upload, "/") {
				content = homework.Zip(map[string][]byte{"feedback.ipynb": content})
			}
		}
		files := zips[f.From.Platform]
		put(&files, name, content)
		zips[f.From.Platform] = files
	}
	if left != nil && (len(zips) > 0 || worksheet) {
		c.warn("the platform cannot take feedback in bulk for %s, so send them their pages from the folder feedback", some(left))
	}
	for platform, files := range zips {
		name := "feedback-" + strings.ToLower(platform) + ".zip"
		made[name], c.report.Zips = homework.Zip(files), append(c.report.Zips, name)
	}
	slices.Sort(c.report.Zips)
}

// asNotebook writes a student's feedback so that it opens under the name of their own notebook.
func (c *class) asNotebook(s *script) []byte {
	nb := &notebook.Notebook{Minor: 4}
	add := func(kind, source string) { nb.Cells = append(nb.Cells, notebook.Cell{Type: kind, Source: source}) }
	lines := c.remarks(s)
	add(notebook.Markdown, fmt.Sprintf("# Feedback on %s\n\n%s: **%s of %s**\n\n%s", markup.Escape(c.Sheet), markup.Escape(s.Name),
		roster.Format(s.Total()), roster.Format(c.Points()), markup.Escape(strings.Join(lines[len(s.Marks):], " "))))
	for i, m := range s.Marks {
		add(notebook.Markdown, "**"+markup.Escape(lines[i])+"**")
		if text := strings.TrimSpace(m.Text + "\n\n" + m.Code); text != "" {
			add(notebook.Raw, text)
		}
		for _, cell := range m.Proof {
			nb.Cells = append(nb.Cells, notebook.Cell{Type: cell.Type, Source: cell.Source, Attachments: cell.Attachments})
		}
	}
	data, _ := nb.Marshal() // it holds only text
	return data
}
