//go:build !js

package wire

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
)

// Connection is the content of a connection file.
type Connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Scheme    string `json:"signature_scheme"`
	Key       string `json:"key"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
}

// ReadConnection reads the file in which Jupyter tells a kernel where to listen.
func ReadConnection(path string) (c Connection, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return c, fmt.Errorf("cannot read the connection file: %w", err)
	}
	switch err = json.Unmarshal(data, &c); {
	case err != nil:
	case c.IP == "" || min(c.Shell, c.Control, c.Stdin, c.IOPub, c.Heartbeat) <= 0:
		err = errors.New("it does not give an address and five ports")
	case c.Transport != "tcp" && c.Transport != "ipc":
		err = fmt.Errorf("the transport %q is neither tcp nor ipc", c.Transport)
	case c.Key != "" && c.Scheme != "hmac-sha256":
		err = fmt.Errorf("the signature scheme %q is not hmac-sha256", c.Scheme)
	}
	if err != nil {
		return c, fmt.Errorf("%s is not a usable connection file: %w", path, err)
	}
	return c, nil
}

// origin is where a message came from.
type origin struct {
	route [][]byte // the frames before the delimiter
	from  *peer
}

var delimiter = []byte("<IDS|MSG>")

// codec signs and checks messages. With no key, messages are unsigned.
type codec struct {
	key     []byte
	session string
}

func (c codec) sign(parts [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, c.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (c codec) decode(frames [][]byte) (*Message, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, delimiter) })
	if at < 0 || len(frames) < at+6 {
		return nil, errors.New("it lacks some of its frames")
	}
	parts := frames[at+2 : at+6]
	if len(c.key) > 0 && !hmac.Equal(frames[at+1], c.sign(parts)) {
		return nil, errors.New("its signature is wrong")
	}
	for _, part := range parts {
		if !json.Valid(part) || !bytes.HasPrefix(bytes.TrimSpace(part), []byte("{")) {
			return nil, errors.New("a part of it is not a JSON object")
		}
	}
	var header struct {
		Type string `json:"msg_type"`
	}
	if json.Unmarshal(parts[0], &header) != nil || header.Type == "" {
		return nil, errors.New("it has no type")
	}
	return &Message{Type: header.Type, Metadata: parts[2], Content: parts[3], header: parts[0], origin: origin{route: frames[:at]}}, nil
}

// encode returns a message's frames. The parent and the metadata may be nil.
func (c codec) encode(route [][]byte, parent *Message, kind string, metadata, content Object) ([][]byte, error) {
	values := []any{newHeader(kind, c.session), Object{}, Object{}, content}
	if parent != nil {
		values[1] = parent.header
	}
	if metadata != nil {
		values[2] = metadata
	}
	parts := make([][]byte, len(values))
	for i, value := range values {
		var part bytes.Buffer
		encoder := json.NewEncoder(&part)
		encoder.SetEscapeHTML(false) // or each < and > would count as six bytes against the server's limit
		if err := encoder.Encode(value); err != nil {
			return nil, err
		}
		parts[i] = bytes.TrimSuffix(part.Bytes(), []byte("\n"))
	}
	return slices.Concat(route, [][]byte{delimiter, c.sign(parts)}, parts), nil
}
