package roster

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/table"
)

// A Gradebook is a roster with a column for one piece of homework. The formats are from Moodle's
// mod/assign/feedback/offline/importgradeslib.php, and Canvas's lib/gradebook_exporter.rb and gradebook_importer.rb. Brightspace and Blackboard have no public source.
type Gradebook struct {
	*File
	column int
}

var (
	// assignment matches the heading of a piece of work: in Canvas, in Moodle's gradebook, and in Brightspace and Blackboard, which add its maximum.
	assignment = regexp.MustCompile(`^(.*) \(\d+\)$|^(?:[^:]*: )?(.*) \(Real\)$|^(.*) Points Grade(?: <.*?(?:MaxPoints:([\d.,]+).*)?>)?$|^(.*) \[Total Pts: (?:up to )?([\d.,]+).*\] ?\|\d+$`)
	total      = regexp.MustCompile(`(?i)\btotal \(Real\)$`)
)

// Gradebook finds the column to fill: the one that is named, or else Moodle's
// Grade, or the only piece of work with one of some titles. Any other may hold an earlier week's marks.
func (f *File) Gradebook(named string, titles ...string) (*Gradebook, error) {
	var all, matching []int
	if named != "" {
		titles = []string{named}
	}
	for i, heading := range f.Header.Cells {
		found := assignment.FindStringSubmatch(heading)
		if found != nil && !total.MatchString(heading) || table.Fold(heading) == "grade" {
			all = append(all, i)
		} else if named == "" {
			continue
		}
		if named == "" && table.Fold(heading) == "grade" || slices.ContainsFunc(titles, func(title string) bool {
			return table.Fold(title) == table.Fold(heading) || found != nil && table.Fold(title) == table.Fold(found[1]+found[2]+found[3]+found[5])
		}) {
			matching = append(matching, i)
		}
	}
	if len(matching) != 1 {
		var headings []string
		for _, i := range all {
			headings = append(headings, strconv.Quote(f.Header.Cells[i]))
		}
		return nil, fmt.Errorf("no one column of the gradebook is called %q, so download it again once it has this assignment, or choose one with --column; it has %s", titles[len(titles)-1], cmp.Or(strings.Join(headings, ", "), "none for a piece of work"))
	} else if f.Column("scale") >= 0 && f.Column("identifier") >= 0 {
		return nil, errors.New("the gradebook's assignment is graded on a scale of words; set its grade type to Point and download it again")
	}
	return &Gradebook{f, matching[0]}, nil
}

// Heading returns the heading of the column that is filled.
func (g *Gradebook) Heading() string { return g.Header.Cells[g.column] }

// Excused reports whether the gradebook excuses a student from this work.
func (g *Gradebook) Excused(student int) bool {
	return slices.Contains([]string{"ex", "excused", "exempt"}, table.Fold(g.Rows[g.rows[student]].Cells[g.column]))
}

// IsWorksheet reports whether it is Moodle's grading worksheet.
func (g *Gradebook) IsWorksheet() bool { return g.Students[0].Key("moodle") != "" }

// commentMark begins what Comment writes, so that a later run can replace that and leave the teacher's own words.
const commentMark = "Marks by question:"

// Comment fills in Moodle's column for feedback, if there is one. Moodle reads it as HTML.
func (g *Gradebook) Comment(student int, lines []string) {
	if row, column := g.Rows[g.rows[student]], g.Column("feedback comments"); column >= 0 {
		own, _, _ := strings.Cut(row.Cells[column], commentMark)
		row.Cells[column] = strings.TrimSpace(own + " " + commentMark)
		for _, line := range lines {
			row.Cells[column] += "<br>" + strings.ReplaceAll(html.EscapeString(line), "\n", "<br>")
		}
	}
}

// Bytes writes the gradebook for upload. Canvas, Brightspace and Blackboard take in every column, and so would
// undo any mark that has been entered since the download. For them it leaves out the other pieces of work.
func (g *Gradebook) Bytes() []byte {
	if !g.isCanvas() && g.Column("end of line indicator") < 0 && !strings.Contains(g.Heading(), "[Total Pts: ") {
		return g.Table.Bytes()
	}
	wanted := []int{g.column}
	for _, heading := range slices.Concat(idHeadings, nameHeadings, firstHeadings, lastHeadings, []string{"integration id", "root account", "section", "end of line indicator"}) {
		wanted = append(wanted, g.Column(heading))
	}
	narrow := func(row table.Row) (kept table.Row) {
		for i, cell := range row.Cells {
			if slices.Contains(wanted, i) {
				kept.Cells = append(kept.Cells, cell)
			}
		}
		return kept
	}
	t := &table.Table{Header: narrow(g.Header)}
	for _, row := range g.Rows {
		if row = narrow(row); strings.Join(row.Cells, "") != "" {
			t.Rows = append(t.Rows, row)
		}
	}
	return t.Bytes()
}

// Fill enters a student's total, scaled to the gradebook's own maximum.
func (g *Gradebook) Fill(student int, total, outOf float64) {
	if maximum := g.Maximum(); maximum > 0 && outOf > 0 {
		total *= maximum / outOf
	}
	g.Rows[g.rows[student]].Cells[g.column] = Format(total)
}

// Maximum returns what the gradebook's marks are out of, or 0 if it does not say.
func (g *Gradebook) Maximum() float64 {
	maximum, ok := Number(g.Field(g.Rows[g.rows[0]], "maximum grade"))
	if found := assignment.FindStringSubmatch(g.Heading()); found != nil && found[4]+found[6] != "" {
		maximum, ok = Number(found[4] + found[6])
	}
	if i := slices.IndexFunc(g.Rows, func(row table.Row) bool {
		return table.Fold(cmp.Or(g.Field(row, "student", "lastname"), row.Cell(0))) == "pointspossible"
	}); i >= 0 {
		maximum, ok = Number(g.Rows[i].Cells[g.column])
	}
	if !ok {
		return 0
	}
	return max(maximum, 0)
}

// Number reads a mark, with a decimal point or comma.
func Number(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

// Format writes a mark, to at most two decimal places.
func Format(mark float64) string { return strconv.FormatFloat(math.Round(mark*100)/100, 'f', -1, 64) }
