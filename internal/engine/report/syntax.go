package report

import (
	"go/parser"
	"regexp"
	"strings"

	"github.com/invariants/invariants/internal/engine/cell"
)

// A rule gives a cure for the text that matches a pattern. $1 in the cure stands for the first group.
type rule struct{ pattern, cure string }

// firstCure returns the cure of the first rule that matches, or "".
func firstCure(rules []rule, text string) string {
	for _, r := range rules {
		pattern := regexp.MustCompile(r.pattern)
		if match := pattern.FindStringSubmatchIndex(text); match != nil {
			return string(pattern.ExpandString(nil, r.cure, text, match))
		}
	}
	return ""
}

// habits match a line that does not parse, with its strings emptied and its comment removed.
var habits = []rule{
	{`^%%`, "%% must be at the very start of its line."},
	{`^#\s*include\b`, "Go has no #include. Standard packages are imported for you."},
	{`^#\s*define\b`, "Go has no #define. Write a constant: const n = 10"},
	{`#`, "a comment starts with // in Go."},
	{`^(?:def|function|fn)\s+(\w+)`, "a function starts with func, names its types and has braces: func $1(n int) int { … }"},
	{`\blambda\b.*:|=>`, "a function with no name is written func(n int) int { return n + 1 }"},
	{`^class\s+(\w+)`, "Go has no classes. Declare a type: type $1 struct { … }"},
	{`^from\s+\S+\s+import\b|^import\s+[\w.]+(\s+as\s+\w+)?$`, `an import names its package in quotes: import "math". Standard packages are imported for you.`},
	{`^for\s+(\w+)\s+in\s+range\s*\(([^,]*)\)`, "Go counts from 0 like this: for $1 := range $2 { … }"},
	{`^for\s+(\w+)\s+in\s+range\s*\(\s*([^,]*),\s*([^,]*)\)`, "Go counts like this: for $1 := $2; $1 < $3; $1++ { … }"},
	{`^for\b.*\bin\b`, "Go has no in. To visit each item, write: for _, x := range xs { … }"},
	{`^for\s*\(.*;|^for\s+int\s`, "a for has no parentheses and no type: for i := 0; i < n; i++ { … }"},
	{`^(?:\}\s*)?while\b|^do\s*\{`, "Go has no while. Write for in its place, as in: for n > 0 { … }"},
	{`^(?:\}\s*)?elif\b`, "Go has no elif. Write: } else if n > 0 {"},
	{`^(?:\}\s*)?(if|else|for|func|switch)\b.*:$`, "the body of $1 goes between { and }, with no colon before it."},
	{`^(?:int|long|double|float|bool|char|void|string)\s+(\w+)\s*\(`, "a function starts with func, and each type follows its name: func $1(n int) int { … }"},
	{`^(?:int|long|double|float|bool|char|string)\s+(\w+)\s*\[|^(?:int|double)\[\]\s+(\w+)`, "a list is made like this: $1$2 := make([]int, 5)"},
	{`^(?:(?:int|long|double|float|bool|char|string|unsigned|auto|let)\s+)+(\w+)\s*(?:[=;,]|$)`, "a new variable needs no word in front: $1 := 3. To name its type, write var $1 int."},
	{`\brange\s*\(\s*([^,()]*),\s*([^,()]*)\)`, "range starts at 0. To count from elsewhere, write: for i := $1; i < $2; i++ { … }"},
	{`\)\s*->\s*([\w\[\]]+)`, "the type of the result needs no arrow: func f(n int) $1 { … }"},
	{`\s(?i:xor)\s+[\w(]`, "Go writes XOR as ^."},
	{`^(type|range|map|func|var|go|select|default|case|chan|const|package|interface|struct)\s*:?=`, "$1 is one of Go's own words, so choose another name."},
	{`\b(and|or|not)\s`, "Go writes and, or and not as &&, || and !."},
	{`\s(in)\s`, "Go has no in. To look for an item, write slices.Contains(xs, x)."},
	{`\?.*:|\S\s+if\s[^{]*\selse\s[^{]*$`, "Go has no expression that chooses. Use a statement: if n > 0 { … } else { … }"},
	{`(?:^|[\s(=])(\+\+|--)(\w+)`, "$1 goes after the variable, as a statement of its own: $2$1"},
	{`\w(\+\+|--)\s*[)\],]|=[^;]*\w(\+\+|--)\s*;?$`, "++ and -- are statements in Go, and have no value. Put each on a line of its own."},
	{`\bf""`, `Go has no f-strings. Write fmt.Sprintf("%d beans", n), or fmt.Println(n, "beans").`},
	{`'[^'\\]{2,}'|'''`, `text goes in double quotes: "beans". Single quotes are for one character.`},
	{`[=(]\s*\[[^\]]*\]\s*(?:$|[),;*])|=\s*\{`, "a list names its type and uses braces: []int{1, 2, 3}"},
	{`^(?:\}\s*else\s+)?if\s[^;]*[^=!<>:]=[^=][^;]*$`, "= assigns. To compare, write ==."},
	{`^(?:if|for)\s*\(.*\)\s*\w[^{]*$`, "the body of an if or a for needs braces, however short it is."},
	{`^\{$`, "{ must be on the same line as its if, for or func."},
}

const untypedParameter = "each parameter needs a name and then a type: func f(n int, xs []int)"

// complaints match the parser's message.
var complaints = []rule{
	{`'else'$`, "else must be on the same line as the bracket before it: } else {"},
	{`'ILLEGAL'$|^illegal character|^curly quotation`, "text copied from a page can bring characters that only look right, such as − for -. Type that one again."},
	{`^(?:unexpected newline|unexpected semicolon or newline|expected '[;{]', found (?:newline|'\{'))`, "the body of an if, for or func needs braces, and its { must be on the same line."},
	{`^missing ',' before newline`, "if the list ends here, a closing bracket is missing. If it goes on, end the line with a comma."},
	{`^missing parameter (?:type|name)`, untypedParameter},
	{`^string literal not terminated`, `a closing " is missing.`},
	{`'EOF'$`, "a bracket is still open at the end of the cell."},
}

var (
	textOrComment = regexp.MustCompile(`"(?:\\.|[^"\\])*"|` + "`[^`]*`" + `|'(?:\\.[^']*|[^'\\])'|//.*`)
	floorDivision = regexp.MustCompile(`[\w)]\s*//\s*\w+\s*\)`)
	namedFunction = regexp.MustCompile(`^func\s*(\(.*\))?\s*\pL\w*[(\[]`)
)

// bare returns a line's code, with its strings emptied.
func bare(line string) string {
	return strings.TrimSpace(textOrComment.ReplaceAllStringFunc(line, func(found string) string {
		if strings.HasPrefix(found, "//") {
			return ""
		}
		return `""`
	}))
}

// Syntax returns the error of a cell that does not parse.
func Syntax(c *cell.Cell, fault *cell.SyntaxError) *Error {
	line := c.Lines[fault.Line-1]
	if strings.HasPrefix(line, "%%") { // the parser saw the start of main here
		return At(c, fault.Line, 0, "SyntaxError", "the code above %% is not finished").Hint("a } is most likely missing.")
	}
	e := At(c, fault.Line, fault.Column, "SyntaxError", fault.Message)
	if strings.HasPrefix(fault.Message, "missing ','") && floorDivision.MatchString(line) {
		return e.Hint("// starts a comment in Go. One / divides whole numbers, and drops the remainder.")
	}
	return e.Hint(syntaxCure(bare(line), fault))
}

func syntaxCure(code string, fault *cell.SyntaxError) string {
	if cure := firstCure(habits, code); cure != "" {
		return cure
	}
	if cure := firstCure(complaints, fault.Message); cure != "" {
		return cure
	}
	_, notExpression := parser.ParseExpr(code)
	switch {
	case fault.InMain && (strings.HasPrefix(code, "import") || namedFunction.MatchString(code)):
		return "imports and named functions go above the %% line. Everything below it is the body of main."
	case !strings.HasPrefix(fault.Message, "expected declaration"):
		return ""
	case fault.InMain || strings.HasPrefix(code, "}"):
		return "there may be one } too many."
	case notExpression == nil && !strings.HasSuffix(code, ")"):
		return "a value is not shown by itself. Put %% on a line above, and write show.Value(…) round the value."
	}
	return "statements need a line with %% above them. Only declarations (func, type, var, const, import) can stand without it."
}
