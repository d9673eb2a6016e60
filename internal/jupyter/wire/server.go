//go:build !js

package wire

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/go-zeromq/zmq4"
)

// Server is a kernel's end of a connection. It answers heartbeats itself, and
// drops, with a line in the log, any message that is malformed or badly signed.
// Its methods may be called from any goroutine.
type Server struct {
	Shell, Control chan *Message // requests

	inputs       chan *Message
	codec        codec
	sockets      []*socket
	stdin, iopub *socket
	closed       chan struct{}
}

// Listen opens the five sockets.
func Listen(c Connection) (*Server, error) {
	s := &Server{
		Shell: make(chan *Message, maxQueued), Control: make(chan *Message, 16), inputs: make(chan *Message, 16),
		codec: codec{[]byte(c.Key), rand.Text()}, closed: make(chan struct{}),
	}
	s.stdin = &socket{kind: zmq4.Router, receive: s.deliver(s.inputs)}
	s.iopub = &socket{kind: zmq4.Pub, receive: func(*peer, [][]byte) {}} // subscribers filter topics themselves
	ports := []int{c.Shell, c.Control, c.Stdin, c.IOPub, c.Heartbeat}
	for i, sock := range []*socket{
		{kind: zmq4.Router, receive: s.deliver(s.Shell)},
		{kind: zmq4.Router, receive: s.deliver(s.Control)},
		s.stdin,
		s.iopub,
		{kind: zmq4.Rep, receive: (*peer).send},
	} {
		var err error
		if sock.listener, err = listen(c, ports[i]); err != nil {
			s.Close()
			return nil, fmt.Errorf("cannot open the kernel's sockets: %w", err)
		}
		s.sockets = append(s.sockets, sock)
		go sock.serve()
	}
	return s, nil
}

func listen(c Connection, port int) (net.Listener, error) {
	if c.Transport == "ipc" {
		path := fmt.Sprintf("%s-%d", c.IP, port)
		if info, err := os.Lstat(path); err == nil && info.Mode().Type() == os.ModeSocket {
			_ = os.Remove(path) // left by the kernel that this one restarts
		}
		return net.Listen("unix", path)
	}
	if c.IP == "*" {
		c.IP = ""
	}
	return net.Listen("tcp", net.JoinHostPort(c.IP, strconv.Itoa(port)))
}

func (s *Server) deliver(to chan<- *Message) func(*peer, [][]byte) {
	return func(from *peer, frames [][]byte) {
		message, err := s.codec.decode(frames)
		if err != nil {
			log.Printf("dropped a message: %v", err)
			return
		}
		message.from = from
		select {
		case to <- message:
		case <-s.closed:
		}
	}
}

// Close sends what is still queued, for a second at most, and closes the sockets.
func (s *Server) Close() {
	close(s.closed)
	deadline := time.Now().Add(time.Second)
	for _, sock := range s.sockets {
		sock.close(deadline)
	}
}

func (s *Server) send(to []*peer, route [][]byte, parent *Message, kind string, metadata, content Object) {
	frames, err := s.codec.encode(route, parent, kind, metadata, content)
	if err != nil {
		log.Printf("could not send a %s: %v", kind, err)
		return
	}
	for _, p := range to {
		p.send(frames)
	}
}

// Reply answers a request. A client that has connected again under the same
// identity gets it on its new connection.
func (s *Server) Reply(request *Message, kind string, content Object) {
	to := request.from
	if latest := to.socket.find(to.identity); latest != nil && to.identity != "" {
		to = latest
	}
	s.send([]*peer{to}, request.route, request, kind, nil, content)
}

// Publish sends a message to every subscriber. The parent and the metadata may be nil.
func (s *Server) Publish(parent *Message, kind string, metadata, content Object) {
	s.send(s.iopub.connected(), [][]byte{[]byte(kind)}, parent, kind, metadata, content)
}

// Ask sends an input request to the client that made a request, and waits for its reply.
func (s *Server) Ask(ctx context.Context, request *Message, content Object) (*Message, error) {
	// A client's sockets share one identity, but connect in their own time.
	client := s.stdin.find(request.from.identity)
	for deadline := time.Now().Add(2 * time.Second); client == nil && ctx.Err() == nil && time.Now().Before(deadline); {
		time.Sleep(2 * time.Millisecond)
		client = s.stdin.find(request.from.identity)
	}
	if client == nil {
		return nil, errors.New("the client takes no input")
	}
	for len(s.inputs) > 0 { // late answers to questions that were interrupted
		<-s.inputs
	}
	s.send([]*peer{client}, request.route, request, "input_request", nil, content)
	for {
		select {
		case reply := <-s.inputs:
			if reply.Type == "input_reply" {
				return reply, nil
			}
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
