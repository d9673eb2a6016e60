package roster

import (
	"strings"
	"testing"
)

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

		"id,name\n7,A\n7,B\n":    "!lines 2 and 3 both have the id 7",
		"id,name\n1.2E+11,A\n":   "!a spreadsheet has rounded",
		"id,name\n7,Ng, Zoë\n":   "!line 2 has more fields",
		"id,name\n7,\"Ng\n8,A\n": "!line 2 has a quotation mark",
		"id,name\n":              "!it has no students",
		"7,Zoë\n8,Al\n":          "!headings",
		"PK\x03\x04\x14\x00\x06": "!",
	} {
		f, err := Parse([]byte(text))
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

func TestAnAmbiguousNameFindsNobody(t *testing.T) {
	class := Class{{ID: "1", Name: "Zoë Ng"}, {ID: "2", Name: "Al Li"}, {ID: "3", Name: "Li, Al"}}
	for name, want := range map[string]int{"ngzoe": 0, "ZOE NG": 0, "Al Li": -1, "Ng": -1, "": -1} {
		if got := class.ByName(name); got != want {
			t.Errorf("%q: got %d, want %d", name, got, want)
		}
	}
}
