// Package page is how the engine, in a worker, reaches the page that started it. See engine.js and machine.js.
package page

import (
	"context"
	"encoding/json"
	"errors"
	"syscall/js"
	"time"
)

// Parts is the folder in which the engine can read what was exported for it.
const Parts = "/parts/"

var link = js.Global().Get("page")

// A Queue takes values without ever waiting, as a call from JavaScript must.
type Queue[T any] struct {
	Ready  chan struct{} // there may be something to take
	values []T           // only one goroutine runs at a time
}

// NewQueue returns an empty queue.
func NewQueue[T any]() *Queue[T] { return &Queue[T]{Ready: make(chan struct{}, 1)} }

// Put adds a value.
func (q *Queue[T]) Put(value T) {
	q.values = append(q.values, value)
	select {
	case q.Ready <- struct{}{}:
	default:
	}
}

// Take returns all that is waiting.
func (q *Queue[T]) Take() (values []T) {
	values, q.values = q.values, nil
	return values
}

// Listen hands each of the page's messages, as JSON, to a function, and never returns.
func Listen(hear func(message []byte)) {
	messages := NewQueue[string]()
	link.Call("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		messages.Put(args[0].String())
		return nil
	}))
	for range messages.Ready {
		for _, message := range messages.Take() {
			hear([]byte(message))
		}
	}
}

// Tell sends the page a message.
func Tell(message any) {
	if data, err := json.Marshal(message); err == nil {
		link.Call("tell", string(data))
	}
}

// Command is one run of a program. Files are given by their paths, and programs and parts by their names.
type Command struct {
	Program string   `json:"program"`
	Args    []string `json:"args"`
	Env     []string `json:"env"`
	Tool    bool     `json:"tool"` // it is the compiler or the linker

	Folder string            `json:"folder"` // of the reader's, which it may read and write
	Texts  map[string]string `json:"texts"`
	Parts  map[string]string `json:"parts"`
	Made   map[string]string `json:"made"` // files that an earlier run kept
	Keep   map[string]string `json:"keep"`
}

// End is how a program ended.
type End struct {
	Status int    `json:"status"`
	Trap   string `json:"trap"` // what the browser said, if it was the one to end it
	Deep   bool   `json:"deep"` // that was for want of stack
}

const tick = 25 * time.Millisecond

// Run runs a program, with a call of idle every few hundredths of a second. If ctx ends first, it stops the program.
func Run(ctx context.Context, c Command, take func(stream string, text []byte), idle func()) (end End, err error) {
	if ctx.Err() != nil {
		return end, context.Cause(ctx)
	}
	request, _ := json.Marshal(c)
	answers := NewQueue[[]js.Value]()
	hear := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answers.Put(args)
		return nil
	})
	defer hear.Release()
	defer link.Call("run", string(request), hear).Invoke() // which stops it, if need be
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return end, context.Cause(ctx)
		case <-ticker.C:
			idle()
		case <-answers.Ready:
		}
		for _, args := range answers.Take() {
			switch kind, value := args[0].String(), args[1]; kind {
			case "failed":
				return end, errors.New(value.String())
			case "done":
				return end, json.Unmarshal([]byte(value.String()), &end)
			default:
				text := make([]byte, value.Length())
				js.CopyBytesToGo(text, value)
				take(kind, text)
			}
		}
	}
}

// Copy gives what a run kept a second name.
func Copy(name, as string) { link.Call("ask", "copy", name, as) }

// Forget lets go of what a run kept.
func Forget(name string) { link.Call("ask", "forget", name) }
