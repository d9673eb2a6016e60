//go:build !js

package wire

import (
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

// socket is a listening ZeroMQ socket. It uses zmq4 for the protocol on each
// connection but not for the socket around them, where one silent or stalled
// peer holds up all the others and queues have no bound.
type socket struct {
	kind     zmq4.SocketType
	listener net.Listener
	receive  func(from *peer, frames [][]byte)

	mu    sync.Mutex
	peers []*peer
}

const handshakeTime = 10 * time.Second

func (s *socket) serve() {
	for {
		conn, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // out of descriptors, for the moment
			time.Sleep(100 * time.Millisecond)
			continue
		}
		go s.talk(conn)
	}
}

func (s *socket) talk(conn net.Conn) {
	p := &peer{socket: s, queue: make(chan [][]byte, maxQueued), gone: make(chan struct{})}
	defer func() {
		_ = recover() // zmq4 indexes past the end of a malformed handshake
		_ = conn.Close()
		close(p.gone)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.peers = slices.DeleteFunc(s.peers, func(other *peer) bool { return other == p })
	}()
	_ = conn.SetDeadline(time.Now().Add(handshakeTime))
	var err error
	if p.conn, err = zmq4.Open(&boundedConn{Conn: conn, body: greetingSize}, null.Security(), s.kind, nil, true, nil); err != nil {
		return
	}
	_ = conn.SetDeadline(time.Time{})
	p.identity = p.conn.Peer.Meta["Identity"]
	s.mu.Lock()
	s.peers = append(s.peers, p)
	s.mu.Unlock()
	go p.write()
	for {
		message, err := p.conn.RecvMsg()
		if err != nil {
			return
		}
		if message.Type == zmq4.UsrMsg {
			s.receive(p, message.Frames)
		}
	}
}

func (s *socket) connected() []*peer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.peers)
}

// find returns the latest peer with an identity, or nil.
func (s *socket) find(identity string) *peer {
	for _, p := range slices.Backward(s.connected()) {
		if p.identity == identity {
			return p
		}
	}
	return nil
}

// close sends what is queued, until the deadline at most.
func (s *socket) close(deadline time.Time) {
	_ = s.listener.Close()
	for _, p := range s.connected() {
		p.waitFor(func() bool { return p.messages.Load() == 0 }, deadline)
		_ = p.conn.Close()
	}
}
