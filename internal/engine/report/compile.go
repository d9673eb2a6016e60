package report

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/cell"
)

// Scope is what is known of a cell that does not compile, to find the cause in.
type Scope struct {
	Cell     *cell.Cell
	Memory   cell.Memory // with the cell's own declarations
	Program  *cell.Program
	Packages Packages

	Dir      string            // where the tool ran
	Course   string            // the course's folder, if the notebook is in one
	Expired  map[string]string // the variables of earlier mains, and the names of their cells
	Notebook []cell.Decl       // of the saved notebook's cells
	Unnamed  bool              // the client has not said which file that is
}

// Packages tells what can be imported.
type Packages interface {
	cell.Packages
	// All returns the import paths under each package name.
	All() map[string][]string
	// Results gives the type of the result of each exported function that has just one.
	Results(path string) map[string]string
}

// A complaint is one message of the compiler.
type complaint struct {
	cell         *cell.Cell // nil if it is about some other file
	line, column int
	file         string // that other file, with the place in it
	message      string
	more         []string // its continuation lines
}

var (
	otherFile      = regexp.MustCompile(`^(\S.*?\.go:\d+(?::\d+)?): `)
	packageHeading = regexp.MustCompile(`(?m)^# .*\n`) // the go command puts one above what a tool says
)

func (s Scope) complaints(output string) (all []complaint) {
	cells := s.Program.Cells()
	for text := range strings.SplitSeq(output, "\n") {
		match := cellFile.FindStringSubmatch(text)
		if c, line, column := locate(match, cells); c != nil && strings.HasPrefix(text, match[0]+": ") {
			all = append(all, complaint{cell: c, line: line, column: column, message: NameCells(text[len(match[0])+2:], cells)})
		} else if match := otherFile.FindStringSubmatch(text); match != nil {
			all = append(all, complaint{file: match[1], message: text[len(match[0]):]})
		} else if last := len(all) - 1; last >= 0 && strings.HasPrefix(text, "\t") {
			all[last].more = append(all[last].more, NameCells(text, cells))
		}
	}
	return all
}

// Compile returns the error of a build. Of the compiler's messages it keeps the
// one to deal with first, since the rest so often follow from it.
func Compile(output string, s Scope) *Error {
	all := s.complaints(output)
	if e := fullDisk(output); e != nil {
		return e
	} else if len(all) == 0 {
		return New("CompileError", NameCells(packageHeading.ReplaceAllString(output, ""), s.Program.Cells()))
	}
	// An unused variable is most often the other half of a misspelling.
	rank := func(c complaint) int {
		if strings.HasPrefix(c.message, "declared and not used") {
			return 2
		} else if c.cell != s.Cell {
			return 1
		}
		return 0
	}
	first := slices.MinFunc(all, func(a, b complaint) int { return cmp.Compare(rank(a), rank(b)) })
	message := strings.Join(append([]string{first.message}, first.more...), "\n")
	if first.cell == nil {
		return s.inFile(first.file, message)
	}
	return At(first.cell, first.line, first.column, "CompileError", message).Hint(s.cure(first, all))
}

func (s Scope) inFile(file, message string) *Error {
	if !filepath.IsAbs(file) {
		file = filepath.Join(s.Dir, file)
	}
	inside, ok := strings.CutPrefix(file, s.Course+"/")
	if !ok || s.Course == "" {
		return New("CompileError", file+": "+message)
	}
	return New("CompileError", inside+": "+message).Hint("that is a file of the course in " + s.Course +
		", and not this cell. If the course has been upgraded, `invariants init` on that folder names any file of yours that no longer fits.")
}

// cures match the compiler's message.
var cures = []rule{
	{`^declared and not used`, "Go refuses a variable that nothing reads. Print it, or declare it with var above the %% line for later cells to use."},
	{`^cannot use \S+ \(untyped float constant\) as int value in argument to show\.Slider`, "show.Slider takes whole numbers. For fractions, use show.FloatSlider."},
	{`^append\((\w+).* is not used$`, "append returns the longer list, so keep it: $1 = append($1, …)"},
	{`^(.*) \((?:variable|value) of type \*plots\.\w+\) is not used$`, "a figure is not shown by itself. Write show.Plot($1)"},
	{`^(.*) \((?:variable|value) of type \*show\.Table\) is not used$`, "a table is not shown by itself. Write $1.Show()"},
	{`^(.*) \((?:variable|value) of type func\(.* is not used$`, "to call a function, put its arguments in parentheses: $1(…)"},
	{`^(\w+) == (.*) \(.* is not used$`, "== compares. To assign, write $1 = $2"},
	{` is not used$`, "a value is not shown by itself. Write show.Value(…) round it."},
	{`^missing return`, "this function promises a result, so every way through it must end with return and a value."},
	{`^too many return values`, "the type of a function's result goes after its parameters: func f(n int) int { … }"},
	{`^no new variables`, ":= makes a new variable. To change one that exists, write =."},
	{`^non-boolean condition`, "a condition must be true or false, so compare: n != 0, or len(xs) > 0. In a loop, range gives the index first, and for _, x := range xs gives each item."},
	{`cannot indirect .*\b(?:int|float64|float)\b`, "Go has no sign for a power. Write n*n, or 1<<k for 2 to the k, or math.Pow(x, y) for decimals."},
	{`index .* must not be negative`, "Go does not count from the end. The last item is xs[len(xs)-1]."},
	{`[<>]=? .* [<>]=? .*mismatched types untyped bool`, "comparisons cannot be chained. Write 1 < n && n < 3."},
	{`mismatched types (?:untyped )?string and|mismatched types .* and (?:untyped )?string\)`, "text and numbers do not mix. Join them with fmt.Sprint(…), or repeat text with strings.Repeat."},
	{`truncated|^cannot range over .*float`, "this must be a whole number. 1e6 is a decimal in Go, so write 1_000_000."},
	{`^cannot use (.*) \((?:variable|value) of type \[\]int\) as int value in argument`, "this wants single numbers. If it takes any number of them, spread the list with three dots: f(xs...)"},
	{`of type \[\].*\) cannot be ordered`, "min and max take single numbers. For a list, write slices.Min(xs) or slices.Max(xs)."},
	{`^cannot use (\w+)\(.* as func\(.* value in argument`, "hand over the function itself, with no parentheses: $1"},
	{`^cannot use (\S+) \(value of type func.* as show.Figure`, "call the function to get its figure: $1(…)"},
	{` as show.Figure value`, "show.Plot takes a figure from the package plots. Type plots. and press Tab to see them."},
	{`^(\w+)\.\w+ undefined \(type \*plots\..*(?i:show|plot|draw)\)$`, "to see a figure, write show.Plot($1)"},
	{`int constant\) as bool|of type int\) as bool|bool constant\) as int|bool(?: value)?\) as int`, "true and false are not numbers in Go. Compare to get one, as in n != 0, and use if to get a number."},
	{`^cannot convert .*string.* to type int`, "to read a number from text, write show.Must(strconv.Atoi(text))."},
	{`mismatched types (?:float64 and int|int and float64)|of type int\) as float64|of type float64\) as int\b`, "Go never changes a number's type by itself. Write float64(n) or int(x)."},
	{`slice can only be compared to nil`, "to compare two lists, write slices.Equal(a, b)."},
	{`^(\w+)\.(?:append|push|add) undefined \(type \[\]`, "to add to a list, write $1 = append($1, …)"},
	{`^(\w+)\.(?:len|length|size) undefined`, "the length is len($1)."},
	{`^(\w+)\.(?:sort|reverse|index|pop|count|contains) undefined \(type \[\]`, "a list has no methods in Go. The package slices has functions for it, such as slices.Sort($1)."},
	{`^(\w+)\.\w+ undefined \(type string`, "text has no methods in Go. The package strings has functions for it, such as strings.ToUpper($1)."},
	{`^assignment mismatch: 1 variable but .* returns 2 values|^multiple-value .* error\)\) in single-value`, "that function returns two things. Take both, as in v, err := f(…), or if the second is an error write show.Must(f(…))."},
	{`^use of package (\w+) (?:without|not in) selector`, "$1 is the name of a package. Write $1.Something, or make your own variable first, under another name."},
	{`^(?:invalid operation: )?cannot call (?:non-function )?(\w+) \(variable`, "$1 is a variable here, which hides any function of that name. Give the variable another name."},
}

var (
	unused    = regexp.MustCompile(`^(.*?) \((?:[^()]|\(.*\))*\) is not used$`)
	undefined = regexp.MustCompile(`^undefined: ([\pL_][\pL\pN_]*)(?:\.(\S+))?`)
	noMember  = regexp.MustCompile(`^([\pL_][\pL\pN_]*)\.(\S+) undefined \(type`)
	private   = regexp.MustCompile(`^name (\S+) not exported by package (\S+)`)
)

func (s Scope) cure(first complaint, all []complaint) string {
	if match := noMember.FindStringSubmatch(first.message); match != nil {
		if cure := s.hiddenPackage(match[1], match[2]); cure != "" {
			return cure
		}
	}
	code, within := bare(first.cell.Lines[first.line-1]), s.declAt(first.cell, first.line)
	if cure := s.hiddenName(first); cure != "" {
		return cure
	} else if first.cell.Place > 0 {
		return "this cell needs that one, which has not been run and does not compile here. Correct it, or choose " + runAbove + "."
	} else if first.cell != s.Cell {
		return "that line is in an earlier cell, and no longer fits what has been declared since. Correct and run that cell, or forget its declaration with %rm " +
			slices.Concat(within.Names, []string{"_"})[0]
	}
	if strings.HasPrefix(first.message, "too many return values") && within.Is("main") {
		return "the code below %% returns nothing, so leave this line out."
	}
	if match := undefined.FindStringSubmatch(first.message); match != nil && match[2] == "" {
		return s.undefinedName(match[1], code)
	} else if match != nil {
		return s.undefinedMember(match[1], match[2])
	}
	if match := private.FindStringSubmatch(first.message); match != nil {
		return s.undefinedMember(match[2], match[1])
	}
	if match := unused.FindStringSubmatch(first.message); match != nil && slices.ContainsFunc(all, func(c complaint) bool {
		return c.message == "missing return" && c.cell == first.cell && s.declAt(c.cell, c.line).Line == within.Line
	}) {
		return "a function does not return its last value by itself. Write return " + match[1]
	}
	return firstCure(cures, first.message)
}

// declAt returns the declaration that holds a line of a cell.
func (s Scope) declAt(c *cell.Cell, line int) (within cell.Decl) {
	for _, d := range s.Memory {
		if d.Cell == c && d.Line <= line && d.Line > within.Line {
			within = d
		}
	}
	return within
}
