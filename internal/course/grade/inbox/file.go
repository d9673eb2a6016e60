package inbox

import (
	"path"
	"time"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/notebook"
)

// File is one thing that was handed in.
type File struct {
	Path     string             `json:"path"` // with slashes, from the top of the submissions
	Time     time.Time          `json:"time"`
	Digest   string             `json:"digest"`            // of its bytes, if they were read
	Notebook *notebook.Notebook `json:"-"`                 // without its outputs
	Picture  []byte             `json:"-"`                 // or else a photograph or a scan
	Problem  string             `json:"problem,omitempty"` // or else what completes "PATH …"

	From   Sender `json:"from,omitzero"`    // who a platform says handed it in
	Inside string `json:"inside,omitempty"` // or else its path below the folders that hold everyone's files
	Run    int    `json:"run,omitempty"`    // which run of grade first met it
	Own    bool   `json:"-"`                // in a pile: its sender is that student alone, so a reply reaches them

	head string // the start of what may be a receipt
}

// Unreadable begins the Problem of a file that may be sound, so that it costs its owner no marks.
const Unreadable = "cannot be read"

// Identity is the same for a file wherever its download is put, and differs for a copy that someone else hands in.
func (f File) Identity() string {
	whose := f.Inside
	if f.From.Platform != "" {
		whose = f.From.key() + "/" + path.Base(f.Path)
	}
	return folder.Digest([]byte(whose + "\n" + f.Digest))[:12]
}

// Stamp returns what a notebook was issued as.
func (f File) Stamp() homework.Stamp {
	if f.Notebook == nil {
		return homework.Stamp{}
	}
	return homework.StampOf(f.Notebook.Metadata)
}
