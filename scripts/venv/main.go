// Command venv makes a Python environment from a requirements file, by the
// launcher's own routes, and prints its bin folder. A requirement whose comment
// says "PyPI only" is left out if conda makes the environment.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/invariants/invariants/internal/jupyter/python"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: venv REQUIREMENTS_FILE")
	}
	text, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	needs := python.Needs{Name: "test-tools"}
	for line := range strings.Lines(string(text)) {
		requirement, comment, _ := strings.Cut(line, "#")
		switch requirement = strings.TrimSpace(requirement); {
		case requirement == "":
		case strings.Contains(comment, "PyPI only"):
			needs.PyPIOnly = append(needs.PyPIOnly, requirement)
		default:
			needs.Packages = append(needs.Packages, requirement)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	interpreter, err := python.Ensure(ctx, needs, os.Stderr)
	stop()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(filepath.Dir(interpreter))
}
