package inbox

import (
	"time"

	"github.com/invariants/invariants/internal/notebook"
)

// File is one thing that was handed in.
type File struct {
	Path     string             `json:"path"` // with slashes, from the top of the submissions
	Time     time.Time          `json:"time"`
	Digest   string             `json:"digest"` // of its bytes, if they were read
	Notebook *notebook.Notebook `json:"-"`      // without its outputs
	Picture  []byte             `json:"-"`      // or else a photograph or a scan
	Problem  string             `json:"-"`      // or else what completes "PATH …"

	head string // the first line of a short text file
}
