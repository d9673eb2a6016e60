//go:build !js

package wire

import (
	"encoding/binary"
	"errors"
	"net"
	"sync/atomic"
	"time"

	"github.com/go-zeromq/zmq4"
)

// A peer that is this far behind holds the sender up. If it makes no room in
// stallTime it is disconnected, and ZeroMQ clients then connect again.
const (
	maxQueued      = 4096
	maxQueuedBytes = 40 << 20
	stallTime      = time.Second
)

// peer is one connection, with its own queue of messages to send.
type peer struct {
	socket          *socket
	conn            *zmq4.Conn
	identity        string
	queue           chan [][]byte
	messages, bytes atomic.Int64 // queued or being written
	gone            chan struct{}
}

func (p *peer) send(frames [][]byte) {
	hasRoom := func() bool { return p.messages.Load() < maxQueued && p.bytes.Load() < maxQueuedBytes }
	if !p.waitFor(hasRoom, time.Now().Add(stallTime)) {
		_ = p.conn.Close()
		return
	}
	p.messages.Add(1)
	p.bytes.Add(size(frames))
	select {
	case p.queue <- frames:
	case <-p.gone:
	}
}

func (p *peer) write() {
	for {
		select {
		case frames := <-p.queue:
			if p.conn.SendMsg(zmq4.NewMsgFrom(frames...)) != nil {
				_ = p.conn.Close()
			}
			p.messages.Add(-1)
			p.bytes.Add(-size(frames))
		case <-p.gone:
			return
		}
	}
}

// waitFor reports whether the condition came true before the deadline and the peer's leaving.
func (p *peer) waitFor(condition func() bool, deadline time.Time) bool {
	for !condition() {
		select {
		case <-p.gone:
			return false
		case now := <-time.After(2 * time.Millisecond):
			if now.After(deadline) {
				return false
			}
		}
	}
	return true
}

func size(frames [][]byte) (n int64) {
	for _, frame := range frames {
		n += int64(len(frame))
	}
	return n
}

const (
	greetingSize = 64
	maxIncoming  = 64 << 20 // bytes in one message
	frameCost    = 64       // what each frame adds, so that endless empty frames count too
)

// boundedConn follows the frames that are read through it and refuses an
// oversized message, because zmq4 allocates whatever length a frame claims.
// A frame is a byte of flags, a length of one byte or eight, and its body.
type boundedConn struct {
	net.Conn
	header  []byte // of the next frame, so far
	body    uint64 // bytes to pass before the next header
	message uint64 // bytes in this message's frames so far
}

func (c *boundedConn) Read(buf []byte) (int, error) {
	const more, long = 1, 2
	n, err := c.Conn.Read(buf)
	for data := buf[:n]; len(data) > 0; {
		if skip := min(c.body, uint64(len(data))); skip > 0 {
			c.body, data = c.body-skip, data[skip:]
			continue
		}
		c.header, data = append(c.header, data[0]), data[1:]
		switch flags := c.header[0]; {
		case flags&long == 0 && len(c.header) == 2:
			c.body = uint64(c.header[1])
		case len(c.header) == 9:
			c.body = binary.BigEndian.Uint64(c.header[1:])
		default:
			continue
		}
		if c.message += min(c.body, maxIncoming) + frameCost; c.message > maxIncoming {
			return 0, errors.New("the message is too large")
		}
		if c.header[0]&more == 0 {
			c.message = 0
		}
		c.header = c.header[:0]
	}
	return n, err
}
