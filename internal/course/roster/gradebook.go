package roster

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/table"
)

// A Gradebook is a roster with a column for one piece of homework. The formats are from Moodle's
// mod/assign/feedback/offline/importgradeslib.php, and Canvas's lib/gradebook_exporter.rb and gradebook_importer.rb.
type Gradebook struct {
	*File
	column int
}

var (
	// assignment matches the heading of a piece of work: in Canvas, and in Moodle's gradebook.
	assignment = regexp.MustCompile(`^(.*) \(\d+\)$|^(?:[^:]*: )?(.*) \(Real\)$`)
	total      = regexp.MustCompile(`(?i)\btotal \(Real\)$`)
)

// Gradebook finds the column to fill: the one that is named, or else Moodle's
// Grade, the only piece of work, or the only one with one of some titles.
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
		if slices.ContainsFunc(titles, func(title string) bool {
			return table.Fold(title) == table.Fold(heading) || found != nil && table.Fold(title) == table.Fold(found[1]+found[2])
		}) {
			matching = append(matching, i)
		}
	}
	if len(matching) == 0 && named == "" {
		matching = all
	}
	if len(matching) != 1 {
		var headings []string
		for _, i := range all {
			headings = append(headings, strconv.Quote(f.Header.Cells[i]))
		}
		return nil, fmt.Errorf("choose the gradebook's column with --column; it has %s", cmp.Or(strings.Join(headings, ", "), "none for a piece of work, so create the assignment and download it again"))
	} else if f.Column("scale") >= 0 && f.Column("identifier") >= 0 {
		return nil, errors.New("the gradebook's assignment is graded on a scale of words; set its grade type to Point and download it again")
	}
	return &Gradebook{f, matching[0]}, nil
}

// Heading returns the heading of the column that is filled.
func (g *Gradebook) Heading() string { return g.Header.Cells[g.column] }

// Fill enters a student's total, scaled to the gradebook's own maximum. It returns that maximum, or 0 if there is none.
func (g *Gradebook) Fill(student int, total, outOf float64) float64 {
	row := g.Rows[g.rows[student]]
	maximum, ok := Number(g.Field(row, "maximum grade"))
	if i := slices.IndexFunc(g.Rows, func(row table.Row) bool {
		return table.Fold(cmp.Or(g.Field(row, "student", "lastname"), row.Cell(0))) == "pointspossible"
	}); i >= 0 {
		maximum, ok = Number(g.Rows[i].Cells[g.column])
	}
	if !ok || maximum <= 0 || outOf <= 0 {
		row.Cells[g.column] = Format(total)
		return 0
	}
	row.Cells[g.column] = Format(total * maximum / outOf)
	return maximum
}

// Number reads a mark, with a decimal point or comma.
func Number(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

// Format writes a mark, to at most two decimal places.
func Format(mark float64) string { return strconv.FormatFloat(math.Round(mark*100)/100, 'f', -1, 64) }
