package kernel

import (
	"context"
	"os"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/jupyter/widgets"
	"github.com/invariants/invariants/internal/jupyter/wire"
)

// Serve runs a kernel for the page that started it, until it is shut down.
func Serve(ctx context.Context) (err error) {
	k := &kernel{cancel: func() {}, server: wire.Listen()}
	if k.session, err = engine.Open(os.Getenv("PWD")); err != nil {
		return err
	}
	k.session.Notebook = "/notebook" // the page knows which that is
	k.widgets = widgets.NewManager(k.paced)
	ctx, k.stop = context.WithCancel(ctx)
	go func() {
		for request := range k.server.Control {
			k.handle(ctx, request, controlHandlers)
		}
	}()
	k.serveShell(ctx)
	return nil
}
