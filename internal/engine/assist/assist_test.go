package assist

import (
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/engine"
)

func session(t *testing.T) *engine.Session {
	t.Helper()
	t.Parallel()
	s, err := engine.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	_, err = s.Run(t.Context(), `import str "strings"
// bowl holds beans.
type bowl struct {
	beans int // how many
	*big.Int
}
// spill empties the bowl.
func (b *bowl) spill() {}
// fill makes a bowl.
func fill(n int) bowl { return bowl{beans: n} }
const (
	// größe is a size.
	größe = 3
)`)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// In these cells, ‸ is the cursor.
func cursorIn(marked string) (source string, cursor int) {
	return strings.Replace(marked, "‸", "", 1), strings.Index(marked, "‸")
}

func TestComplete(t *testing.T) {
	s := session(t)
	for marked, want := range map[string]string{
		"fil‸":                                           "filepath fill",
		"grö‸":                                           "größe",
		"str.ToUp‸":                                      "ToUpper ToUpperSpecial",
		"%%\nbits.OnesCount6‸4(1)":                       "OnesCount64",
		"%%\nb := fill(1)\nb.be‸":                        "beans",
		"%%\nb := fill(1)\nb.‸\nprintln(b)":              "…spill",
		"%%\nfill(1).Bit‸":                               "Bit BitLen Bits",
		"%%\nb := fill(1)\nif b.be‸":                     "beans",
		"%%\nb := fill(1)\nfor i := 0; i<b.be‸":          "beans",
		"%%\nb := fill(1)\nswitch {\ncase b.be‸":         "beans",
		"%%\nb := fill(1)\nfmt.Println(1, b.sp‸\nx := 2": "spill",
		"%%\nb := fill(1)\nnope(b.sp‸)":                  "spill",
		"b := fill(1)\nb.sp‸":                            "spill",
		"%%\nx := bowl{bea‸}":                            "beans",
		"%%\nzz1 := 1\n{ zz2 := 2 }\nzz‸\nzz3 := 3":      "zz1",
		"func f(heaps []int) {\n\tfor range hea‸":        "heap heaps",
		"func twice() {}\n%%\ntwi‸":                      "twice",
		"%%\n)) oops\nfmt.Sprintl‸":                      "Sprintln",
		"%%\nfallt‸":                                     "fallthrough",
		"%noa‸":                                          "%noautoget",
		"import \"math/bi‸\"":                            "math/big math/bits",
		"import (\n\"os\"\nb \"math/bit‸":                "math/bits",
		"%%\nprintln(\"fil‸\")":                          "",
		"// fil‸":                                        "",
		"!fil‸":                                          "",
		"%%bash\nfil‸":                                   "",
		"nothing.‸":                                      "",
		"import \"example.test/absent\"\n%%\nabsent.‸":   "",
	} {
		source, cursor := cursorIn(marked)
		_, candidates := Complete(t.Context(), s, source, cursor)
		var names []string
		for _, c := range candidates {
			names = append(names, c.Name)
		}
		if among, ok := strings.CutPrefix(want, "…"); strings.Join(names, " ") != want && (!ok || !slices.Contains(names, among)) {
			t.Errorf("%q: got %q, want %q", marked, names, want)
		}
	}
}

func TestExplain(t *testing.T) {
	s := session(t)
	for marked, want := range map[string]string{
		"fi‸ll":                          "func fill(n int) bowl\n\nfill makes a bowl.",
		"%%\nfill(max(1, 2), ‸":          "func fill(n int) bowl",
		"%%\nb := fill(1)\nb.spill‸()":   "func (*bowl).spill()\n\nspill empties the bowl.",
		"%%\n_ = fill(1).beans‸":         "field beans int\n\nhow many",
		"%%\nsome‸thing := []int{}":      "var something []int",
		"// own is new.\nfunc own‸() {}": "func own()\n\nown is new.",
		"größe‸":                         "const größe untyped int = 3\n\ngröße is a size.",
		"%%\nslices.Sort(‸)":             "func slices.Sort[S ~[]E, E cmp.Ordered](x S)\n\nSort sorts",
		"var x big.Int‸":                 "type big.Int struct {\n}\nfunc (*big.Int).Abs",
		"%%\nst‸r.ToUpper(\"\")":         "package strings // import \"strings\"\n\nPackage strings",
		"%%\nlen‸(\"\")":                 "func len(v Type) int\n\nThe len built-in",
		"%%\nunknown‸":                   "",
		"‸":                              "",
	} {
		source, cursor := cursorIn(marked)
		if got := Explain(t.Context(), s, source, cursor); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %.200q, want %q", marked, got, want)
		}
	}
}
