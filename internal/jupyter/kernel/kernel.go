// Package kernel is the built-in Jupyter kernel: it answers a client's requests
// from an engine session.
package kernel

import (
	"context"
	"encoding/json"
	"log"
	"runtime/debug"
	"strings"
	"sync"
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
