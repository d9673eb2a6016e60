// Kernel is the built-in kernel, for a worker in JupyterLite.
package main

import (
	"context"
	"log"

	"github.com/invariants/invariants/internal/jupyter/kernel"
)

func main() {
	if err := kernel.Serve(context.Background()); err != nil {
		log.Fatal(err)
	}
}
