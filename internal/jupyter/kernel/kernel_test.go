package kernel

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/invariants/invariants/internal/jupyter/wire"
)

// The tests in tests/ use a real Jupyter client. This one uses every socket
// from inside the process, where the race detector can watch.
func TestASession(t *testing.T) {
	dir, err := os.MkdirTemp("", "k") // the path of a socket must be short
	check(t, err)
	defer os.RemoveAll(dir) //nolint:errcheck
	connection, _ := json.Marshal(wire.Connection{
		Transport: "ipc", IP: dir + "/s", Scheme: "hmac-sha256", Key: "key", Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5,
	})
	check(t, os.WriteFile(dir+"/connection", connection, 0o600))
	served := make(chan error)
	go func() { served <- Serve(t.Context(), dir+"/connection") }()

	dial := func(s zmq4.Socket, port int) client {
		check(t, s.Dial(fmt.Sprintf("ipc://%s/s-%d", dir, port)))
		t.Cleanup(func() { _ = s.Close() })
		return client{t, s}
	}
	options := []zmq4.Option{zmq4.WithID(zmq4.SocketIdentity("me")), zmq4.WithDialerRetry(20 * time.Millisecond), zmq4.WithDialerMaxRetries(1000)}
	iopub := dial(zmq4.NewSub(t.Context(), options...), 4)
	check(t, iopub.SetOption(zmq4.OptionSubscribe, ""))
	shell, control, stdin := dial(zmq4.NewDealer(t.Context(), options...), 1), dial(zmq4.NewDealer(t.Context(), options...), 2), dial(zmq4.NewDealer(t.Context(), options...), 3)

	shell.send("execute_request", wire.Object{"allow_stdin": true, "code": "%%\nvar n int\nfmt.Scan(&n)\nfmt.Print(`got `, n*n)\nfor {}"})
	stdin.expect("input_request")
	stdin.send("input_reply", wire.Object{"value": "12"})
	iopub.expect("got 144")
	control.send("interrupt_request", wire.Object{})
	control.expect("interrupt_reply")
	shell.expect("Interrupted")
	shell.send("complete_request", wire.Object{"code": "fmt.Sscanl"})
	shell.expect("Sscanln")
	control.send("shutdown_request", wire.Object{})
	control.expect("shutdown_reply")
	check(t, <-served)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type client struct {
	t *testing.T
	zmq4.Socket
}

func (c client) send(kind string, content wire.Object) {
	body, _ := json.Marshal(content)
	parts := []string{fmt.Sprintf(`{"msg_type": %q}`, kind), "{}", "{}", string(body)}
	mac := hmac.New(sha256.New, []byte("key"))
	mac.Write([]byte(strings.Join(parts, "")))
	check(c.t, c.Send(zmq4.NewMsgFromString(append([]string{"<IDS|MSG>", fmt.Sprintf("%x", mac.Sum(nil))}, parts...))))
}

// expect reads up to a message that holds the text.
func (c client) expect(text string) {
	c.t.Helper()
	for {
		message, err := c.Recv()
		if check(c.t, err); strings.Contains(string(message.Bytes()), text) {
			return
		}
	}
}
