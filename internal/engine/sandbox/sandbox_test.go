package sandbox_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/batch"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/engine/sandbox"
	"github.com/invariants/invariants/internal/engine/toolchain"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newSandbox(t *testing.T) *sandbox.Sandbox {
	box := sandbox.New(t.Context())
	t.Cleanup(func() { _ = box.Close(context.Background()) })
	return box
}

func open(t *testing.T, wasm bool) *engine.Session {
	s := must(engine.Open("."))
	t.Cleanup(func() { _ = s.Close() })
	if wasm {
		s.RunIn(newSandbox(t), "wasip1", "wasm")
	}
	return s
}

// moves runs the cell of testdata/many in a session, once for each of that program's values.
func moves(t *testing.T, s *engine.Session) []notebook.Output {
	_, body, _ := strings.Cut(string(must(os.ReadFile("testdata/many/main.go"))), "func cell() {")
	body, _, _ = strings.Cut(body, "}")
	var program *engine.Program
	must(0, s.Execute(t.Context(), engine.Request{Source: "%%" + body, Emit: func(output.Event) {}, Live: func(p *engine.Program) { program = p }}))
	var got output.Collector
	for _, n := range []string{"3", "0", "5", "3"} {
		must(0, program.Rerun(t.Context(), map[string]string{"n": n}, got.Add))
	}
	return got.Outputs()
}

// inline passes on the displays that a program writes among its text.
type inline struct {
	*output.Relay
	sieve output.Sieve
}

func (i *inline) Text(_ string, text []byte) { i.sieve.Take(text) }

func TestACellShowsTheSameWhereverAndHoweverOftenItRuns(t *testing.T) {
	t.Parallel()
	want := moves(t, open(t, false))
	if len(want) != 11 || want[2].Data["image/png"] == nil || want[4].Data.Text("text/plain") != "No heap." {
		t.Fatalf("a new process for each move gives %d outputs", len(want))
	}
	if difference := batch.Difference(want, moves(t, open(t, true))); difference != "" {
		t.Error("as WebAssembly,", difference)
	}

	keeper := must(process.NewKeeper())
	defer keeper.Close() //nolint:errcheck
	for place, env := range map[engine.Place][]string{keeper: nil, newSandbox(t): {"GOOS=wasip1", "GOARCH=wasm"}} {
		exe := filepath.Join(t.TempDir(), "many")
		build := exec.Command("go", slices.Concat([]string{"build"}, toolchain.QuickFlags, []string{"-o", exe, "./testdata/many"})...)
		build.Env = append(os.Environ(), env...)
		must(build.Output())
		var got output.Collector
		relay := output.NewRelay(got.Add, map[string]bool{})
		must(0, place.Run(t.Context(), process.Command{Args: []string{exe}, Displays: true}, &inline{relay, output.Sieve{
			Text: func(text []byte) { relay.Text("stdout", text) },
			Marked: func(line []byte) {
				var d pipe.Display
				must(0, json.Unmarshal(line, &d))
				relay.Display(d)
			},
		}}))
		relay.End(false)
		if difference := batch.Difference(want, got.Outputs()); difference != "" {
			t.Errorf("four times in one program, with %q: %s", env, difference)
		}
	}
}

func TestFaultsInTheSandboxAreReportedAsAnywhere(t *testing.T) {
	t.Parallel()
	s := open(t, true)
	_, err := s.Run(t.Context(), "var bad = []int{}[len(os.Args)]")
	if e := report.From(err); e.Name != "Panic" || !strings.HasPrefix(e.Message, "In[1], line 1: panic: runtime error: index") {
		t.Errorf("got %+v", e)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	var printed string
	err = s.Execute(ctx, engine.Request{Source: "%%\n_, err := os.ReadDir(\"/\")\nfmt.Print(err != nil, os.Getenv(\"HOME\"))\nfor {}", Emit: func(e output.Event) {
		printed += e.Text
		interrupt()
	}})
	if printed != "true" || report.From(err).Name != "Interrupted" {
		t.Errorf("got %q and %v", printed, err)
	}
}
