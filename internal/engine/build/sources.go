//go:build !js

package build

import (
	"io/fs"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// sources is what the go command has said about packages. It holds only while
// no folder that the user can edit has changed.
type sources struct {
	compiled map[string]*Package          // by import path, closed under imports
	found    map[string]*Package          // by import path, not compiled
	others   map[string][]string          // by name: the paths outside the standard library
	exports  map[string]map[string]string // by import path
	wants    map[string]wants             // by import path

	watched map[folder]string // the stamp of each
	unsure  bool              // a file changed too lately for its stamp to be trusted
}

// folder is a package's folder; deep if the package embeds files.
type folder struct {
	dir  string
	deep bool
}

// clockStep is the coarsest step of a file system's clock. A file changed
// within it of being read could change again and keep its stamp.
const clockStep = 2 * time.Second

// watch notes the state of a folder that the go command read after the given time.
func (s *sources) watch(f folder, read time.Time) {
	if _, ok := s.watched[f]; ok {
		return
	}
	if s.watched == nil {
		s.watched = map[folder]string{}
	}
	var latest time.Time
	s.watched[f], latest = f.stamp()
	s.unsure = s.unsure || latest.After(read.Add(-clockStep))
}

func (s *sources) current() bool {
	for f, was := range s.watched {
		if now, _ := f.stamp(); now != was {
			return false
		}
	}
	return !s.unsure
}

// stamp digests the state of the folder's files, and says when the last one changed.
func (f folder) stamp() (string, time.Time) {
	var parts []any
	var latest time.Time
	root := f.dir + "/" // the slash follows a symbolic link
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && !f.deep {
			return fs.SkipDir
		}
		state := stamp(path)
		parts = append(parts, path, state)
		if changed := time.Unix(0, state.changed); changed.After(latest) {
			latest = changed
		}
		return nil
	})
	return digest(parts...), latest
}

// fileStamp differs after any write: unlike the time of modification, the time
// of the last change of status cannot be set back.
type fileStamp struct {
	inode                   uint64
	size, modified, changed int64
}

// stamp returns the zero stamp for a missing file.
func stamp(path string) fileStamp {
	var s unix.Stat_t
	if unix.Stat(path, &s) != nil {
		return fileStamp{}
	}
	return fileStamp{s.Ino, s.Size, s.Mtim.Nano(), s.Ctim.Nano()}
}
