package sandbox_test

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/batch"
	"github.com/invariants/invariants/internal/engine/launch"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/process"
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

// boxed is an [launch.Place].
type boxed struct{ *process.Keeper }

func (b boxed) Run(ctx context.Context, c process.Command, out process.Receiver) error {
	c.Args = must(sandbox.Command(c.Args[0], "", time.Minute))
	return b.Keeper.Run(ctx, c, out)
}

func newSandbox(t *testing.T) boxed {
	keeper := must(process.NewKeeper())
	t.Cleanup(func() { _ = keeper.Close() })
	return boxed{keeper}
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
	if testing.Short() {
		t.Skip("it is slow")
	}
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
	for place, env := range map[launch.Place][]string{keeper: nil, newSandbox(t): {"GOOS=wasip1", "GOARCH=wasm"}} {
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

const confined = `
func descend(n int) int { return 1 + descend(n+1) }
%%
switch os.Args[1] {
case "look":
	_, listing := os.ReadDir("/")
	fmt.Print(listing != nil, os.WriteFile(os.Args[2], nil, 0o600) != nil, exec.Command("true").Run() != nil, os.Getenv("PATH"))
case "loop":
	for {}
case "sleep":
	time.Sleep(time.Hour)
	select {}
case "hoard":
	for all := [][]byte{}; ; all = append(all, make([]byte, 1<<24)) {}
case "recurse":
	descend(0)
}`

func TestAProgramHasNoFilesOrShellAndItsLimitsAreNamed(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	t.Parallel()
	shop := must(engine.OpenWorkshop(".", true))
	defer shop.Close() //nolint:errcheck
	program, file := must(shop.Build(t.Context(), nil, confined)), filepath.Join(t.TempDir(), "written")
	shared := filepath.Join(t.TempDir(), "used")
	for arg, want := range map[string]string{"look": "true true true", "loop": "still running after 2 seconds", "sleep": "still running after 2 seconds", "hoard": "more than 2 GB", "recurse": "more than 2 GB"} {
		args := must(sandbox.Command(program.Exe, shared, map[bool]time.Duration{true: time.Minute, false: 2 * time.Second}[strings.Contains(want, "GB")], arg, file))
		out, err := exec.Command(args[0], args[1:]...).Output()
		got := string(out)
		if _, reply, failed := strings.Cut(got, pipe.Mark+"F"); failed {
			got = string(must(hex.DecodeString(strings.TrimSpace(reply))))
		}
		if !strings.Contains(got, want) || (err == nil) != (arg == "look") || arg == "look" && got != want {
			t.Errorf("%s: got %.300q and %v, want %q", arg, got, err, want)
		}
	}
	if _, err := os.Stat(file); err == nil {
		t.Error("it wrote a file")
	}

	// Another program that calls nothing new is compiled only lean. One that does is run again, and prints nothing twice.
	other := must(shop.Build(t.Context(), nil, confined+"\nif os.Args[1] == \"more\" { print(\"once \"); fmt.Print(big.NewInt(7)) }"))
	for i, c := range [][2]string{{"look", "true true true"}, {"more", "once 7"}} {
		args := must(sandbox.Command(other.Exe, shared, time.Minute, c[0], file))
		if out, compiled := must(exec.Command(args[0], args[1:]...).Output()), must(filepath.Glob(other.Exe+".code/*/*")); string(out) != c[1] || len(compiled) != i+1 {
			t.Errorf("%s: got %q, after %d compilations", c[0], out, len(compiled))
		}
	}
}
