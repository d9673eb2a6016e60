// Package answers finds a student's answers in their notebook, whatever they have
// done to its cells. Functions are found by name or by their check, and proofs by their place.
package answers

import (
	"errors"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/notebook"
)

// maxVersions is the most versions of one function that are tried.
const maxVersions = 4

// Code is the Go in a student's notebook that is not as it was issued.
type Code struct {
	pieces []piece
	broken map[string]string // by the name of the function that does not parse
	all    map[string]bool   // the names declared, changed or not
	others map[string]string // by question: what else its check was last given
}

// A piece is the declarations of one cell.
type piece struct {
	decls   []cell.Decl
	retyped bool // it is not in a code cell
}

var (
	// opening matches a line at which a cell that does not parse can be cut.
	opening  = regexp.MustCompile(`(?m)^(?:(?:func|var|const|type|import)\b|%%|%main)`)
	function = regexp.MustCompile(`^\s*func\s+([\pL_][\pL\pN_]*)`)
)

func squeezed(source string) string { return strings.Join(strings.Fields(source), " ") }

// ReadCode runs nothing. It takes no notice of commands, or of what follows %%.
func ReadCode(nb *notebook.Notebook, issued *lesson.Lesson) *Code {
	c := &Code{broken: map[string]string{}, all: map[string]bool{}, others: map[string]string{}}
	given := map[string]bool{}
	var calls []lesson.Call
	for i, decls := range issued.Decls {
		given[squeezed(issued.Cells[i].Source)] = issued.Cells[i].Type != notebook.Code
		for _, d := range decls {
			given[squeezed(d.Source())] = true
		}
	}
	for i := 0; i < len(nb.Cells); i++ {
		p, sources := piece{retyped: nb.Cells[i].Type != notebook.Code}, []string{nb.Cells[i].Source}
		if p.retyped {
			shown := markup.Remove(sources[0], func(markup.Aside) bool { return true }) // a lesson's own solution is no answer
			if sources = markup.GoBlocks(shown); sources == nil {
				sources = []string{shown}
			}
			if given[squeezed(nb.Cells[i].Source)] || !opening.MatchString(shown) {
				continue
			}
		}
		place := i + 1
		if whole, cells := joined(nb.Cells[i:]); cells > 1 {
			sources, i = []string{whole}, i+cells-1
		}
		for _, source := range sources {
			for _, d := range c.parse(source, place) {
				for _, name := range d.Names {
					c.all[name] = true
				}
				if d.Is("main") && !given[squeezed(d.Source())] && !p.retyped {
					calls = append(calls, lesson.Calls(d, "")...)
				}
				// A blank import would come with every answer, and one that is missing would spoil them all.
				if !d.Is("main") && !given[squeezed(d.Source())] && (d.Kind != token.IMPORT || len(d.Names) > 0 || strings.Contains(d.Source(), ". ")) {
					p.decls = append(p.decls, d)
				}
			}
		}
		c.pieces = append(c.pieces, p)
	}
	if calls != nil {
		c.readChecks(calls, issued.Questions())
	}
	return c
}

// readChecks finds the calls that give a question's check something other than its function.
func (c *Code) readChecks(calls []lesson.Call, questions []lesson.Question) {
	for _, call := range calls {
		if len(call.Args) != 1 || slices.ContainsFunc(questions, func(q lesson.Question) bool { return q.Name == call.Args[0] }) {
			continue
		}
		for _, q := range questions {
			if squeezed(q.Check) == squeezed(call.Callee) {
				c.others[q.Name] = squeezed(call.Args[0])
			}
		}
	}
}

// Substitute returns what the student gave to a question's check in the place of its function, or "".
func (c *Code) Substitute(question string) string { return c.others[question] }

// nameOf returns the name of the answer to a question. That is the question's
// own, unless only its substitute has been written.
func (c *Code) nameOf(question string) string {
	written := func(name string) bool {
		return c.broken[name] != "" || slices.ContainsFunc(c.pieces, func(p piece) bool {
			return slices.ContainsFunc(p.decls, func(d cell.Decl) bool { return d.Is(name) && !d.Uses("exercise.TODO") })
		})
	}
	if other := c.others[question]; written(other) && !written(question) {
		return other
	}
	return question
}

// joined returns the text of as few code cells as parse together, up to their %% line, and how many those are, or 0.
func joined(cells []notebook.Cell) (whole string, count int) {
	for i, c := range cells[:min(len(cells), 4)] {
		if c.Type != notebook.Code {
			break
		}
		whole += c.Source + "\n"
		parsed := cell.Split(whole)
		if _, err := cell.Split(strings.TrimSuffix(strings.Join(parsed.Lines, "\n"), parsed.Main())).Parse(); err == nil {
			return whole, i + 1
		}
	}
	return "", 0
}

// parse returns a cell's declarations, or if it has a syntax error, those that do not.
func (c *Code) parse(source string, place int) (decls []cell.Decl) {
	if _, decls, err := cell.Read(source, place); err == nil {
		return decls
	}
	starts := opening.FindAllStringIndex(source, 200)
	if len(starts) == 0 || starts[0][0] > 0 {
		starts = slices.Insert(starts, 0, []int{0})
	}
	for i := 0; i < len(starts); i++ {
		from := starts[i][0]
		read := func(next int) (*cell.Cell, []cell.Decl, error) {
			to := len(source)
			if next < len(starts) {
				to = starts[next][0]
			}
			return cell.Read(strings.Repeat("\n", strings.Count(source[:from], "\n"))+source[from:to], place)
		}
		part, found, err := read(i + 1)
		syntax, _ := errors.AsType[*cell.SyntaxError](err)
		for next := i + 2; err != nil && next <= min(i+6, len(starts)); next++ { // its own lines may not be indented
			if _, found, err = read(next); err == nil {
				i = next - 1
			}
		}
		if name := function.FindStringSubmatch(source[from:]); err != nil && name != nil {
			c.broken[name[1]], c.all[name[1]] = strings.Join(report.Syntax(part, syntax).Report, "\n"), true
		}
		decls = append(decls, found...)
	}
	return decls
}

// Declares reports whether the notebook has something of a name, even if it is only the starter.
func (c *Code) Declares(name string) bool { return c.all[c.nameOf(name)] }

// Broken returns the syntax error in a function, or "".
func (c *Code) Broken(name string) string { return c.broken[c.nameOf(name)] }

// A Version is one declaration of an answer, with all that it could use.
type Version struct {
	cell.Decl
	Name    string // by which it is declared
	Memory  cell.Memory
	Retyped bool
}

// Versions returns a student's own declarations of a name, the last in a code cell first.
// Each sees the cells above it as Run All would. For a name that those lack, it takes
// the issued variables, the cells below, any Go in Markdown, and then the rest of what was issued.
func (c *Code) Versions(name string, issued cell.Memory) (all []Version) {
	name = c.nameOf(name)
	issued, _ = issued.Without("main")
	// A scratch cell further down does not change the numbers that an answer above it used.
	numbers := slices.DeleteFunc(slices.Clone(issued), func(d cell.Decl) bool { return d.Kind != token.VAR && d.Kind != token.CONST })
	for _, retyped := range []bool{false, true} {
		for i, own := range slices.Backward(c.pieces) {
			for _, d := range slices.Backward(own.decls) {
				if own.retyped != retyped || !d.Is(name) || len(all) == maxVersions || slices.ContainsFunc(all, func(v Version) bool { return v.Source() == d.Source() }) {
					continue
				}
				order := slices.Concat(c.pieces[i+1:], []piece{{decls: numbers}}, c.pieces[:i])
				slices.SortStableFunc(order, func(a, b piece) int { return rank(a) - rank(b) })
				memory := issued
				for _, p := range append(order, own, piece{decls: []cell.Decl{d}}) {
					for _, d := range p.decls { // one at a time, as merged cells may declare a name twice
						memory = memory.With([]cell.Decl{d})
					}
				}
				all = append(all, Version{d, name, memory, retyped})
			}
		}
	}
	return all
}

func rank(p piece) int {
	if p.retyped {
		return 0
	}
	return 1
}
