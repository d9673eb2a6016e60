// Package inbox reads what a class handed in, and finds whose each file is.
// It unpacks nothing to disk, so the names in a zip are only ever labels.
package inbox

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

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
	maxFileBytes   = 50 << 20  // of a notebook, or of a student's own zip
	maxZipBytes    = 200 << 20 // of all that one student's zip holds
	maxTotalBytes  = 8 << 30
	maxSourceBytes = 2 << 20   // of a notebook, less its outputs and pictures
	maxPictures    = 300 << 20 // of all the notebooks together
	maxCells       = 2000
)

type reader struct {
	ctx             context.Context
	files           []File
	entries         int
	bytes, pictures int
}

// Read lists the files in a folder or a zip, and in the zips inside that, or else just one notebook.
// It passes over any folder that is one of skip.
func Read(ctx context.Context, source string, skip ...string) ([]File, error) {
	r := &reader{ctx: ctx}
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
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", source, folder.Cause(err))
	} else if r.files == nil {
		return nil, fmt.Errorf("%s has no files in it", source)
	}
	return r.files, nil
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
			r.files = append(r.files, File{Path: name, Problem: "cannot be read"})
		case entry.IsDir():
			if isClutter(name) || slices.ContainsFunc(skip, func(dir string) bool { other, _ := os.Stat(dir); return os.SameFile(info, other) }) {
				return fs.SkipDir
			}
		case isClutter(name):
		case !info.Mode().IsRegular(): // a link could lead to another student's work, or the teacher's
			r.files = append(r.files, File{Path: name, Problem: "is a link or a device, and not an ordinary file"})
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
				r.files = append(r.files, File{Path: strings.TrimSuffix(prefix, "/"), Problem: "holds too much, and was read only in part"})
				break
			}
		}
		if err := r.file(prefix+name, entry.Modified, entry.Open, depth, allowance); err != nil {
			return err
		}
	}
	return nil
}

// file reads a notebook under any name. It opens zips to some further depth, within an allowance of bytes.
func (r *reader) file(name string, modified time.Time, open func() (io.ReadCloser, error), depth int, allowance *int) error {
	if r.entries++; r.entries > maxFiles || r.bytes > maxTotalBytes {
		return fmt.Errorf("it holds more than the limit of %d files or %d GB", maxFiles, maxTotalBytes>>30)
	} else if r.ctx.Err() != nil {
		return context.Cause(r.ctx)
	}
	f := File{Path: name, Time: modified}
	data, err := content(open, workcopy.IsNotebook(name) || isZip(name) && depth > 0 || path.Ext(name) == ".txt")
	f.Digest = folder.Digest(data)
	if r.bytes += len(data); allowance != nil {
		*allowance -= len(data)
	}
	switch {
	case err != nil:
		f.Problem = "cannot be read: " + folder.Cause(err).Error()
	case len(data) > maxFileBytes:
		f.Problem = fmt.Sprintf("is larger than the limit of %d MB", maxFileBytes>>20)
	case bytes.HasPrefix(data, []byte("Name: ")):
		f.Problem, f.head = "is not a notebook", string(bytes.TrimSpace(bytes.SplitN(data[:min(len(data), 200)], []byte("\n"), 2)[0]))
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
		f.Notebook, f.Problem = r.notebook(data)
	}
	r.files = append(r.files, f)
	return nil
}

// content returns up to just over maxFileBytes, or nil for a file that is not wanted and does not look like JSON.
func content(open func() (io.ReadCloser, error), wanted bool) ([]byte, error) {
	file, err := open()
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	buffered := bufio.NewReader(io.LimitReader(file, maxFileBytes+1))
	if head, _ := buffered.Peek(200); !wanted && !(bytes.Contains(head, []byte("{")) && slices.ContainsFunc([]string{`"cells"`, `"metadata"`, `"nbformat"`}, func(key string) bool { return bytes.Contains(head, []byte(key)) })) {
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
		nb.Cells[i] = notebook.Cell{Type: c.Type, ID: c.ID, Source: c.Source, Metadata: stamp(c.Metadata)}
		size += len(c.Source)
		for _, bundle := range c.Attachments {
			for mime := range bundle {
				r.pictures += len(bundle.Text(mime))
			}
		}
		if r.pictures <= maxPictures {
			nb.Cells[i].Attachments = c.Attachments
		}
	}
	if size > maxSourceBytes || len(nb.Cells) > maxCells {
		return nil, fmt.Sprintf("has more than the limit of %d cells or %d MB of text", maxCells, maxSourceBytes>>20)
	}
	return &notebook.Notebook{Cells: nb.Cells, Metadata: stamp(nb.Metadata)}, ""
}

func stamp(metadata map[string]any) map[string]any {
	return map[string]any{homework.MetadataKey: homework.StampOf(metadata)}
}
