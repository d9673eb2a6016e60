package beanfile

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/invariants/invariants/solvers/beans"
)

func init() { _ = flag.Set("rapid.seed", "334") }

func spell(piles []beans.BigPile) string {
	items := make([]string, len(piles))
	for i, p := range piles {
		items[i] = fmt.Sprintf("%v:%v", p.Position, p.Count)
	}
	return strings.Join(items, " ")
}

// forms lists, for some piles, the files that must give them.
var forms = map[string][]string{
	"0:2 1:0 2:1200": {
		"2 0 1200", "2,0,1200\n", "2, 0, 1200,\n", "2;0;1200", "2\t0\t1200", "| 2 | 0 | 1200 |", "2,0,1200,,",
		"[2, 0, 1200]", "[2 0 1200]", `"2","0","1,200"`, "2 0 1,200", "2;0;1,200", "2;0;1\u00a0200", "2.0,0.0,1.2E+03",
		"2^1 0 1_200", "２，０，１２００",
		"2\n0\n1200", "2\n\n0\n  \n1200\n\n", "2,\n0,\n,\n1200,\n", ",2\n,0\n,1200", "2\n0\n1,200",
		"count\n2\n0\n1200", "Bowls\n2\n0\n1200", "Column1\n2\n0\n1200", "Bohnen\n2\n0\n1200", "豆\n2\n0\n1200",
		"Project Euler 334\n2\n0\n1200", "Week 3\n\n2\n0\n1200", "Week 3\nbeans\n2\n0\n1200", "2026-03-01\nbeans\n2\n0\n1200",
		"Beans by position\n2\n0\n1200", "# positions and counts\n2 0 1200", "# count by position\n2 0 1200", "Beans in bowls\n2,0,1200", "Beans, by bowl\n2\n0\n1200", "# mine\n2\n# empty\n0\n1200", "```\n2 0 1200\n```",
		"2026 bean survey\n\n2\n0\n1200", "3 bowls\ncount\n2\n0\n1200", "Week 3\n2,0,1200",
		"b1,b2,b3\n2,0,1200", "Bowl 1,Bowl 2,Bowl 3\n2,0,1200", "bowl A;bowl B;bowl C\n2;0;1200", "Beans: 2 0 1200", "Mine\ncount,2,0,1200",
		"name,beans\nAnn,2\nBo,0\nCy,1200", "count,note\n2,a; b\n0,\n1200,c", ",count\n0,2\n1,0\n2,1200",
	},
	"-3:2 7:1200": {
		"-3:2 7:1200", "-3:2,7:1200", "-3 : 2, 7 : 1,200", "-3:2\n7:1200\n", "-3:2;7:1200", `"-3:2","7:1200"`, "{-3: 2, 7: 1200}",
		"position:count\n-3:2\n7:1200", "count:position\n2:-3\n1200:7",
		"-3,2\n7,1200", "-3 2\n7 1200", "−3;2\n7;1200", "-3\t\t2\n7\t1200", "-3 2\n7\t1200", "-3 2\n7 1,200", ",-3,2,\n,7,1200,",
		"position,count\n-3,2\n7,1200", "Count;Position\n2;-3\n1200;7", "count position\n2 -3\n1,200 7", "position\tcount\n-3\t\t2\n7\t1200",
		"Number of beans,Bowl number\n2,-3\n1200,7", "bowl,beans per bowl\n-3,2\n7,1200", "Schale;Bohnen\n-3;2\n7;1200",
		"x,count\n-3,2\n7,1200", "n,position\n2,-3\n1200,7", "bowl,position,count\n1,-3,2\n2,7,1200",
		"id,position,count,when\n1,-3,2,12:30\n2,7,1200,13:00", "position,count\n,(beans)\n-3,2\n7,1200",
		"position,\"number\nof beans\"\n-3,2\n7,1200", "| bowl | beans |\n|---|---|\n| -3 | 2 |\n| 7 | 1200 |",
		"sep=;\nMy beans;\nRows;2\n;\nposition;count\n-3;2\n;\n7;1200\n;\n", "Bean positions\n-3 2\n7 1200", "Bean counts,\n-3,2\n7,1200",
		"position,-3,7\ncount,2,1200", "Mine\n\nbeans;2;1200\nbowl;-3;7",
	},
	"0:2 2:3": { // five moves, and one with the columns swapped
		"\"Number of\nbeans\",\"Bowl\nposition\"\n2,0\n3,2",
		"count,note,position\n2,\"a\nb\",0\n3,c,2", "count,note,position\n2,\"a\n\n# 7,\"\"b\"\"\n8,9\",0\n3,c,2",
		"count,position,note\n2,0,6\" wide\n3,2,7\" wide",
		"# count,position\n2,0\n3,2", "// count position\n2 0\n3 2", "# count, position\n\n2 0\n3 2", "2,0\n3,2\n# count,position",
		"# Columns: number of beans, bowl\n2;0\n3;2", "# id,count,position\n7,2,0\n8,3,2", "# n,position\n2,0\n3,2",
		"Number of beans   Bowl position\n2 0\n3 2", "Counts and positions\n\n2,0\n3,2", "BeanCount,BowlPosition\n2,0\n3,2",
		"count,position\n2 0\n3 2", "# count:position\n2:0 3:2", "count,position\n2:0\n3:2", "# count,position\na,b\n2,0\n3,2",
		"Spilling beans: position, count\n0 2\n2 3", "Beans by position\n0,2\n2,3",
		"# my beans, by hand, on Monday\n0,2\n2,3", "# beans, week 3\n0,2\n2,3", "n position\n2 0\n3 2",
		"Starting position\n0 2\n2 3", "# one\n0,2\n# bowl, beans\n2,3",
	},
	"0:5":         {"2 + 3", "count\n2 + 3"},
	"0:2 1:3":     {"(2, 3)", "(2 3)", "1 + 1\n3", "1 + 1, 3"},
	"0:289 1:145": {"289,145", "289 145", "b1,b2\n289,145", "0,289\n1,145"},
	"0:1000000":   {"1,000,000", "1e6", "count\n10^6"},
	"1:200 2:300": {"position,count\n1,200\n2,300", "1;200\n2;300"},
	"5:2":         {"position,count\n5,2", "5:2", "Number of beans  Bowl position\n2 5", "# count,position\n2,5", "\"beans per bowl\" \"pos\"\n2 5"},
}

func TestForms(t *testing.T) {
	for want, files := range forms {
		for _, text := range files {
			if file, err := Read(text); err != nil || spell(file.Piles) != want {
				t.Errorf("%q: got %s, %v; want %s", text, spell(file.Piles), err, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, cause := range map[string]string{
		"":                 "holds no numbers",
		"position,count\n": "holds no numbers",
		"2\n-3":            `line 2: the count "-3" is negative`,
		"2;2,5":            `line 1, cell 2: the count "2,5" is not one whole number`,
		"2\n2.5":           "not a whole number",
		"2\n1.000":         "ambiguous",
		"2 3x 4":           `line 1, cell 2: the count "3x" is not a number: stray "x" at character 2`,
		",2,3":             "cell 1: the count is missing",
		"\t2\t3":           "cell 1: the count is missing",
		"count,,2,3":       "cell 2: the count is missing",
		"# first the count and second the position\n2,0\n3,2":      "in doubt whether counts or positions come first",
		"# count and position\n# position and count\n2,0\n3,2":     "in doubt whether counts or positions come first",
		"count,note,position\n2,\"a\nb\",0\n3,c,":                  "line 4: the position is missing",
		"# second column is position, first is count\n2,0\n3,2":    "in doubt whether",
		"second column is position, first is count\n2,0\n3,2":      "in doubt whether",
		"# position is in column 2\n2,0\n3,2":                      "in doubt whether",
		"# first column: count; second column: position\n2,0\n3,2": "in doubt whether",
		"Beans and bowls\n0,2\n2,3":                                `"bowls" may or may not hold positions`,
		"count,position,note\n2,0,\"open\n3,2,shut":                "line 2 has a quotation mark that is not closed",
		"Bowl 0,Bowl 2\n2,3":                                       "not numbered one after another",
		"b2,b1,b0\n3,0,2":                                          "not numbered one after another",
		"bowl\n0\n0\n2":                                            `no column named "count"`,
		"2,,3":                                                     "cell 2: the count is missing",
		"2\n2^99999999999":                                         "too large",
		"n/a\n2":                                                   `line 1: the count "n/a" is not a number`,
		"#DIV/0!\n2":                                               `line 1: the count "#DIV/0!" is not a number`,
		"about 12\n3":                                              "could be a title",
		"12 beans\n\n3":                                            "different number of cells",
		strings.Repeat("1 ", 7_000_000):                            "too many piles",
		"l2\n3":                                                    "could be a title",
		"first two bowls 2 3\n4 5":                                 "could be a title",
		"2\n2026-03-01":                                            "looks like a date",
		"(3),2\n4,2":                                               "could mean a negative number",
		"1,200\n2,300":                                             "could be one count",
		"1 000 5":                                                  "could be thousands",
		"Schale,Bohnen\n5,2":                                       "could be two counts",
		"1 2 3\n4 5 6":                                             "3 columns and no names",
		"2\n0 2\n4 2":                                              "different number of cells",
		"position\n1\n2":                                           `no column named "count"`,
		"position,1,2":                                             `no column named "count"`,
		"position,1,2\ncount,3":                                    "line 2, cell 3: the count is missing",
		"position,count\n1,\n2,3":                                  "line 2: the count is missing",
		"name,count\nAnn,\nBo,3":                                   "line 2: the count is missing",
		"position,count\n1,2\n,2":                                  "line 3: the position is missing",
		"position,count\n5,1,200":                                  "more numbers than line 1",
		"name,count\nAnn,2\nBo,3\nTotal,5":                         `line 4: "Total,5" seems to sum up`,
		"A,B,Total\n2,3,5":                                         `line 1: "Total" seems to sum up`,
		"count,weight\n2,7\n3,9":                                   `"weight" may or may not`,
		"position,count,beans\n0,1,2\n1,1,2":                       "more than one column could hold the counts",
		"0:2\n3":                                                   `line 2, cell 1: "3" is not of the form position:count`,
		"0:2 4:":                                                   "line 1, cell 2: the count is missing",
		strings.Repeat("1e99999 ", 300):                            "digits in all",
	} {
		if file, err := Read(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.50q: got %.50s, %v; want %q", text, spell(file.Piles), err, cause)
		}
	}
}

func TestSaysHowItRead(t *testing.T) {
	file, err := Read("Mine\n\n2\n\n3\n")
	if err != nil || file.FirstLine != 3 || !strings.Contains(file.Layout, "empty rows left out") {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestARoundedNumberGetsAWord(t *testing.T) {
	for text, warnings := range map[string]int{"2\n1.23457E+11\n1E+20": 1, "position,count\n1.5E+12,2": 1, "1.25E+02 1e30": 0} {
		if file, err := Read(text); err != nil || len(file.Warnings) != warnings {
			t.Errorf("%q: got %q, %v", text, file.Warnings, err)
		}
	}
}

func TestSavedTablesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(name string, options ...string) string { return rapid.SampledFrom(options).Draw(t, name) }
		sep, end := pick("separator", ",", ", ", ";", "\t", " ", "|"), pick("end", "\n", "\n\n")
		cell := pick("cell", "%v", `"%v"`)
		line := cell + sep + cell + pick("spare column", "", sep) + end
		text := pick("title", "", "Class 7, week 3"+end) + fmt.Sprintf(line, "Position", "Count")
		var want []string
		for range rapid.IntRange(1, 5).Draw(t, "piles") {
			position, count := rapid.Int().Draw(t, "position"), rapid.IntMin(0).Draw(t, "count")
			text += fmt.Sprintf(line, position, count)
			want = append(want, fmt.Sprintf("%d:%d", position, count))
		}
		if file, err := Read(text); err != nil || spell(file.Piles) != strings.Join(want, " ") {
			t.Fatalf("%q: got %s, %v", text, spell(file.Piles), err)
		}
	})
}

// FuzzRead checks that a file is either refused in one line, or gives piles that
// survive being written out and read again.
func FuzzRead(f *testing.F) {
	for _, files := range forms {
		for _, text := range files {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = Args([]string{text}) // must not panic
		file, err := Read(text)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Fatalf("%q: the error has several lines: %v", text, err)
			}
			return
		}
		again, err := Args(strings.Fields(spell(file.Piles)))
		if err != nil || len(again) == 0 || spell(again) != spell(file.Piles) {
			t.Fatalf("%q: got %s, then %s, %v", text, spell(file.Piles), spell(again), err)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	var text strings.Builder
	text.WriteString("position,count\n")
	for i := range 100_000 {
		fmt.Fprintf(&text, "%d,%d\n", 3*i, i%7)
	}
	for b.Loop() {
		if _, err := Read(text.String()); err != nil {
			b.Fatal(err)
		}
	}
}
