package kernel

import (
	"context"
	"time"
	"unicode/utf8"

	"github.com/invariants/invariants/internal/engine/assist"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/jupyter/wire"
)

// editingTime bounds the wait for packages to compile, during which cells queue.
const editingTime = 15 * time.Second

// offset returns the cursor's place in bytes. Jupyter counts code points.
func (r request) offset() int {
	runes := []rune(r.Code)
	if r.Cursor == nil {
		return len(r.Code)
	}
	return len(string(runes[:max(0, min(*r.Cursor, len(runes)))]))
}

func (k *kernel) complete(ctx context.Context, r request) wire.Object {
	ctx, cancel := context.WithTimeout(ctx, editingTime)
	defer cancel()
	from, candidates := assist.Complete(ctx, k.session, r.Code, r.offset())
	start, end := utf8.RuneCountInString(r.Code[:from]), utf8.RuneCountInString(r.Code[:r.offset()])
	matches, details := []string{}, []wire.Object{}
	for _, c := range candidates {
		matches = append(matches, c.Name)
		details = append(details, wire.Object{"text": c.Name, "type": c.Kind, "start": start, "end": end})
	}
	return wire.Object{
		"matches": matches, "cursor_start": start, "cursor_end": end,
		"metadata": wire.Object{"_jupyter_types_experimental": details},
	}
}

func (k *kernel) inspect(ctx context.Context, r request) wire.Object {
	ctx, cancel := context.WithTimeout(ctx, editingTime)
	defer cancel()
	data := wire.Object{}
	if text := assist.Explain(ctx, k.session, r.Code, r.offset()); text != "" {
		data["text/plain"] = text
	}
	return wire.Object{"found": len(data) > 0, "data": data, "metadata": wire.Object{}}
}

// isComplete tells a console whether Enter should run the cell.
func (*kernel) isComplete(_ context.Context, r request) wire.Object {
	c := cell.Split(r.Code)
	if c.Unfinished() {
		return wire.Object{"status": "incomplete", "indent": ""}
	}
	if _, err := c.Parse(); err != nil {
		return wire.Object{"status": "invalid"}
	}
	return wire.Object{"status": "complete"}
}
