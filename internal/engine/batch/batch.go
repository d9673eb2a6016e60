// Package batch runs whole notebooks with no Jupyter, and checks or stores their outputs.
package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// Runner runs each notebook in a new session, in the notebook's own folder, and
// stops at the first cell that fails. As in nbclient, a cell tagged
// raises-exception may fail, and one tagged skip-execution is left as it is. Its zero value is ready to use.
type Runner struct {
	Timeout time.Duration      // for one cell; 0 for none
	Watch   func(output.Event) // if set, it sees each output as it is made
}

// CellError is a cell that failed.
type CellError struct {
	Path, Cell string
	Cause      *report.Error
}

func (e *CellError) Error() string { return fmt.Sprintf("%s: %s failed: %v", e.Path, e.Cell, e.Cause) }
func (e *CellError) Unwrap() error { return e.Cause }

// Run returns the notebook at path with fresh outputs. It leaves the file alone.
func (r Runner) Run(ctx context.Context, path string) (*notebook.Notebook, error) {
	_, fresh, err := r.run(ctx, path)
	return fresh, err
}

// Read reads a notebook, and refuses one in another language.
func Read(path string) (*notebook.Notebook, error) {
	nb, err := notebook.Read(path)
	if err == nil && nb.Language() != "" && !strings.EqualFold(nb.Language(), "go") {
		return nil, fmt.Errorf("%s is a notebook in %s, not in Go", path, nb.Language())
	}
	return nb, err
}

// Within returns a context that ends after a timeout, and says so. A timeout of 0 is none.
func Within(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		const step = 250 * time.Millisecond // the most that a suspension uses up
		for left := timeout; left > 0; left -= step {
			select {
			case <-ctx.Done():
				return
			case <-time.After(min(left, step)):
			}
		}
		cancel(fmt.Errorf("it was still running after %v", timeout))
	}()
	return ctx, func() { cancel(nil) }
}

func (r Runner) run(ctx context.Context, path string) (stored, fresh *notebook.Notebook, err error) {
	if stored, err = Read(path); err != nil {
		return nil, nil, err
	}
	session, err := engine.Open(filepath.Dir(path))
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()

	fresh = new(*stored)
	fresh.Cells = slices.Clone(stored.Cells)
	collectors := make([]output.Collector, len(fresh.Cells))
	count := 0
	for i := range fresh.Cells {
		c := &fresh.Cells[i]
		if c.ExecutionCount = 0; c.HasTag("skip-execution") {
			for _, o := range c.Outputs {
				collectors[i].Add(output.Event{Output: o})
			}
			continue
		}
		if c.Type != notebook.Code || strings.TrimSpace(c.Source) == "" {
			continue // as in Jupyter, an empty cell gets no number
		}
		count++
		c.ExecutionCount = count
		if cause := r.execute(ctx, session, *c, collectors[:i+1]); cause != nil {
			return nil, nil, &CellError{path, CellName(i, *c), cause}
		}
	}
	for i := range fresh.Cells {
		fresh.Cells[i].Outputs = collectors[i].Outputs()
	}
	return stored, fresh, nil
}

// execute runs a cell into the last of the collectors. An update may belong to any of them.
func (r Runner) execute(ctx context.Context, session *engine.Session, c notebook.Cell, collectors []output.Collector) *report.Error {
	ctx, cancel := Within(ctx, r.Timeout)
	defer cancel()
	emit := func(e output.Event) {
		for i := range collectors {
			if e.Update || i == len(collectors)-1 {
				collectors[i].Add(e)
			}
		}
		if r.Watch != nil {
			r.Watch(e)
		}
	}
	cause, failed := errors.AsType[*report.Error](session.Execute(ctx, engine.Request{Source: c.Source, Count: c.ExecutionCount, Emit: emit}))
	if failed && c.HasTag("raises-exception") && ctx.Err() == nil {
		emit(output.Event{Output: notebook.Output{Type: notebook.Error, ErrorName: cause.Name, ErrorValue: cause.Message, Traceback: cause.Report}})
		return nil
	}
	return cause
}

// CellName counts every cell from 1, and adds the id if there is one.
func CellName(i int, c notebook.Cell) string {
	if c.ID == "" {
		return fmt.Sprintf("cell %d", i+1)
	}
	return fmt.Sprintf("cell %d (id %s)", i+1, c.ID)
}

// Check runs a notebook and fails, naming the cells, if the stored outputs are stale.
func (r Runner) Check(ctx context.Context, path string) error {
	stored, fresh, err := r.run(ctx, path)
	if err != nil {
		return err
	}
	var stale []string
	for i, c := range stored.Cells {
		if difference := Difference(c.Outputs, fresh.Cells[i].Outputs); difference != "" && stale == nil {
			stale = []string{CellName(i, c) + " is stale: " + difference}
		} else if difference != "" {
			stale = append(stale, "so is "+CellName(i, c))
		}
	}
	if stale != nil {
		return fmt.Errorf("%s: %s (--write stores the new outputs)", path, strings.Join(stale, "; "))
	}
	return nil
}

// Write runs a notebook, stores its outputs and reports whether the file changed.
// It writes nothing if a cell fails or if the file is edited meanwhile.
func (r Runner) Write(ctx context.Context, path string) (changed bool, err error) {
	before, _ := os.ReadFile(path) // run reports why not
	stored, fresh, err := r.run(ctx, path)
	if err != nil {
		return false, err
	}
	for i, c := range fresh.Cells {
		keepMatchingImages(stored.Cells[i].Outputs, c.Outputs)
	}
	normalise(fresh)
	after, err := fresh.Marshal()
	if err != nil {
		return false, err
	}
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, before) {
		return false, fmt.Errorf("%s changed while it ran, so its outputs were not stored", path)
	}
	if bytes.Equal(before, after) {
		return false, nil
	}
	return true, fresh.Write(path)
}

// normalise removes the metadata that depends on who last saved the notebook, and with which
// kernel. It folds the outputs of a cell that asks for a guess.
func normalise(nb *notebook.Notebook) {
	if nb.Metadata == nil {
		nb.Metadata = map[string]any{}
	}
	for _, key := range []string{"widgets", "signature", "orig_nbformat"} {
		delete(nb.Metadata, key)
	}
	nb.Metadata["kernelspec"] = map[string]any{"display_name": "Go (gonb)", "language": "go", "name": "gonb"}
	nb.Metadata["language_info"] = map[string]any{"file_extension": ".go", "mimetype": "text/x-go", "name": "go"}
	for i, c := range nb.Cells {
		if slices.ContainsFunc(c.Outputs, func(o notebook.Output) bool { return o.Metadata[pipe.MetadataGuess] == true }) {
			c.Metadata = folded(c.Metadata)
			nb.Cells[i] = c
		}
		// JupyterLab writes these defaults into every cell whose properties are opened.
		slides, _ := c.Metadata["slideshow"].(map[string]any)
		maps.DeleteFunc(c.Metadata, func(key string, value any) bool {
			return slices.Contains([]string{"trusted", "execution", "ExecuteTime", controls.MetadataKey}, key) ||
				(key == "scrolled" || key == "collapsed") && value != true ||
				key == "editable" && value == true || key == "tags" && len(c.Tags()) == 0 ||
				key == "slideshow" && len(slides) == 1 && slides["slide_type"] == ""
		})
	}
}

// folded returns a cell's metadata with its outputs collapsed, in both of the ways that JupyterLab records it.
func folded(metadata map[string]any) map[string]any {
	view, all := map[string]any{}, map[string]any{}
	old, _ := metadata["jupyter"].(map[string]any)
	maps.Copy(view, old)
	maps.Copy(all, metadata)
	view["outputs_hidden"], all["collapsed"], all["jupyter"] = true, true, view
	return all
}
