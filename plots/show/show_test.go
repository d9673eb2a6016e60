package show_test

import (
	"bytes"
	"image/gif"
	"image/png"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/plots/show"
)

const setUp = `!*rm -f go.work && go work init . "$(cd "$GONB_DIR" && go list -m -f {{.Dir}})"
%noautoget
import "github.com/invariants/invariants/plots/show"

// A square is a black figure with one white pixel.
type square int

func (s square) Description() string { return fmt.Sprint("square ", int(s)) }
func (s square) Render() (*image.RGBA, error) {
	if s < 0 {
		return nil, errors.New("no such square")
	}
	picture := image.NewRGBA(image.Rect(0, 0, 20, 20))
	for i := range 400 {
		picture.Set(i%20, i/20, color.Black)
	}
	picture.Set(int(s), 5, color.White)
	return picture, nil
}`

// TestInANotebook runs cells for real, since show talks to a kernel and may end the program.
func TestInANotebook(t *testing.T) {
	session, err := engine.Open(".")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	if _, err := session.Run(t.Context(), setUp); err != nil {
		t.Fatal(err)
	}
	run := func(t *testing.T, body string) []notebook.Output {
		t.Helper()
		outputs, err := session.Run(t.Context(), "%%\n"+body)
		if err != nil || len(outputs) == 0 {
			t.Fatalf("%s: %d outputs, %v", body, len(outputs), err)
		}
		return outputs
	}

	t.Run("bad input is one sentence and the cell ends there", func(t *testing.T) {
		for body, want := range map[string]string{
			`show.Slider("n", 1, 9, 10)`:                 `Choose "n" from 1 to 9; 10 is outside that range.`,
			`show.Must(0, errors.New("n is too large"))`: "n is too large.",
			`show.Plot(square(-1))`:                      "No such square.",
			`show.NewTable("a").Row(1, 2)`:               "The table has 1 columns, but a row has 2 values.",
			`show.Choice("c")`:                           `The choice "c" has no options.`,
			`show.Animate([]square{})`:                   "An animation needs 1 to 100 frames, and this one has 0.",
			`show.Text("a", ""); show.Text("a", "")`:     `Two controls in this cell have the label "a"; give each its own.`,
		} {
			outputs := run(t, body+"\nshow.Printf(\"not reached\")")
			if got := outputs[len(outputs)-1].Data.Text("text/plain"); got != want {
				t.Errorf("%s: got %q, want %q", body, got, want)
			}
		}
	})

	t.Run("a reader's text stays text", func(t *testing.T) {
		for _, out := range run(t, `s := "<img src=x> $a$"
			show.Printf("%s", s); show.Text(s, s); show.Formula("%s", s)
			t := show.NewTable(s); t.Row(s); t.Show()
			for range show.Progress(s, 1) {}
			show.Require(false, "%s", s)`) {
			rich := out.Data.Text("text/html") + out.Data.Text("text/markdown")
			if strings.Contains(rich, "<img") || strings.Contains(rich, "$a$") || !strings.Contains(rich, "img src=x") {
				t.Errorf("got %q", rich)
			}
		}
	})

	t.Run("long output is cut", func(t *testing.T) {
		outputs := run(t, `t := show.NewTable("n"); for n := range 100000 { t.Row(n) }; t.Show(); show.Printf("%s", strings.Repeat("é", 1e6))`)
		if table := outputs[0].Data.Text("text/plain"); !strings.Contains(table, "   29\n… 99960 more …\n99990\n") {
			t.Errorf("got %q", table)
		}
		if text := outputs[1].Data.Text("text/plain"); len(text) > 9000 || !strings.Contains(text, "996000 more characters") {
			t.Errorf("got %d bytes", len(text))
		}
	})

	t.Run("figures decode to what was drawn", func(t *testing.T) {
		outputs := run(t, `show.Plot(square(3)); show.Animate([]square{3, 3, 7})`)
		picture := show.Must(png.Decode(bytes.NewReader(show.Must(outputs[0].Data.Bytes("image/png")))))
		white, _, _, _ := picture.At(3, 5).RGBA()
		black, _, _, _ := picture.At(4, 5).RGBA()
		if white != 0xffff || black != 0 || outputs[0].Data.Text("text/plain") != "square 3" {
			t.Errorf("got pixels %x and %x, and %v", white, black, outputs[0].Data.Text("text/plain"))
		}
		film := show.Must(gif.DecodeAll(bytes.NewReader(show.Must(outputs[1].Data.Bytes("image/gif")))))
		if len(film.Image) != 3 || film.Image[2].Rect.String() != "(3,5)-(8,6)" {
			t.Errorf("got %d frames, the last at %v", len(film.Image), film.Image[len(film.Image)-1].Rect)
		}
	})

	t.Run("live controls take the reader's values", func(t *testing.T) {
		var program *engine.Program
		err := session.Execute(t.Context(), engine.Request{
			Source: "%%\n" + `show.Printf("%d %s %s", show.Slider("n", 1, 9, 5), show.Choice("c", "a", "b"), show.Text("t", "x"))`,
			Emit:   func(output.Event) {}, Live: func(p *engine.Program) { program = p; _ = p.Keep() },
		})
		if err != nil {
			t.Fatal(err)
		}
		for want, values := range map[string]map[string]string{"2 b y": {"n": "2", "c": "b", "t": "y"}, "9 a x": {"n": "99", "c": "gone"}} {
			var got output.Collector
			if err := program.Rerun(t.Context(), values, got.Add); err != nil {
				t.Fatal(err)
			}
			if outputs := got.Outputs(); outputs[3].Data.Text("text/plain") != want || outputs[0].Data[pipe.MIMEControl] == nil {
				t.Errorf("%v: got %v, want %q", values, outputs, want)
			}
		}
	})
}

func TestEachRunOfACellHasItsOwnValuesLabelsAndEnd(t *testing.T) {
	cell := func() {
		defer func() { _ = recover() }()
		n := show.Slider("n", 0, 9, 1)
		show.Require(n > 0, "no beans")
		show.Printf("%d", 12/n)
	}
	for _, c := range []struct {
		values map[string]string
		want   string
	}{{map[string]string{"n": "3"}, "4"}, {map[string]string{"n": "0"}, "No beans."}, {nil, "12"}} {
		var got []pipe.Display
		display.Run(c.values, func(d pipe.Display) { got = append(got, d) }, cell)
		if len(got) != 2 || got[1].Data[display.Plain] != c.want || (got[0].Data[pipe.MIMEControl] != nil) != (c.values != nil) {
			t.Errorf("%v: got %v, want %q", c.values, got, c.want)
		}
	}
}

// A cell that draws nothing must not pay for linking gonum/plot.
func TestShowAndExerciseDoNotImportGonum(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", ".", filepath.Join("..", "..", "notebooks", "exercise")).Output()
	if err != nil || strings.Contains(string(imports), "gonum.org") {
		t.Errorf("%v\n%s", err, imports)
	}
}
