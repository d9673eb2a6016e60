package invariants_test

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/notebook"
)

var update = flag.Bool("update", false, "copy the README's figures from the lessons")

// The README's figures are the lessons' own, found by how their descriptions begin.
func TestReadmeFiguresAreCurrent(t *testing.T) {
	for _, figure := range []struct{ file, lesson, description string }{
		{"sandpile", "07-sandpiles", "65536 grains"},
	} {
		want, path := storedFigure(t, figure.lesson, figure.description), "docs/figures/"+figure.file+".png"
		if *update {
			if err := os.WriteFile(path, want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run `go test . -update`", path)
		}
	}
}

func storedFigure(t *testing.T, lesson, description string) []byte {
	t.Helper()
	nb, err := notebook.Read("notebooks/" + lesson + ".ipynb")
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range nb.Cells {
		for _, out := range cell.Outputs {
			if png, _ := out.Data.Bytes("image/png"); len(png) > 0 && strings.HasPrefix(out.Data.Text("text/plain"), description) {
				return png
			}
		}
	}
	t.Fatalf("%s has no figure described as %q", lesson, description)
	return nil
}
