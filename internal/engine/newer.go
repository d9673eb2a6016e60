package engine

import (
	"fmt"
	"go/version"
	"runtime"

	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// The Go that builds cells can be a later release than the one that built this
// program. Cells work all the same, unless they use syntax that this parser
// lacks, and so does Tab, unless compiled packages have changed too much to read.
// When either happens, the reader is told once.

// newerGo returns that sentence, or "" if it has been given or does not apply.
func (s *Session) newerGo() string {
	own := toolchain.Version(runtime.Version())
	if s.warned || version.Compare(version.Lang(s.version), version.Lang(own)) <= 0 {
		return ""
	}
	s.warned = true
	return fmt.Sprintf("this invariants was built with %s, and does not understand all of your %s. To rebuild it, "+
		"run `go install ./cmd/invariants` in a checkout of the course, or start with scripts/lab there.", own, s.version)
}

// Unreadable notes that help with a draft could not read a compiled package. The next cell says why.
func (s *Session) Unreadable() {
	if sentence := s.newerGo(); sentence != "" {
		s.notice = "Tab and Shift-Tab know less than they should: " + sentence + "\n"
	}
}

// doubt adds the sentence to a syntax error that has no better cure.
func (s *Session) doubt(e *report.Error) *report.Error {
	if e.HasHint() {
		return e
	}
	if sentence := s.newerGo(); sentence != "" {
		e.Hint("that may be right Go after all: " + sentence)
	}
	return e
}
