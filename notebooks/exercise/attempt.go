package exercise

import (
	"fmt"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/invariants/invariants/internal/marking"
)

// The limits on a student's function, for all inputs together. Time is counted
// in ticks that the watcher sees, so a starved machine does not use it up.
const (
	tick      = 5 * time.Millisecond
	patience  = 3 * time.Second
	maxStack  = 64 << 20 // Go itself crashes at 1 GB, past recovery
	maxMemory = 512 << 20
)

// A trial is what a student's function did with the inputs.
type trial struct {
	answers []values // to the first inputs
	failure string   // what it did instead of answering the next one, if anything
	untried bool     // the failure is the starter's panic
	runaway bool     // the function is still running
}

// attempt calls answer on each input in turn, under watch.
func attempt(inputs []input, answer func(input) values) trial {
	var (
		mu   sync.Mutex
		t    trial
		done = make(chan struct{})
	)
	go func() {
		defer close(done)
		defer func() {
			cause := recover()
			mu.Lock()
			defer mu.Unlock()
			switch failure, remote := cause.(marking.Failure); {
			case remote:
				t.failure = string(failure)
			case cause == TODO:
				t.untried, t.failure = true, "reaches panic(exercise.TODO)."
			case len(t.answers) < len(inputs):
				t.failure = fmt.Sprintf("panics: %s. To see the line, run that call on its own.", printed(cause))
			}
		}()
		for _, input := range inputs {
			got := answer(input)
			mu.Lock()
			t.answers = append(t.answers, got)
			mu.Unlock()
		}
	}()

	if marking.Report != nil { // the function runs elsewhere, under limits of its own
		<-done
		return t
	}
	trouble := watch(done)
	mu.Lock()
	defer mu.Unlock()
	result := t
	if trouble != "" && len(t.answers) < len(inputs) {
		result.failure, result.runaway = trouble, true
	}
	return result
}

// watch waits for done, or returns what went wrong if a limit is passed first.
func watch(done <-chan struct{}) string {
	usage := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for range patience / tick {
		select {
		case <-done:
			return ""
		case <-ticker.C:
		}
		metrics.Read(usage)
		switch {
		case usage[0].Value.Uint64() > maxStack:
			return tooDeep
		case usage[1].Value.Uint64() > maxMemory:
			return "keeps taking more memory. Look for a loop that never ends, or a table that is far too large."
		}
	}
	return tooSlow(patience)
}

const tooDeep = "keeps calling itself. Does the recursion have a case that stops it, and does it get there soon enough?"

func tooSlow(waited time.Duration) string {
	return fmt.Sprintf("is still running after %.0f seconds. Look for a loop that never ends, or for a quicker method.", waited.Seconds())
}
