package roster

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/textfile"
)

func read(t *testing.T, text string, encoding textfile.Encoding) (*File, error) {
	path := filepath.Join(t.TempDir(), "class.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path, encoding)
}

func TestRostersAsTheyAreSaved(t *testing.T) {
	for text, want := range map[string]string{
		"id,name\n007,Zoë Ng\n": "007=Zoë Ng",
		"Class 3b;;\r\n;;\r\nStudent number;Surname;First name\r\n7;Ng;Zo\xeb\r\n;;\r\n": "7=Zoë Ng",
		"\xff\xfei\x00d\x00\t\x00n\x00a\x00m\x00e\x00\n\x007\x00\t\x00Z\x00":             "7=Z",
		"\uFEFFsep=;\nID;Name\n=\"007\";Robert \"Bob\" Ng\n":                             "007=Robert \"Bob\" Ng",
		"Zoë Ng\n\nAl\n":                  "Zoë-Ng=Zoë Ng|Al=Al",
		"id,name\n../../x,\"Ng,\nZoë\"\n": "x=Ng, Zoë",
		"\"First name\",\"Last name\",\"Email address\",Groups\nZoë,Ng,z@example.org,A\nZoë,Ng,z@example.org,B": "z@example.org=Zoë Ng",
		"Identifier,\"Full name\",Status,Grade\n\"Participant 31\",\"Zoë Ng\",Submitted,\n":                     "Participant-31=Zoë Ng",
		"Student,ID,SIS Login ID,Section\n    Points Possible,,,\n\"Ng, Zoë\",41,zn,A\n\"Student, Test\",9,f,A": "41=Ng, Zoë",
		"Section,SIS Login ID,ID,Student\n,,,Points Possible\nA,zn,41,Zoë":                                      "41=Zoë",
		"Surname,Forename,Candidate No\nByron,Ada,1001":                                                         "1001=Ada Byron",
		"Pupil\nAda Byron\nCarl Gauss":   "Ada-Byron=Ada Byron|Carl-Gauss=Carl Gauss",
		"id,name\n1001.0,Ada\n1001.5,Bo": "1001=Ada|1001.5=Bo",
		"id,name\n1,Ada\n2,Sum\nTotal,2": "1=Ada|2=Sum",
		"#\tid\tname\n1\t7\tAda":         "7=Ada",
		"Students\nid,name\n7,Ada":       "7=Ada",

		"Schüler\nAda Byron\nCarl Gauss":  `!line 1, "Schüler", could be a title`,
		"Class 3b\nAda Byron\nCarl Gauss": "!could be a title",
		"Name,Name\nAnn,Cy":               `!the heading "Name" twice`,
		"Byron, Ada\nGauss, Carl":         "!call its columns",
		"id,name\n7,A\n7,B\n":             "!lines 2 and 3 both have the id 7",
		"id,name\n1.2E+11,A\n":            "!a spreadsheet has rounded",
		"id,name\n7,Ng, Zoë\n":            "!line 2 has more cells",
		"id,name\n7,\"Ng\n8,A\n":          "!line 2 has a quotation mark",
		"id,name\n":                       "!it has no students",
		"7,Zoë\n8,Al\n":                   "!headings",
		"PK\x03\x04\x14\x00\x06":          "!",
	} {
		f, err := read(t, text, textfile.Default)
		if cause, refused := strings.CutPrefix(want, "!"); refused || err != nil {
			if !refused || err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%q: got %v, want %q", text, err, want)
			}
			continue
		}
		var got []string
		for _, s := range f.Students {
			got = append(got, s.ID+"="+s.Name)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTheTeacherIsToldHowARosterWasRead(t *testing.T) {
	const cyrillic = "id,name\n1,Al\n2,\xc8\xe2\xe0\xed"
	for _, c := range []struct {
		text     string
		encoding textfile.Encoding
		want     string
	}{
		{"Surname,Forename,Candidate No\nByron,Ada,1001\nGauss,Carl,1002", "", `2 students, from "Ada Byron" to "Carl Gauss". Ids are from "Candidate No", and names from "Forename" and "Surname". []`},
		{"name,Exam code\nAda,1001", "", `ids are made from the names. The column "Exam code" is not used.`},
		{"id,Nom\n1,Ada", "", `the ids stand for names. The column "Nom" is not used.`},
		{"Ada\nCarl", "", "It has no headings"},
		{"id,name\n1,Ada\n,Total: 1", "", `line 3 of the class list, ",Total: 1", sums up the others`},
		{cyrillic, "", `is not Unicode, so it was read as windows-1252, which gives "Èâàí"`},
		{cyrillic, "windows-1251", `read as windows-1251, which gives "Иван"`},
	} {
		f, err := read(t, c.text, c.encoding)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := fmt.Sprintln(f.Summary(), f.Warnings); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %s", c.text, got)
		}
	}
}

func TestAnAmbiguousNameFindsNobody(t *testing.T) {
	class := Class{{ID: "1", Name: "Zoë Ng"}, {ID: "2", Name: "Al Li"}, {ID: "3", Name: "Li, Al"}}
	for name, want := range map[string]int{"ngzoe": 0, "ZOE NG": 0, "Al Li": -1, "Ng": -1, "": -1} {
		if got := class.ByName(name); got != want {
			t.Errorf("%q: got %d, want %d", name, got, want)
		}
	}
}
