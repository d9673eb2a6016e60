// Package kernel is the built-in Jupyter kernel: it answers a client's requests
// from an engine session.
package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/jupyter/widgets"
	"github.com/invariants/invariants/internal/jupyter/wire"
)

type kernel struct {
	server   *wire.Server
	session  *engine.Session
	controls controls.Set
	widgets  *widgets.Manager
	stop     context.CancelFunc

	// These belong to the goroutine that serves the shell socket.
	backlog []*wire.Message // requests taken early from the socket
	aborted int             // how many of them arrived before a cell failed
	count   int
	pace    pace

	mu     sync.Mutex
	cancel context.CancelFunc // interrupts the shell request in hand
}

// Serve runs a kernel in the current folder until it is shut down, sent SIGTERM
// or SIGHUP, or orphaned. SIGINT interrupts the running cell.
func Serve(ctx context.Context, connectionFile string) (err error) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGPIPE) // the log's reader may die first
	defer signal.Stop(interrupts)
	ctx, release := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer release()

	connection, err := wire.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	k := &kernel{cancel: func() {}}
	if k.server, err = wire.Listen(connection); err != nil {
		return err
	}
	defer k.server.Close()
	if k.session, err = engine.Open("."); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, k.session.Close()) }()
	k.session.Notebook = notebookPath()
	k.widgets = widgets.NewManager(k.paced)
	defer k.controls.Close()

	ctx, k.stop = context.WithCancel(ctx)
	var control sync.WaitGroup
	control.Go(func() { k.serveControl(ctx, interrupts) })
	k.serveShell(ctx)
	control.Wait()
	return nil
}

// notebookPath returns the file that Jupyter says this kernel is for, or "".
// Some servers give it from their own root, but all start the kernel beside it.
func notebookPath() string {
	path := os.Getenv("JPY_SESSION_NAME")
	if path != "" && !filepath.IsAbs(path) {
		return filepath.Base(path)
	}
	return path
}

// serveControl does all that must not wait for a cell.
func (k *kernel) serveControl(ctx context.Context, interrupts <-chan os.Signal) {
	orphaned, check := watchParent(), time.Tick(500*time.Millisecond)
	for {
		select {
		case request := <-k.server.Control:
			k.handle(ctx, request, controlHandlers)
		case sig := <-interrupts:
			if sig == os.Interrupt {
				k.interrupt()
			}
		case <-check:
			if orphaned() {
				k.stop()
			}
		case <-ctx.Done():
			return
		}
	}
}

// watchParent returns a test of whether the Jupyter that started the kernel has gone.
func watchParent() (gone func() bool) {
	parent, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	missing := func() bool { return errors.Is(syscall.Kill(parent, 0), syscall.ESRCH) }
	switch {
	case parent > 1 && parent == os.Getppid():
		return func() bool { return os.Getppid() != parent } // true of a zombie too
	case parent > 1 && !missing():
		return missing
	}
	return func() bool { return false } // none was named, or it is outside this container
}

func (k *kernel) interrupt() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.cancel()
}

// restTime is how long the kernel is idle before it returns memory to the system.
const restTime = time.Second

func (k *kernel) serveShell(ctx context.Context) {
	k.publish(nil, "status", wire.Object{"execution_state": "starting"})
	rest := time.NewTimer(restTime)
	for ctx.Err() == nil {
		if len(k.backlog) == 0 {
			select {
			case request := <-k.server.Shell:
				k.backlog = append(k.backlog, request)
			case <-rest.C:
				debug.FreeOSMemory()
			case <-ctx.Done():
			}
			continue
		}
		request := k.backlog[0]
		k.backlog[0], k.backlog = nil, k.backlog[1:]
		handlers := shellHandlers
		if k.aborted > 0 {
			if k.aborted--; request.Type == "execute_request" {
				handlers = abortHandlers
			}
		}
		requestCtx, cancel := context.WithCancel(ctx)
		k.mu.Lock()
		k.cancel = cancel
		k.mu.Unlock()
		k.widgets.Cause, k.pace = request, pace{}
		k.handle(requestCtx, request, handlers)
		cancel()
		rest.Reset(restTime)
	}
}

// readAhead moves the waiting requests to the backlog.
func (k *kernel) readAhead() {
	for range len(k.server.Shell) {
		k.backlog = append(k.backlog, <-k.server.Shell)
	}
}

// request is a message with the fields of its content that any handler reads.
type request struct {
	*wire.Message `json:"-"`

	Code         string `json:"code"`
	Cursor       *int   `json:"cursor_pos"`
	Silent       bool   `json:"silent"`
	StoreHistory bool   `json:"store_history"`
	AllowStdin   bool   `json:"allow_stdin"`
	StopOnError  bool   `json:"stop_on_error"`
	Restart      bool   `json:"restart"`

	Expressions map[string]string `json:"user_expressions"`

	Comm   string          `json:"comm_id"`
	Target string          `json:"target_name"`
	Data   json.RawMessage `json:"data"`
}

func parse(message *wire.Message) (request, error) {
	r := request{Message: message, StoreHistory: true, StopOnError: true}
	err := json.Unmarshal(message.Content, &r)
	return r, err
}

// handler returns the content of the reply, or nil if there is none. The status defaults to ok.
type handler func(*kernel, context.Context, request) wire.Object

func (k *kernel) handle(ctx context.Context, message *wire.Message, handlers map[string]handler) {
	r, err := parse(message)
	if err != nil {
		log.Printf("dropped a %s: %v", message.Type, err)
		return
	}
	k.publish(message, "status", wire.Object{"execution_state": "busy"})
	defer k.publish(message, "status", wire.Object{"execution_state": "idle"})
	do := handlers[message.Type]
	if do == nil {
		log.Printf("ignored a message of type %q", message.Type)
		return
	}
	if reply := k.safely(ctx, do, r); reply != nil {
		if reply["status"] == nil {
			reply["status"] = "ok"
		}
		k.server.Reply(message, strings.TrimSuffix(message.Type, "_request")+"_reply", reply)
	}
}

// safely keeps a fault in one request from costing the reader the whole session.
func (k *kernel) safely(ctx context.Context, do handler, r request) (reply wire.Object) {
	defer func() {
		if fault := recover(); fault != nil {
			log.Printf("fault in a %s: %v\n%s", r.Type, fault, debug.Stack())
			reply = k.fail(r, report.New("KernelError", "the kernel met a fault of its own; the details are in Jupyter's log"))
		}
	}()
	return do(k, ctx, r)
}

func (k *kernel) publish(parent *wire.Message, kind string, content wire.Object) {
	k.server.Publish(parent, kind, nil, content)
}
