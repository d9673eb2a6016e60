package show_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image"
	"image/gif"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/plots/show"
)

// A strip is a blank figure of some width.
type strip int

func (s strip) Description() string { return fmt.Sprint("heap ", int(s)) }
func (s strip) Render() (*image.RGBA, error) {
	return image.NewRGBA(image.Rect(0, 0, 2*int(s)+2, 10+int(s))), nil
}
func (s strip) Targets() map[string]image.Rectangle {
	return map[string]image.Rectangle{"take 1": image.Rect(1, 2, 4, 8), "take 9": image.Rect(0, 0, 1, 1)}
}

// shown runs a cell, and returns its displays and their text.
func shown(values map[string]string, cell func()) (displays []pipe.Display, text string) {
	display.Run(values, func(d pipe.Display) {
		displays, text = append(displays, d), text+fmt.Sprint(d.Data[display.Plain], "|")
	}, cell)
	return displays, text
}

func takeAway(heap int, example ...string) func() {
	return func() {
		heap := heap
		show.Play("game", show.Game{
			Moves: func(offer show.Offer) {
				for take := 1; take <= min(2, heap); take++ {
					offer(fmt.Sprint("take ", take), func() { heap -= take })
				}
			},
			Draw: func() show.Figure { return strip(heap) },
		}, example...)
		show.Printf("left: %d", heap)
	}
}

func TestABoardReplaysTheReadersMovesOrElseItsExample(t *testing.T) {
	attended := map[string]string{pipe.KeyAttended: ""}
	displays, _ := shown(attended, takeAway(5, "take 2"))
	control := displays[0].Data[pipe.MIMEControl].(map[string]any)
	if got := fmt.Sprint(control["options"], control["targets"]); got != "[take 1 take 2] [1 2 3 6 0 0 0 0]" {
		t.Error(got)
	}
	game := map[string]string{pipe.KeyAttended: "", pipe.KeyIfDefault("game", control["default"].(string)): "take 2\ntake 2\ntake 2\ntake 1"}
	for _, c := range []struct {
		values map[string]string
		cell   func()
		want   string
	}{
		{nil, takeAway(5, "take 2"), "heap 3|game = take 2 (a worked example: run the cell to play, or edit the moves in its code)|left: 3|"},
		{attended, takeAway(5, "take 2"), "heap 5|game = 0 moves (run the cell to play on)|left: 5|"},
		{game, takeAway(5, "take 2"), "|heap 0|game = 3 moves (run the cell to play on)|left: 0|"}, // the third click came too soon
		{game, takeAway(6, "take 2"), "heap 6|game = 0 moves (run the cell to play on)|left: 6|"},
		{game, takeAway(5, "take 1"), "heap 5|game = 0 moves (run the cell to play on)|left: 5|"},
		{nil, takeAway(5, "take 3"), `Move 1 of the example, "take 3", cannot be played, so edit or delete it: the legal moves there are "take 1", "take 2".|`},
		{nil, takeAway(1, "take 1", "take 1"), `Move 2 of the example, "take 1", cannot be played, so edit or delete it: the game is over by then.|`},
	} {
		if _, got := shown(c.values, c.cell); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestAFaultyGameGetsASentence(t *testing.T) {
	draw := func() show.Figure { return strip(1) }
	for want, game := range map[string]show.Game{
		"needs both":         {Draw: draw},
		"returned no figure": {Moves: func(show.Offer) {}, Draw: func() show.Figure { return nil }},
		"must be one line":   {Moves: func(offer show.Offer) { offer("a\nb", func() {}) }, Draw: draw},
		"has no function":    {Moves: func(offer show.Offer) { offer("a", nil) }, Draw: draw},
		"Two moves have":     {Moves: func(offer show.Offer) { offer("a", func() {}); offer("a", func() {}) }, Draw: draw},
		"at most 1000 moves": {Draw: draw, Moves: func(offer show.Offer) {
			for i := 0; ; i++ {
				offer(fmt.Sprint(i), func() {})
			}
		}},
	} {
		if _, got := shown(nil, func() { show.Play("game", game) }); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAGuessEndsTheCellUntilItIsMade(t *testing.T) {
	cell := func() { show.Printf("[%s]", show.Guess("Which?", "a", "b")) }
	for want, values := range map[string]map[string]string{
		"Guess, then reveal: Which?\na · b|[]|":                       nil,
		"Guess, then reveal: Which?\na · b (run the cell to choose)|": {pipe.KeyAttended: "", "Which?": "gone"},
		"Which?\nYou guessed: b|[b]|":                                 {pipe.KeyAttended: "", "Which?": "b"},
	} {
		if _, got := shown(values, cell); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestABoxShowsBackWhatItRead(t *testing.T) {
	for typed, want := range map[string]string{
		"1,500": "Read as 2 numbers: 1 500", "1,000": "Read as 1 number: 1000", "1 << 30 3": "Read as 2 numbers: 1073741824 3",
		"": "Read as no numbers.", "2.5": `"2.5" is not a whole number.`,
	} {
		if _, got := shown(map[string]string{"bowls": typed}, func() { show.Ints("bowls", "7") }); !strings.HasSuffix(got, "|"+want+"|") {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestFormulasKeepTheirSignsAmongWords(t *testing.T) {
	for tex, want := range map[string]string{
		`a<b`:                      `a\lt b`,
		`\text{a<b} > \frac{a}{b}`: `\text{a}{\lt}\text{b} \gt  \frac{a}{b}`,
		`\textbf {x {y>z} \} $}<`:  `\textbf {x {y}}{\gt}\textbf{{z} \} \$}\lt `,
		`\\<\$é\`:                  `\\\lt \$é\ `,
		strings.Repeat("é", 4000):  strings.Repeat("é", 4000),
	} {
		if displays, _ := shown(nil, func() { show.Formula("%s", tex) }); displays[0].Data["text/markdown"] != "$$"+want+"$$" {
			t.Errorf("%.40s: got %.80q", tex, displays[0].Data["text/markdown"])
		}
	}
}

func TestFramesMayDifferInSize(t *testing.T) {
	displays, _ := shown(nil, func() { show.Animate([]strip{3, 9, 5}) })
	film := show.Must(gif.DecodeAll(bytes.NewReader(displays[0].Data["image/gif"].([]byte))))
	if corner, _, _, _ := film.Image[0].At(19, 18).RGBA(); len(film.Image) != 3 || film.Image[0].Rect.Size() != image.Pt(20, 19) || corner != 0xffff {
		t.Errorf("%d frames, the first %v", len(film.Image), film.Image[0].Rect)
	}
}

func TestATableIsSavedWholeAndItsTextStaysText(t *testing.T) {
	long := strings.Repeat("é,\"\n", 200)
	rows := []struct {
		value any
		want  string
	}{
		{-7, "-7"}, {-0.5, "-0.5"}, {"-1.50", "-1.50"}, {"81%", "81%"}, {big.NewInt(-3), "-3"}, {true, "yes"}, {"", ""}, {[]int{1, 2}, "[1 2]"},
		{"=1+1", "'=1+1"}, {" \t@x", "' \t@x"}, {"+A1", "'+A1"}, {"-2+3", "'-2+3"}, {fmt.Errorf("=x"), "'=x"},
		{"0110", "'0110"}, {"1/2", "'1/2"}, {"1e5", "'1e5"}, {"20971522097152209", "'20971522097152209"}, {long, long},
	}
	table, want := show.NewTable("=name"), [][]string{{"'=name"}}
	for i := range 100 * len(rows) {
		table.Row(rows[i%len(rows)].value)
		want = append(want, []string{rows[i%len(rows)].want})
	}
	path := filepath.Join(t.TempDir(), "table.csv")
	if _, said := shown(nil, func() { show.Save(table, path); show.Save(table, "t.xlsx") }); said != "Saved "+path+`.|Cannot save "t.xlsx": the name of a table must end in .csv.|` {
		t.Error(said)
	}
	content, marked := bytes.CutPrefix(show.Must(os.ReadFile(path)), []byte("\uFEFF"))
	if got := show.Must(csv.NewReader(bytes.NewReader(content)).ReadAll()); !marked || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("%d rows, beginning %q", len(got), got[:len(rows)])
	}
}
