// Package invariants carries the course inside the invariants binary, so that
// it can write a working copy on a machine that has no checkout.
package invariants

import "embed"

// Course holds the lessons, the manual and every package that a cell imports.
// Lessons are matched by name, because Go refuses to embed a folder once a student
// has saved a notebook there with a quote or a colon in its name.
//
//go:embed go.mod go.sum LICENSE README.md docs jupyter plots solvers
//go:embed notebooks/[0-9][0-9]-*.ipynb notebooks/sheets/nim.ipynb notebooks/sheets/beans.ipynb notebooks/exercise
//go:embed internal/display internal/marking internal/pipe
var Course embed.FS
