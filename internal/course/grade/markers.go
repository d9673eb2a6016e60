package grade

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/grade/answers"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/sandbox"
)

// DefaultLimit lets through what passes a notebook's check, which gives an answer 3 seconds.
// The sandbox is 2 to 23 times slower than a notebook: see docs/performance.md.
const DefaultLimit = 25 * 3 * time.Second

// maxWorkers bounds memory, as each may run a program that takes 2 GB.
const maxWorkers = 8

// markers mark the functions of several students at once. They build nothing until they are first needed.
type markers struct {
	*homework.Assignment
	limit    time.Duration
	progress io.Writer
	idle     chan *marker

	mu    sync.Mutex
	shops []*engine.Workshop
	fault error
}

func newMarkers(a *homework.Assignment, limit time.Duration, progress io.Writer) *markers {
	return &markers{Assignment: a, limit: limit, progress: progress, idle: make(chan *marker, min(runtime.GOMAXPROCS(0), maxWorkers))}
}

// workers returns how many students can be marked at once.
func (m *markers) workers() int { return cap(m.idle) }

// err returns the fault in setting up, if there was one. Nobody can be marked after it.
func (m *markers) err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.fault
}

func (m *markers) close() {
	for _, shop := range m.shops {
		_ = shop.Close() // its guard tidies up too
	}
}

// functions marks each question that is not a proof.
func (m *markers) functions(ctx context.Context, s *script, issued *edition.Copy, code *answers.Code) {
	if err := m.ready(ctx); err != nil {
		for i, q := range m.Questions {
			if !q.IsProof() {
				s.Marks[i].leave(err)
			}
		}
		return
	}
	one := <-m.idle
	defer func() { m.idle <- one }()
	one.functions(ctx, s, m.Questions, issued, code)
}

func (m *markers) ready(ctx context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.shops == nil && m.fault == nil {
		m.fault = m.setUp(ctx)
	}
	return m.fault
}

func (m *markers) open(forSandbox bool) (*engine.Workshop, error) {
	shop, err := engine.OpenWorkshop(m.Dir, forSandbox)
	if err == nil {
		m.shops = append(m.shops, shop)
	}
	return shop, err
}

func (m *markers) setUp(ctx context.Context) error {
	fmt.Fprintln(m.progress, "Compiling the checks.")
	shop, err := m.open(false)
	if err != nil {
		return err
	}
	judges, shared := map[string]*engine.Program{}, filepath.Join(shop.Dir(), "used")
	for _, q := range m.Questions {
		if q.IsProof() {
			continue
		}
		if err := persist(ctx, 0, func(ctx context.Context) (err error) {
			judges[q.Name], err = shop.Build(ctx, m.Lesson.Memory(q.Cell), fmt.Sprintf("%s%s(_judge.Remote(%s))", edition.JudgeMain, q.Check, q.Name))
			return err
		}); err != nil {
			return fmt.Errorf("cannot build the check for %s: %w", q.Name, err)
		}
	}
	for i := range m.workers() {
		if shop, err = m.open(true); err != nil {
			return err
		}
		shop.Rewrite = sandbox.TrapLoops
		if i == 0 && len(judges) > 0 { // once for all the markers, and so that a fault here is not taken for a student's
			if err := persist(ctx, 0, func(ctx context.Context) error { return shop.Compile(ctx, nil, harness()) }); err != nil {
				return fmt.Errorf("cannot compile for WebAssembly: %w", err)
			}
		}
		m.idle <- &marker{shop, judges, shared, m.limit}
	}
	return nil
}
