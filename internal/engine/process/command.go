// Package process runs a session's programs and sees that neither they nor
// their temporary files outlive it, however it ends. In a browser, the page runs them.
package process

import (
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/pipe"
)

// Command describes one run of a program.
type Command struct {
	Args []string
	Dir  string
	Env  []string

	// Displays gives the program a display pipe.
	Displays bool

	// Ask fetches a line of standard input from the reader. Without it the
	// program reads Stdin and then the end of the file.
	Ask   Asker
	Stdin io.Reader
	// Reads says that the program is expected to read. Where the system does not
	// show what a program waits for, it is then asked for whenever it falls quiet.
	Reads bool
}

// Receiver takes a program's output, in order, on the goroutine that called Run.
type Receiver interface {
	Text(stream string, text []byte) // "stdout" or "stderr"; text is valid only during the call
	Display(pipe.Display)
	Tick()  // called every few hundredths of a second
	Flush() // the reader is about to be asked for input
}

// Asker fetches one line from the reader. It must return when ctx ends. After
// an error the program sees the end of its input.
type Asker func(ctx context.Context, request pipe.InputRequest) (string, error)

// Getenv returns the value of a variable in an environment, where the last setting wins.
func Getenv(env []string, name string) string {
	for _, setting := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(setting, name+"="); ok {
			return value
		}
	}
	return ""
}

// LookPath finds a program on the PATH of an environment, or returns "".
func LookPath(env []string, name string) string {
	for dir := range strings.SplitSeq(Getenv(env, "PATH"), string(os.PathListSeparator)) {
		if path, err := exec.LookPath(dir + "/" + name); err == nil && strings.HasPrefix(dir, "/") {
			return path
		}
	}
	return ""
}
