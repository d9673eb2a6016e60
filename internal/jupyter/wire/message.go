// Package wire carries Jupyter's messages: the five ZeroMQ sockets of a kernel,
// and the framing and signing of what travels on them. In a browser, the page carries them.
package wire

import (
	"crypto/rand"
	"encoding/json"
	"time"
)

// Version is the version of Jupyter's messaging protocol that is spoken.
const Version = "5.3"

// Message is a message from a client. Its metadata and content are JSON objects.
type Message struct {
	Type     string
	Metadata json.RawMessage
	Content  json.RawMessage

	header json.RawMessage
	origin
}

// Object is a JSON object to send.
type Object = map[string]any

func newHeader(kind, session string) Object {
	return Object{
		"msg_id": rand.Text(), "msg_type": kind, "session": session, "username": "kernel",
		"date": time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), "version": Version,
	}
}
