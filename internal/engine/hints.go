package engine

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/cell"
)

func syntaxError(c *cell.Cell, fault *cell.SyntaxError) *Error {
	e := pointAt(c, fault.Line, fault.Column, "SyntaxError", fault.Message)
	text := strings.TrimSpace(c.Lines[fault.Line-1])
	switch {
	case strings.HasPrefix(text, "%%"):
		e.hint("%%%% must be at the very start of its line, and outside every bracket.")
	case strings.HasPrefix(text, "while ") || strings.HasPrefix(text, "while("):
		e.hint("Go has no while. Write for in its place, as in: for n > 0 { … }")
	case strings.HasSuffix(fault.Message, "'else'"):
		e.hint("else must be on the same line as the bracket before it: } else {")
	case strings.HasSuffix(fault.Message, "'ILLEGAL'") || strings.HasPrefix(fault.Message, "illegal character") || strings.HasPrefix(fault.Message, "curly quotation"):
		e.hint("text copied from a page can bring characters that only look right, such as − for -. Type that one again.")
	case fault.InMain && (strings.HasPrefix(text, "import") || namedFunction.MatchString(text)):
		e.hint("imports and named functions go above the %%%% line. Everything below it is the body of main.")
	case strings.HasPrefix(fault.Message, "expected declaration") && !fault.InMain && !strings.HasPrefix(text, "}"):
		e.hint("statements need a line with %%%% above them. Only declarations (func, type, var, const, import) can stand without it.")
	case strings.HasPrefix(fault.Message, "expected declaration"):
		e.hint("there may be one } too many.")
	case strings.HasPrefix(fault.Message, "missing ',' before newline"):
		e.hint("if the list ends here, a closing bracket is missing. If it goes on, end the line with a comma.")
	case strings.HasSuffix(fault.Message, "'EOF'"):
		e.hint("a bracket is still open at the end of the cell.")
	}
	return e
}

var namedFunction = regexp.MustCompile(`^func\s*(\(.*\))?\s*\pL\w*[(\[]`)

func (s *Session) importError(d cell.Decl, missing *build.MissingError) *Error {
	if strings.HasPrefix(d.Path, build.OwnModule+"/") {
		e := pointAt(d.Cell, d.Line, 0, "ImportError", fmt.Sprintf("cannot find the package %q", d.Path))
		e.hint("run the set-up cell at the top of the notebook first. If this is that cell, check the name, and that the notebook is inside the course's folder.")
		return e
	}
	e := pointAt(d.Cell, d.Line, 0, "ImportError", missing.Error())
	if first, _, _ := strings.Cut(d.Path, "/"); !s.builder.AutoGet && strings.Contains(first, ".") {
		e.hint("%%noautoget is on. Put %%autoget in the cell to fetch the package.")
	}
	return e
}

var undefinedName = regexp.MustCompile(`^undefined: ([\pL_][\pL\pN_]*)$`)

// addHint suggests a cause for one of the compiler's messages.
func (x *execution) addHint(e *Error, c *cell.Cell, message string, program *cell.Program) {
	var name string
	if match := undefinedName.FindStringSubmatch(message); match != nil {
		name = match[1]
	}
	count, wasLocal := x.locals[name]
	switch {
	case c != x.cell:
		e.hint("that line is in an earlier cell, and no longer fits what has been declared since. Correct and run that cell, or forget its declaration with %%rm NAME.")
	case wasLocal:
		e.hint("%s was declared below %%%% in In[%d], so it lasted only for that run. To keep it for later cells, write var %[1]s = … above the %%%% line.", name, count)
	case name != "" && program.Selects(name):
		e.hint("if %s is a package, run the set-up cell at the top of the notebook first, or import it. After a restart, every cell must be run again.", name)
	case name != "":
		e.hint("check the spelling. If another cell declares %s, run that cell first.", name)
	case strings.HasPrefix(message, "declared and not used"):
		e.hint("Go refuses a variable that nothing reads. Print it, or declare it with var above the %%%% line to keep it for later cells.")
	case strings.HasSuffix(message, " is not used"):
		e.hint("a value is not shown by itself. Print it with fmt.Println(…).")
	}
}
