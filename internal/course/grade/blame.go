package grade

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/engine/batch"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// tries is how often some work is begun before the machine's failure is taken to last.
const tries = 3

// persist does some work, and does it again if the machine fails. It gives up on
// work that outlasts a time, if that is not 0. Such an error is never the student's.
func persist(ctx context.Context, patience time.Duration, work func(context.Context) error) error {
	for try := 1; ; try++ {
		limited, cancel := batch.Within(ctx, patience)
		err := work(limited)
		ended := limited.Err() != nil
		if cancel(); err == nil || ended || try == tries || isInSource(err) {
			return err
		}
	}
}

var (
	errProgramSize = report.New("CompileError", fmt.Sprintf("Its program is larger than the limit of %d MB.", maxProgramBytes>>20))

	inCell = regexp.MustCompile(`^(?:cell \d+ of the notebook|In\[\d+\]), line \d+: (.*)`)
	// lostPackage is what the compiler says at an import if the build cache has been emptied.
	lostPackage = regexp.MustCompile(`^could not import \S+ \(.*(?:open |read |no such file)`)
	// tooLarge matches what the compiler and the linker say of variables that no program could hold.
	tooLarge = regexp.MustCompile(`symbol too large|too much data`)
)

// isInSource reports whether the cause of an error is known to lie in what a notebook says.
func isInSource(err error) bool {
	e := report.From(err)
	switch place := inCell.FindStringSubmatch(e.Message); e.Name {
	case "CompileError":
		return place != nil && !lostPackage.MatchString(place[1]) || tooLarge.MatchString(e.Message) ||
			errors.Is(err, errProgramSize) || strings.Contains(strings.Join(e.Report, " "), "use of internal package")
	case "ImportError", "Unsupported":
		return place != nil && !toolchain.IsFetchFailure(e.Message)
	}
	return false
}
