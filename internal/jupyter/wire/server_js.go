package wire

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/invariants/invariants/internal/web/machine/page"
)

// Server takes a client's requests from the page, and sends it the answers.
type Server struct {
	Shell, Control chan *Message // requests
}

type origin struct{ channel string }

// Listen returns a server that has begun to take requests.
func Listen() *Server {
	s := &Server{make(chan *Message, 10_000), make(chan *Message, 16)}
	go page.Listen(func(data []byte) {
		var m struct {
			Channel                   string
			Header, Metadata, Content json.RawMessage
		}
		var header struct {
			Type string `json:"msg_type"`
		}
		if json.Unmarshal(data, &m) != nil || json.Unmarshal(m.Header, &header) != nil {
			return
		}
		if to := map[string]chan *Message{"shell": s.Shell, "control": s.Control}[m.Channel]; to != nil {
			to <- &Message{header.Type, m.Metadata, m.Content, m.Header, origin{m.Channel}}
		}
	})
	return s
}

func send(channel string, parent *Message, kind string, metadata, content Object) {
	message := Object{"channel": channel, "header": newHeader(kind, ""), "parent_header": Object{}, "metadata": Object{}, "content": content}
	if parent != nil {
		message["parent_header"] = parent.header
	}
	if metadata != nil {
		message["metadata"] = metadata
	}
	page.Tell(message)
}

// Reply answers a request.
func (*Server) Reply(request *Message, kind string, content Object) {
	send(request.channel, request, kind, nil, content)
}

// Publish sends a message to every client.
func (*Server) Publish(parent *Message, kind string, metadata, content Object) {
	send("iopub", parent, kind, metadata, content)
}

// Ask fails, as a program in a browser cannot wait for an answer.
func (*Server) Ask(context.Context, *Message, Object) (*Message, error) {
	return nil, errors.ErrUnsupported
}
