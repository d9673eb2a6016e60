//go:build !wasm && !invariants_direct

package display

import (
	"encoding/gob"

	"github.com/invariants/invariants/internal/pipe"
)

// connect returns the way to the kernel by GoNB's pipes, or nil if there are none.
func connect() func(pipe.Display) {
	out, back := openFIFOs()
	if out == nil {
		return nil
	}
	c := &connection{out: gob.NewEncoder(out), back: gob.NewDecoder(back)}
	return func(d pipe.Display) {
		if c.send(d) != nil {
			printPlain(d)
		}
	}
}

// A connection is the pair of FIFOs, opened once for the life of the program.
type connection struct {
	out   *gob.Encoder
	back  *gob.Decoder
	syncs int
}

// send waits for an acknowledgement because GoNB drops the displays that it
// has not yet read when the program exits.
func (c *connection) send(d pipe.Display) error {
	if err := c.out.Encode(d); err != nil {
		return err
	}
	c.syncs++
	request := pipe.Value{Address: pipe.AddressSync, Value: c.syncs}
	if err := c.out.Encode(pipe.Display{Data: map[string]any{pipe.MIMEValue: request}}); err != nil {
		return err
	}
	for {
		var reply pipe.Value
		if err := c.back.Decode(&reply); err != nil {
			return err
		}
		if reply.Address == pipe.AddressSyncAck && reply.Value == c.syncs {
			return nil
		}
	}
}
