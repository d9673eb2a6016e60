package kernel

import (
	"time"

	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/jupyter/wire"
)

// Jupyter's server drops a request's output past 3000 messages, or 3 MB of
// stream messages, in 3 seconds. Counting each message as at least 1000 bytes
// makes that one limit, and a burst and a rate that add up to less stay under it.
const (
	leastCost = 1000
	envelope  = 700 // the headers of a message
	burst     = 1_700_000
	perSecond = 350_000
)

// pace is how much of one request's output has been sent, less what the time since allows.
type pace struct {
	sent int
	at   time.Time
}

// delay returns how long a message with some text must wait, if it is ready at a time.
func (p *pace) delay(text string, now time.Time) time.Duration {
	if !p.at.IsZero() {
		p.sent = max(0, p.sent-int(now.Sub(p.at).Seconds()*perSecond))
	}
	p.sent, p.at = p.sent+max(leastCost, envelope+output.JSONSize(text)), now
	return time.Duration(max(0, p.sent-burst)) * time.Second / perSecond
}

// paced publishes a cell's output, no faster than the server will pass it on.
func (k *kernel) paced(parent *wire.Message, kind string, metadata, content wire.Object) {
	text, _ := content["text"].(string)
	time.Sleep(k.pace.delay(text, time.Now()))
	k.server.Publish(parent, kind, metadata, content)
}
