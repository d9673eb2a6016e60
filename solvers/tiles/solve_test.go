package tiles

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// solve runs Solve and checks the evidence that comes with the verdict.
func solve(t rapid.TB, digits string, rule Rule) Verdict {
	t.Helper()
	v, err := Solve(digits, rule)
	if err != nil {
		t.Fatal(err)
	}
	if v.Cut != nil && spell(v.Cut) != digits {
		t.Fatalf("%v is not a cut of %s", v.Cut, digits)
	}
	if !strings.HasSuffix(v.Reason, ".") || len(v.Reason) > 3000 {
		t.Fatalf("%s has the reason %q", digits, v.Reason)
	}
	var last Row
	for row := range v.Replay() {
		if last != nil && len(row) >= len(last) {
			t.Fatalf("%s: a move of %v merges nothing in %v", digits, v.Moves, last)
		}
		last = row
	}
	if v.Good != (len(last) == 1) {
		t.Fatalf("%s: good is %v, but the moves end at %v", digits, v.Good, last)
	}
	for _, move := range v.Moves {
		if strings.HasPrefix(move.String(), "swipe") != (rule == Swipe) {
			t.Fatalf("%s: %v is not allowed under %v", digits, move, rule)
		}
	}
	return v
}

func compareWithSearch(t rapid.TB, digits string) {
	t.Helper()
	for _, rule := range rules {
		want, err := Search(digits, rule)
		if err != nil {
			t.Fatal(err)
		}
		if v := solve(t, digits, rule); v.Good != want.Good {
			t.Fatalf("%s under %v: the search says good is %v, but: %s", digits, rule, want.Good, v.Reason)
		}
	}
}

// The examples of Code Golf Stack Exchange, question 24589.
func TestPublishedRows(t *testing.T) {
	for want, list := range map[bool]string{
		true:  "8224 2222 22048 20482048 2048 000040000000 22222222",
		false: "20482 210241024 2047 11",
	} {
		for digits := range strings.FieldsSeq(list) {
			for _, rule := range rules {
				if v := solve(t, digits, rule); v.Good != want {
					t.Errorf("%s under %v: %s", digits, rule, v.Reason)
				}
			}
		}
	}
}

func eachString(alphabet string, length int, prefix string, visit func(string)) {
	visit(prefix)
	if len(prefix) < length {
		for _, c := range alphabet {
			eachString(alphabet, length, prefix+string(c), visit)
		}
	}
}

func TestEveryShortString(t *testing.T) {
	eachString("0123456789", 5, "", func(digits string) {
		checkCuts(t, digits)
		compareWithSearch(t, digits)
	})
	var differ []string
	eachString("0248", 8, "", func(digits string) {
		compareWithSearch(t, digits)
		if len(digits) <= 6 && solve(t, digits, Swipe).Good != solve(t, digits, Free).Good {
			differ = append(differ, digits)
		}
	})
	if !slices.Equal(differ, []string{"224422", "448844"}) {
		t.Errorf("the rules differ on %v", differ)
	}
}

// splitRow draws a row that merges freely, with some empty cells.
func splitRow(t *rapid.T) Row {
	row := Row{cells.Draw(t, "total")}
	for range rapid.IntRange(0, 12).Draw(t, "splits") {
		i := rapid.IntRange(0, len(row)-1).Draw(t, "at")
		if row[i] > 1 {
			row = slices.Replace(row, i, i+1, row[i]-1, row[i]-1)
		} else {
			row = slices.Insert(row, i, 0)
		}
	}
	return row
}

func TestRandomRowsAndNearMisses(t *testing.T) {
	check(t, func(t *rapid.T) {
		row := splitRow(t)
		compareWithSearch(t, mistype(t, spell(row)))
		i := rapid.IntRange(0, len(row)-1).Draw(t, "swap")
		row[0], row[i] = row[i], row[0]
		compareWithSearch(t, spell(row))
	})
}

func TestReasons(t *testing.T) {
	for _, c := range []struct{ digits, cut, reason string }{
		{"", "", "no tile"},
		{"00", "0 0", "no tile"},
		{"040", "0 4 0", "already a single tile"},
		{"8224", "8 2 2 4", "the total, 16, is a power of two. It becomes one tile in 3 swipes."},
		{"2047", "", "no cut gets past digit 4, because 7 does"},
		{"2" + strings.Repeat("7", 99), "", "digit 2, because 777777777777… does"},
		{"20482", "2048 2", "add up to 2050, which is not a power of two"},
		{spell(Row{64, 63}), Row{64, 63}.String(), "add up to 2^64 + 9223372036854775808, which"},
		{spell(Row{128, 64, 1}), Row{128, 64, 1}.String(), "add up to 2^128 + … + 2, which"},
		{"210241024", "2 1024 1024", "tile 2 (1024) does not divide the sum before it (2)"},
		{"2256", "2 256", "tile 2 (256) does not"},
		{"2204828", "2 2 0 4 8 2 8", "tile 6 (8) does not divide the sum before it (18)"},
		{"224422", "2 2 4 4 2 2", "by swipes: either swipe gives 4 8 4, where tile 2 (8)"},
		{"224444444", "2 2 4 4 4 4 4 4 4", "4 swipes"},
		{"224448422", "2 2 4 4 4 8 4 2 2", "1 swipe must lead to 4 4 8 8 4 4, and then either swipe gives 8 16 8"},
		{"22444161644422", "2 2 4 4 4 16 16 4 4 4 2 2", "a left swipe gives a row where tile 2 (8) does not divide the sum before it (4), and a right swipe one where tile 4 (32)"},
	} {
		if v := solve(t, c.digits, Swipe); v.Cut.String() != c.cut || !strings.Contains(v.Reason, c.reason) {
			t.Errorf("%s: cut %v and reason %q, want %s and %q", c.digits, v.Cut, v.Reason, c.cut, c.reason)
		}
	}
}

func TestReplayGivesRowsToKeep(t *testing.T) {
	var rows []string
	for row := range solve(t, "80224", Free).Replay() {
		rows = append(rows, row.String())
		clear(row)
	}
	if want := []string{"8 2 2 4", "8 4 4", "8 8", "16"}; !slices.Equal(rows, want) {
		t.Errorf("got %q, want %q", rows, want)
	}
}

func TestLongRows(t *testing.T) {
	good := []string{"2048s-good", "2s-good", "deep", "deep-mirrored"}
	for _, row := range longRows {
		digits := row.make(100_000)
		for _, rule := range rules {
			v, err := Solve(digits, rule)
			if err != nil || v.Good != slices.Contains(good, row.name) || len(v.Reason) > 500 {
				t.Errorf("%s under %v: %v, %s", row.name, rule, err, v.Reason)
			}
		}
	}
}

func TestTileOfAMillionDigits(t *testing.T) {
	const tile Tile = 3_321_928
	digits := tile.String()
	if v, _ := Solve(digits+"0"+digits, Swipe); !v.Good || !slices.Equal(v.Cut, Row{tile, 0, tile}) {
		t.Error(v.Reason)
	}
	i := len(digits) / 2
	if v, _ := Solve(digits[:i]+strconv.Itoa(int(digits[i]-'0')^1)+digits[i+1:], Swipe); v.Good || v.Cut != nil {
		t.Errorf("with its middle digit changed: %s", v.Reason)
	}
}

func TestSearchGrowsAndGivesUp(t *testing.T) {
	for n := range 10 {
		got, err := Search(strings.Repeat("2048", n+1)+"2", Swipe)
		if err != nil || got.Good || got.Rows < 2<<n {
			t.Errorf("%d 2048s and a 2: %+v, %v; want a row for each of the %d cuts", n+1, got, err, 2<<n)
		}
	}
	_, err := Search(strings.Repeat("2048", 16)+"2", Free)
	wantError(t, err, "gave up after 500000 rows")
	_, err = Search(strings.Repeat("2", 100_001), Free)
	wantError(t, err, "gave up")
}

func FuzzSolve(f *testing.F) {
	for _, seed := range []string{"8224", "224422", "2 0\r\n48", "2047", "2,2", spell(Row{104, 103, 103})} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		digits, err := onlyDigits(text)
		if err != nil {
			wantError(t, err, "character")
			return
		}
		if len(digits) <= 16 {
			checkCuts(t, digits)
			compareWithSearch(t, digits)
		} else if len(digits) <= 1000 && solve(t, digits, Swipe).Good && !solve(t, digits, Free).Good {
			t.Errorf("%s merges by swipes, but not freely", digits)
		}
	})
}
