// Package sandbox runs a WebAssembly program with no files, network or shell,
// and with limits on its time and memory.
//
// The program runs in wazero, in a second copy of this executable. Stopping it
// from inside one process would make every loop several times slower, and its
// memory would not be given back at once.
package sandbox

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/pipe"
)

const (
	// maxMemory holds what a notebook's check allows, with its garbage, which WebAssembly never gives back.
	maxMemory = 2 << 30
	pageSize  = 1 << 16
	marker    = "--invariants-sandbox" // the copy's first argument
)

// Command returns the command line that runs a program, built for wasip1, for at
// most some processor time. The program's machine code is kept beside it, for the next run.
// Programs start sooner if they name the same shared file, which need not exist, and may be "".
//
// The command's standard input is for the calls of [marking.Serve]. It has the
// program's output, and its standard error too. The program's clock and its random numbers are the same on every run, and
// of the environment it sees only its controls. If it fails, the last line of the
// output is a [marking.ReplyFailed] that says how.
func Command(program, shared string, limit time.Duration, args ...string) ([]string, error) {
	self, err := os.Executable()
	return append([]string{self, marker, program, shared, strconv.FormatInt(int64(limit), 10)}, args...), err
}

// Any executable that can make a command can be its sandbox, test binaries included.
func init() {
	if len(os.Args) >= 5 && os.Args[1] == marker {
		limit, _ := strconv.ParseInt(os.Args[4], 10, 64)
		j := job{program: os.Args[2], used: list(os.Args[3]), limit: time.Duration(limit), args: os.Args[5:]}
		if err := j.run(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(broken)
		}
		os.Exit(0)
	}
}

// The exit statuses.
const (
	failed = 1 // the program
	broken = 3 // the sandbox, which says why on standard error
)

// Fault takes the error and the standard error of a command that has ended. It
// returns nil if the program ended it, well or badly, and otherwise what else did.
func Fault(err error, stderr string) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.ExitCode() == failed {
		return nil
	}
	why, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n")
	return errors.New("the sandbox was stopped: " + cmp.Or(why, err.Error()))
}

// TooLarge completes the sentence "… but it", of a program that passes the limit on memory.
var TooLarge = fmt.Sprintf("uses more than %d GB of memory. Look for a recursion or a loop that never ends, or a table that is far too large.", maxMemory>>30)

func fail(how string) {
	fmt.Printf("\n%s%c%s\n", pipe.Mark, marking.ReplyFailed, hex.EncodeToString([]byte(how)))
	os.Exit(failed)
}

// A job is one run of the sandbox.
type job struct {
	program string
	used    list
	limit   time.Duration
	args    []string

	streams streams
}

func (j *job) run() error {
	code, err := os.ReadFile(j.program)
	if err != nil {
		return err
	}
	var ending error
	if m := readModule(code); j.used == "" || m.names == nil || len(m.names) != len(m.bodies) {
		ending, err = j.attempt(code, func(memory) {})
	} else if code, err = j.used.lean(m, j.program+".lean"); err == nil {
		// Nothing in a program varies from run to run, so a second retraces the first.
		if ending, err = j.attempt(code, func(memory) {}); ending != nil && strings.Contains(ending.Error(), "wasm error: unreachable") {
			j.streams.rewind()
			ending, err = j.attempt(traced(m), func(pages memory) { j.used.add(m, pages) })
		}
	}
	_, exited := errors.AsType[*sys.ExitError](ending)
	switch {
	case ending == nil:
	case j.streams.full || strings.Contains(ending.Error(), "stack overflow"):
		fail(TooLarge)
	case exited:
		fail("ends the program.")
	default:
		fail("crashes.")
	}
	return err
}

// attempt runs some code, and then lets a function see its memory. It returns how the code failed, or why it could not be run.
func (j *job) attempt(code []byte, inspect func(memory)) (ending, err error) {
	debug.SetGCPercent(400)
	cache, err := wazero.NewCompilationCacheWithDir(j.program + ".code")
	if err != nil {
		return nil, err
	}
	pages, err := syscall.Mmap(-1, 0, maxMemory, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON|syscall.MAP_NORESERVE)
	if err != nil {
		return nil, fmt.Errorf("cannot reserve memory: %w", err)
	}
	defer syscall.Munmap(pages) //nolint:errcheck // it fails only for a wrong argument
	ctx := experimental.WithMemoryAllocator(context.Background(), memory(pages))
	box := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCompilationCache(cache).WithDebugInfoEnabled(false).WithMemoryLimitPages(maxMemory/pageSize))
	wasi_snapshot_preview1.MustInstantiate(ctx, box)
	if _, err := box.NewHostModuleBuilder("sandbox").NewFunctionBuilder().WithFunc(newTrap()).Export("endless").Instantiate(ctx); err != nil {
		return nil, err
	}
	compiled, err := box.CompileModule(ctx, code)
	if err != nil && strings.Contains(err.Error(), "over limit") { // its variables alone
		fail(TooLarge)
	} else if err != nil {
		return nil, err
	}

	// A collection would wait for the program, and the watcher would wait for the collection.
	debug.SetGCPercent(-1)
	runtime.GOMAXPROCS(2)
	clock := &clock{limit: j.limit}
	running, stop := context.WithCancel(ctx)
	go clock.watch(running)
	_, ending = box.InstantiateModule(ctx, compiled, wazero.NewModuleConfig().WithArgs(append([]string{"cell"}, j.args...)...).
		WithStdin(&j.streams).WithStdout(&j.streams).WithStderr(&j.streams).WithNanotime(clock.read, 1).WithNanosleep(clock.sleep).
		WithEnv(pipe.EnvInline, "1").WithEnv(pipe.EnvControls, os.Getenv(pipe.EnvControls)))
	stop()
	inspect(pages)
	return ending, nil
}

// memory is reserved whole, so that growing it copies nothing. The machine gives only the pages that are used.
type memory []byte

func (m memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }
func (m memory) Reallocate(size uint64) []byte                  { return m[:size] }
func (memory) Free()                                            {}
