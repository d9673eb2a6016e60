package carry

import (
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/notebook"
)

// lesson reads cells written as id=source. An id that ends in 8 is an exercise's, and in 9 a proof's.
func lesson(text string) *notebook.Notebook {
	nb := &notebook.Notebook{Minor: 5}
	for item := range strings.SplitSeq(text, ";") {
		id, source, _ := strings.Cut(item, "=")
		c := notebook.Cell{Type: notebook.Markdown, ID: id, Source: source}
		if tag := map[bool]string{true: "exercise"}[strings.HasSuffix(id, "8")] + map[bool]string{true: "your-proof"}[strings.HasSuffix(id, "9")]; tag != "" {
			c.Metadata = map[string]any{"tags": []string{tag}}
		}
		nb.Cells = append(nb.Cells, c)
	}
	return nb
}

// worked returns a student's copy of a lesson, as it is after being saved and read again.
func worked(t *testing.T, given, mine string) *notebook.Notebook {
	nb := lesson(mine)
	if given != "" {
		nb.Metadata = stamped(lesson(given)).Metadata
	}
	data, _ := nb.Marshal()
	nb, err := notebook.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

func TestWorkIsCarriedIntoACorrection(t *testing.T) {
	const given = "01-1=typo;01-2=play;01-3=gone;01-8=exercise.TODO;01-9=blank"
	for _, c := range []struct{ given, mine, next, want string }{
		{given, "x=top;01-1=typo;y=note;01-2=played;01-3=gone;01-8=answer;01-9=proof", "01-1=right;01-4=new;01-2=play;01-8=exercise.TODO;01-9=blank", "top right note new played answer proof"},
		{given, "01-1=typo;01-2=played;01-3=edited;01-8=answer;01-9=proof", "01-1=typo;01-2=better;01-8=exercise.TODO2;01-9=blank2", "typo better played edited exercise.TODO2 answer proof"},
		{given, given, "01-9=blank;01-8=exercise.TODO2", "blank exercise.TODO2"},
		{"a=text;b8=starter", "a=text;b8=answer", "a=text;c8=starter2", "text starter2 answer"},
		{"", "01-1=typo;y=note;01-3=gone;01-8=answer;01-9=proof", "01-1=right;01-8=exercise.TODO;01-9=blank", "right note answer proof"},
		{"", "01-1=typo;01-8=half exercise.TODO", "01-1=right;01-8=exercise.TODO", "right exercise.TODO half exercise.TODO"},
	} {
		mine, next := worked(t, c.given, c.mine), lesson(c.next)
		result, ids := Over(mine, next), map[string]bool{}
		var got []string
		for _, cell := range result.Cells {
			got, ids[cell.ID] = append(got, cell.Source), true
		}
		if strings.Join(got, " ") != c.want || len(ids) != len(got) || !Behind(mine, next) || Behind(result, next) {
			t.Errorf("%+v: got %q with the ids %v; behind is %v, and then %v", c, got, ids, Behind(mine, next), Behind(result, next))
		}
	}
}

func TestAStudentsEditsAndNewLinksAreNoCorrection(t *testing.T) {
	const given = "a=See lesson 2.\n| Lesson |\n|--|\n| [1](01.ipynb) | one |\nThe end.;b8=starter"
	next := lesson("a=See [lesson 2](02.ipynb#top).\n| Lesson |\n|--|\n| [1](01.ipynb) | one |\n| [2](02.ipynb) | two |\nThe end.;b8=starter")
	for _, stamp := range []string{given, ""} {
		if Behind(worked(t, stamp, strings.Replace(given, "starter", "answer;c=mine", 1)), next) || Version(next) != Version(lesson(given)) {
			t.Errorf("it is behind, with the stamp of %q", stamp)
		}
	}
}
