// Kernel is the built-in kernel, for a worker in JupyterLite. It also carries a student's work into a corrected lesson.
package main

import (
	"context"
	"log"
	"os"

	"github.com/invariants/invariants/internal/jupyter/kernel"
)

func main() {
	if os.Getenv("INVARIANTS_JOB") == "carry" {
		serveCarry()
	}
	if err := kernel.Serve(context.Background()); err != nil {
		log.Fatal(err)
	}
}
