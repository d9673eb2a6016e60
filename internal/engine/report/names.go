package report

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/cell"
)

const runAbove = "Run ▸ Run All Above Selected Cell"

// foreign match the names that other languages have built in.
var foreign = []rule{
	{`^(True|False|TRUE|FALSE)$`, "Go writes true and false in lower case."},
	{`^(None|null|NULL|nullptr)$`, "a missing list or map is nil in Go. A number cannot be missing: use a value such as -1."},
	{`^(printf|Printf)$`, "write fmt.Printf(…)."},
	{`^(Print|Println|puts|cout|console|System)$`, "to print, write fmt.Println(…)."},
	{`^(input|scanf|cin)$`, "to read a value, write fmt.Scan(&n)."},
	{`^(String|str)$`, "the type of text is string, and fmt.Sprint(n) turns a number into it."},
	{`^(float|double)$`, "the type of decimals is float64."},
	{`^long$`, "the type of whole numbers is int, which has 64 bits."},
	{`^(list|dict)$`, "a list is written []int{1, 2, 3}, and a table map[int]int{}."},
	{`^pass$`, "an empty body is just { }."},
}

// foreignFunctions are the same, for names that are also usual for a variable.
var foreignFunctions = []rule{
	{`^abs$`, "the size of a whole number is max(n, -n), and of a decimal math.Abs(x)."},
	{`^sum$`, "Go has no sum. Add the items in a loop: for _, x := range xs { total += x }"},
	{`^(pow|sqrt|floor|ceil|round|log|exp|sin|cos)$`, "that is in the package math, with a capital letter, and takes a float64: math.Sqrt(2)."},
	{`^(sorted|sort)$`, "to sort a list, write slices.Sort(xs)."},
	{`^bin$`, `to write n in binary, use fmt.Sprintf("%b", n).`},
}

// undefinedName suggests why nothing declares a name, which stands in a line of code.
func (s Scope) undefinedName(name, code string) string {
	var own, known []string
	for _, d := range s.Memory {
		if known = append(known, d.Names...); d.Cell == s.Cell {
			own = slices.Concat(own, d.Locals, d.Names)
		}
	}
	word := `(?:^|[^\pL\pN_.])` + name
	followedBy := func(pattern string) bool { return regexp.MustCompile(word + pattern).MatchString(code) }
	declarer := slices.IndexFunc(s.Notebook, func(d cell.Decl) bool { return d.Is(name) && d.Kind != token.IMPORT && d.Cell.File != s.Cell.File })
	expired := s.Expired[name]
	for _, d := range s.Notebook {
		if expired == "" && d.Is("main") && slices.Contains(d.Locals, name) && d.Cell.ID != s.Cell.ID && len(name) > 2 && !followedBy(`\(`) {
			expired = d.Cell.Name()
		}
	}
	switch {
	case regexp.MustCompile(`^func\s+\w+\((?:(?:[^)]*,\s*)?(?:int|bool|string|float64)\s+|(?:\w+,\s*)*)` + name + `[,)]`).MatchString(code):
		return untypedParameter
	case slices.Contains(own, name):
		return name + " exists only inside the braces where it was declared, and only after that line. Declare it earlier, outside them."
	case nearest(name, own) != "" && s.Expired[name] == "" && declarer < 0:
		return "did you mean " + nearest(name, own) + "?"
	case regexp.MustCompile(`(?:^|^for\s|[;{]\s*)(?:\w+\s*,\s*)*` + name + `(?:\s*,\s*\w+)*\s*=[^=]`).MatchString(code):
		return fmt.Sprintf("%s is new, and = only changes a variable that exists. Make it with :=, as in %[1]s := 3", name)
	case declarer >= 0:
		return fmt.Sprintf("%s is declared in %s. Run that cell first, and see that it compiles.", name, s.Notebook[declarer].Cell.Name())
	case followedBy(`\(`) && s.Packages.All()[name] != nil && firstCure(foreignFunctions, name) == "":
		return fmt.Sprintf("%s is a package, so name one of its functions. Type %[1]s. and press Tab to see them.", name)
	case expired != "":
		return fmt.Sprintf("%s was declared below %%%% in %s, so it lasts only while that cell runs. "+
			"Write var %[1]s = … above the %%%% line, and each later cell computes it again. If it is slow or random, write var %[1]s = show.Keep(%[1]q, func() TYPE { return … }).", name, expired)
	case firstCure(foreign, name) != "":
		return firstCure(foreign, name)
	case followedBy(`\(`) && firstCure(foreignFunctions, name) != "":
		return firstCure(foreignFunctions, name)
	}
	if s.Program.Selects(name) {
		known = slices.AppendSeq(known, maps.Keys(s.Packages.All()))
	}
	for _, d := range s.Notebook {
		known = append(known, d.Names...)
	}
	guess := cmp.Or(nearest(name, known), nearest(name, predeclared))
	runAbove := runAbove
	if s.Unnamed {
		runAbove += ", since this editor does not tell the kernel which notebook to look in"
	}
	switch {
	case strings.EqualFold(guess, name):
		return "capital letters matter in Go. Did you mean " + guess + "?"
	case guess != "":
		return fmt.Sprintf("did you mean %s? If a cell above declares %s, choose %s.", guess, name, runAbove)
	case s.Program.Selects(name) && s.Course == "":
		return fmt.Sprintf("if %s is a package, import it; the course's own need a notebook inside the course's folder. If a cell above sets it up, choose %s.", name, runAbove)
	}
	return fmt.Sprintf("check the spelling. If a cell above declares %s, choose %s.", name, runAbove)
}

// undefinedMember suggests what was meant by a name that a package does not export.
func (s Scope) undefinedMember(pkg, member string) string {
	if guess := nearest(member, s.Packages.Exports(s.pathOf(pkg, member))); guess != "" {
		return fmt.Sprintf("did you mean %s.%s?", pkg, guess)
	}
	return fmt.Sprintf("type %s. and press Tab to see what the package has. If %[1]s is meant to be a variable, nothing declares it.", pkg)
}

// pathOf returns the path of the package in pkg.member.
func (s Scope) pathOf(pkg, member string) string {
	if i := slices.IndexFunc(s.Memory, func(d cell.Decl) bool { return d.Kind == token.IMPORT && d.Is(pkg) }); i >= 0 {
		return s.Memory[i].Path
	}
	return s.Packages.Find(pkg, []string{member})
}

var namedCall = regexp.MustCompile(`^(?:(\w+)\.)?(\w+)\(`)

// Silence returns a line for a cell that ran and showed nothing, if it ends by throwing a result away, or else "".
func Silence(s Scope) string {
	main := slices.IndexFunc(s.Memory, func(d cell.Decl) bool { return d.Is("main") && namedCall.MatchString(d.LastCall) })
	if main < 0 {
		return ""
	}
	call, result := s.Memory[main].LastCall, ""
	match := namedCall.FindStringSubmatch(call)
	pkg, name := match[1], match[2]
	if i := slices.IndexFunc(s.Memory, func(d cell.Decl) bool { return d.Is(name) }); i >= 0 && pkg == "" {
		result = s.Memory[i].Result
	} else if s.Program.Selects(pkg) {
		result = s.Packages.Results(s.pathOf(pkg, name))[name]
	}
	switch {
	case result == "" || result == "error" || name == "Must" || pkg == "io" || strings.HasPrefix(call, "fmt.F") || strings.Contains(call, ")."):
		return ""
	case pkg == "plots" || strings.HasPrefix(result, "*plots."):
		return "[Nothing is shown, as a figure does not show itself. Write show.Plot(" + call + ") to see it.]"
	}
	return "[Nothing is shown, as a value does not show itself. Write show.Value(" + call + ") to see it.]"
}

// hiddenPackage returns a cure if name.member would be right, but for something else of that name.
func (s Scope) hiddenPackage(name, member string) string {
	if !token.IsExported(member) {
		return ""
	}
	if path := s.Packages.Find(name, []string{member}); path == "" || !slices.Contains(s.Packages.Exports(path), member) {
		return ""
	}
	for _, d := range s.Memory {
		if d.Is(name) && d.Kind != token.IMPORT && d.Cell != s.Cell {
			return fmt.Sprintf("the %s %s of %s hides the package %[2]s. Give it another name there, or forget it with the line %%rm %[2]s", d.Kind, name, d.Cell.Name())
		}
	}
	return fmt.Sprintf("your own %s hides the package %[1]s. Give yours another name.", name)
}

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// hiddenName returns a cure if a message is about a name that some other cell
// has taken over, from Go itself or from the saved notebook.
func (s Scope) hiddenName(c complaint) string {
	inLine := identifier.FindAllString(bare(c.cell.Lines[c.line-1]), -1)
	for _, name := range identifier.FindAllString(c.message, -1) {
		i := slices.IndexFunc(s.Memory, func(d cell.Decl) bool { return d.Is(name) && d.Cell != c.cell && d.Cell.Place == 0 })
		if i < 0 || !slices.Contains(inLine, name) {
			continue
		}
		mine := s.Memory[i]
		other := slices.IndexFunc(s.Notebook, func(d cell.Decl) bool {
			return d.Is(name) && d.Cell.ID != mine.Cell.ID && d.Cell.File != mine.Cell.File && (d.Path == "" || d.Path != mine.Path)
		})
		if slices.Contains(predeclared, name) {
			return fmt.Sprintf("the %s of %s hides Go's own %[1]s. Give it another name there, or forget it with the line %%rm %[1]s", name, mine.Cell.Name())
		} else if other >= 0 {
			return fmt.Sprintf("this is the %s of %s. If you mean the one in %s, run that cell again.", name, mine.Cell.Name(), s.Notebook[other].Cell.Name())
		}
	}
	return ""
}

// nearest returns the name that a word is most likely a slip for, or "". A
// capital costs nothing, and the longer the word, the more slips it may have.
func nearest(word string, names []string) (best string) {
	limit := min(len(word)/3, 2) + 1
	for _, name := range slices.Sorted(slices.Values(names)) {
		if d := distance(strings.ToLower(word), strings.ToLower(name)); d < limit && name != word && name != "main" {
			best, limit = name, d
		}
	}
	return best
}

// distance counts the letters to add, drop, change or swap with a neighbour to make one word of another.
func distance(from, to string) int {
	a, b := []rune(from), []rune(to)
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > 2 || len(a) > 100 {
		return max(gap, 3) // too far to matter
	}
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}

// predeclared is go/types' Universe, without the weight of that package in a browser.
var predeclared = strings.Fields(`any append bool byte cap clear close comparable complex complex128 complex64 copy delete error false
	float32 float64 imag int int16 int32 int64 int8 iota len make max min new nil panic print println real recover rune string true
	uint uint16 uint32 uint64 uint8 uintptr`)
