// Package sandbox runs a WebAssembly program with no files, network or shell,
// and with limits on its time and memory.
//
// The program runs in wazero, in a second copy of this executable. Stopping it
// from inside one process would make every loop several times slower, and its
// memory would not be given back at once.
package sandbox

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/pipe"
)

const (
	maxMemory = 512 << 20
	pageSize  = 1 << 16
	marker    = "--invariants-sandbox" // the copy's first argument
)

// Command returns the command line that runs a program, built for wasip1, for at
// most some processor time. The program's machine code is kept beside it, for the next run.
//
// It has the command's standard input and output, and its standard error goes to
// the output too. Its clock and its random numbers are the same on every run, and
// of the environment it sees only its controls. If it fails, the last line of the
// output is a [marking.ReplyFailed] that says how.
func Command(program string, limit time.Duration, args ...string) ([]string, error) {
	self, err := os.Executable()
	return append([]string{self, marker, program, strconv.FormatInt(int64(limit), 10)}, args...), err
}

// Any executable that can make a command can be its sandbox, test binaries included.
func init() {
	if len(os.Args) >= 4 && os.Args[1] == marker {
		limit, _ := strconv.ParseInt(os.Args[3], 10, 64)
		if err := run(os.Args[2], time.Duration(limit), os.Args[4:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(Broken)
		}
		os.Exit(0)
	}
}

// Broken is the exit status of a sandbox that could not start its program. It says why on standard error.
const Broken = 3

func fail(how string) {
	fmt.Printf("\n%s%c%s\n", pipe.Mark, marking.ReplyFailed, hex.EncodeToString([]byte(how)))
	os.Exit(1)
}

func run(program string, limit time.Duration, args []string) error {
	ctx := context.Background()
	debug.SetGCPercent(400)
	code, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	cache, err := wazero.NewCompilationCacheWithDir(program + ".code")
	if err != nil {
		return err
	}
	// The memory is reserved whole, so that growing it copies nothing. Only what is used counts.
	box := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCompilationCache(cache).WithDebugInfoEnabled(false).
		WithMemoryLimitPages(maxMemory/pageSize).WithMemoryCapacityFromMax(true))
	wasi_snapshot_preview1.MustInstantiate(ctx, box)
	compiled, err := box.CompileModule(ctx, code)
	if err != nil {
		return err
	}

	// A collection would wait for the program, and the watcher would wait for the collection.
	debug.SetGCPercent(-1)
	runtime.GOMAXPROCS(2)
	go watch(limit)
	in, out := io.MultiReader(os.Stdin), &output{} // wazero would let the program do more with a file
	_, err = box.InstantiateModule(ctx, compiled, wazero.NewModuleConfig().WithArgs(append([]string{"cell"}, args...)...).
		WithStdin(in).WithStdout(out).WithStderr(out).
		WithEnv(pipe.EnvInline, "1").WithEnv(pipe.EnvControls, os.Getenv(pipe.EnvControls)))
	_, exited := errors.AsType[*sys.ExitError](err)
	switch {
	case err == nil:
	case out.full || strings.Contains(err.Error(), "stack overflow"):
		fail(fmt.Sprintf("uses more than %d MB of memory. Look for a recursion or a loop that never ends, or a table that is far too large.", maxMemory>>20))
	case exited:
		fail("ends the program.")
	default:
		fail("crashes.")
	}
	return nil
}

// output notices Go's report that memory has run out.
type output struct{ full bool }

func (o *output) Write(text []byte) (int, error) {
	o.full = o.full || bytes.Contains(text, []byte("out of memory"))
	return os.Stdout.Write(text)
}

// watch counts processor time, so that a busy machine costs a program nothing.
// The clock matters only for one that waits for input that never comes.
func watch(limit time.Duration) {
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a wrong argument
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	for start, began := used(), time.Now(); used()-start < limit && time.Since(began) < 10*limit; {
		time.Sleep(50 * time.Millisecond)
	}
	fail(fmt.Sprintf("is still running after %g seconds. Look for a loop that never ends, or for a quicker method.", limit.Seconds()))
}
