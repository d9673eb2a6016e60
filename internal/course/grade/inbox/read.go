// Package inbox reads what a class handed in, and finds whose each file is.
// It unpacks nothing to disk, so the names in a zip are only ever labels.
package inbox

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/charmap"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/textfile"
)

// The limits on what is read. A file past one of them gets a note.
const (
	maxFiles       = 100_000
	maxFileBytes   = 200 << 20 // of a notebook, a picture or a student's own zip
	maxPlainBytes  = 50 << 20  // of a notebook with no pictures
	maxZipBytes    = 400 << 20 // of all that one student's zip holds
	maxTotalBytes  = 32 << 30
	maxSourceBytes = 2 << 20    // of a notebook, less its outputs and pictures
	maxPictures    = 2000 << 20 // of all that are new in one run, once they have been shrunk
	maxCells       = 2000
)

type reader struct {
	ctx            context.Context
	kept           func(File) File
	files          []*File
	entries, bytes int
	decoding       errgroup.Group // fills in files
	pictures       atomic.Int64   // bytes
}

// Read lists the files in a folder or a zip, and in the zips inside that, or else just one notebook.
// It passes over any folder that is one of skip. Shrinking a photograph is slow, so kept is
// first asked to fill in each file's Notebook or Picture from an earlier run, by its Digest.
func Read(ctx context.Context, source string, kept func(File) File, skip ...string) (files []File, err error) {
	r := &reader{ctx: ctx, kept: kept}
	r.decoding.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", source, folder.Cause(err))
	case info.IsDir():
		err = r.folder(source, skip)
	case workcopy.IsNotebook(source):
		err = r.file(filepath.Base(source), info.ModTime(), func() (io.ReadCloser, error) { return os.Open(source) }, 0, nil)
	default:
		err = r.zipFile(source, "")
	}
	if err = cmp.Or(err, r.decoding.Wait()); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", source, folder.Cause(err))
	} else if r.files == nil {
		return nil, fmt.Errorf("%s has no files in it", source)
	}
	for _, f := range r.files {
		files = append(files, *f)
	}
	return files, nil
}

// isClutter reports whether a path is one that a system or Jupyter adds of its own accord.
func isClutter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") && part != ".." && part != "." && (strings.HasPrefix(part, "._") || !strings.Contains(part, "_assignsubmission_")) || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, part)
	})
}

func (r *reader) folder(top string, skip []string) error {
	return fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(top, name)
		info, gone := os.Lstat(file)
		switch {
		case name == ".":
			return err
		case err != nil || gone != nil:
			r.files = append(r.files, &File{Path: name, Problem: Unreadable + ": " + folder.Cause(cmp.Or(err, gone)).Error()})
		case entry.IsDir():
			if isClutter(name) || slices.ContainsFunc(skip, func(dir string) bool { other, _ := os.Stat(dir); return os.SameFile(info, other) }) {
				return fs.SkipDir
			}
		case isClutter(name):
		case !info.Mode().IsRegular(): // a link could lead to another student's work, or the teacher's
			r.files = append(r.files, &File{Path: name, Problem: "is a link or a device, and not an ordinary file"})
		case isZip(name) && info.Size() > maxFileBytes && r.zipFile(file, name+"/") == nil: // a whole class's
		default:
			return r.file(name, info.ModTime(), func() (io.ReadCloser, error) { return os.Open(file) }, 2, nil)
		}
		return nil
	})
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

func (r *reader) zipFile(file, prefix string) error {
	z, err := zip.OpenReader(file)
	if z == nil {
		return fmt.Errorf("it is not a folder, a notebook or a whole zip (%v)", err) //nolint:errorlint // the cause alone would say less
	}
	defer z.Close() //nolint:errcheck // it is only read
	return r.zip(&z.Reader, prefix, 1, nil)
}

func (r *reader) zip(z *zip.Reader, prefix string, depth int, allowance *int) error {
	for _, entry := range z.File {
		name := entry.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name)
		}
		name = strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(name, `\`, "/")), "/")
		if entry.FileInfo().IsDir() || isClutter(name) {
			continue
		} else if allowance != nil {
			if *allowance -= 50_000; *allowance < 0 { // so that empty files count too
				r.files = append(r.files, &File{Path: strings.TrimSuffix(prefix, "/"), Problem: fmt.Sprintf("%s whole, as it holds more than the limit of %d MB", Unreadable, maxZipBytes>>20)})
				break
			}
		}
		if err := r.file(prefix+name, entry.Modified, entry.Open, depth, allowance); err != nil {
			return err
		}
	}
	return nil
}

// file reads a notebook or a picture under any name. It opens zips to some further depth, within an allowance of bytes.
func (r *reader) file(name string, modified time.Time, open func() (io.ReadCloser, error), depth int, allowance *int) error {
	if r.entries++; r.entries > maxFiles || r.bytes > maxTotalBytes {
		return fmt.Errorf("it holds more than the limit of %d files or %d GB", maxFiles, maxTotalBytes>>30)
	} else if r.ctx.Err() != nil {
		return context.Cause(r.ctx)
	}
	f := &File{Path: name, Time: modified}
	data, err := content(open, workcopy.IsNotebook(name) || isZip(name) && depth > 0 || path.Ext(name) == ".txt")
	f.Digest = folder.Digest(data)
	if r.bytes += len(data); allowance != nil {
		*allowance -= len(data)
	}
	switch {
	case err != nil:
		f.Problem = Unreadable + ": " + folder.Cause(err).Error()
	case kind(data) != "":
		r.later(func() {
			if f.Picture = r.kept(*f).Picture; f.Picture == nil {
				f.Picture = r.picture(data)
			}
		})
	case len(data) > maxPlainBytes && !isZip(name) && !bytes.Contains(data, []byte("image/")):
		f.Problem = fmt.Sprintf("is larger than the limit of %d MB", maxPlainBytes>>20)
	case len(data) > maxFileBytes: // photographs cost nobody their marks
		f.Problem = fmt.Sprintf("%s, as it is larger than the limit of %d MB", Unreadable, maxFileBytes>>20)
	case bytes.HasPrefix(data, []byte("Name: ")):
		f.Problem, f.head = "is not a notebook", string(data[:min(len(data), 2000)])
	case data == nil || path.Ext(name) == ".txt" && !bytes.Contains(data, []byte(`"cells"`)) && !workcopy.IsNotebook(strings.TrimSuffix(name, ".txt")):
		f.Problem = "is not a notebook"
	case isZip(name) && depth > 0:
		z, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if f.Problem = "is a damaged zip"; z != nil {
			if allowance == nil && depth == 1 {
				allowance = new(maxZipBytes)
			}
			return r.zip(z, name+"/", depth-1, allowance)
		}
	default:
		r.later(func() {
			if f.Notebook = r.kept(*f).Notebook; f.Notebook == nil {
				f.Notebook, f.Problem = r.notebook(data)
			}
		})
	}
	r.files = append(r.files, f)
	return nil
}

// later does some slow work while the next files are read.
func (r *reader) later(work func()) {
	r.decoding.Go(func() error { work(); return nil })
}

// content returns up to just over maxFileBytes, or nil for a file that is not wanted and looks like neither JSON nor a picture.
func content(open func() (io.ReadCloser, error), wanted bool) ([]byte, error) {
	file, err := open()
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	buffered := bufio.NewReader(io.LimitReader(file, maxFileBytes+1))
	if head, err := buffered.Peek(200); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if !wanted && kind(head) == "" && !(bytes.Contains(head, []byte("{")) && slices.ContainsFunc([]string{`"cells"`, `"metadata"`, `"nbformat"`}, func(key string) bool { return bytes.Contains(head, []byte(key)) })) {
		return nil, nil
	}
	return io.ReadAll(buffered)
}

func (r *reader) notebook(data []byte) (*notebook.Notebook, string) {
	if text, err := textfile.Default.Decode(data); !utf8.Valid(data) && err == nil { // Notepad has saved it
		data = []byte(text)
	}
	if bytes.Count(data, []byte(","))+bytes.Count(data, []byte("[")) > 2_000_000 { // each would take far more memory than its byte
		return nil, "has too many lines; clear its outputs"
	}
	nb, err := notebook.Parse(data)
	if err != nil {
		return nil, "is not a usable notebook: " + err.Error()
	}
	size := 0
	for i, c := range nb.Cells {
		nb.Cells[i] = r.attach(notebook.Cell{Type: c.Type, ID: c.ID, Source: c.Source, Metadata: stamp(c.Metadata), Attachments: c.Attachments})
		size += len(nb.Cells[i].Source)
	}
	if size > maxSourceBytes || len(nb.Cells) > maxCells {
		return nil, fmt.Sprintf("has more than the limit of %d cells or %d MB of text", maxCells, maxSourceBytes>>20)
	}
	return &notebook.Notebook{Cells: nb.Cells, Metadata: stamp(nb.Metadata)}, ""
}

func stamp(metadata map[string]any) map[string]any {
	return map[string]any{homework.MetadataKey: homework.StampOf(metadata)}
}
