// Package pdf prints HTML with a Chromium-based browser that is already installed.
//
// It starts the browser once, with no window and an empty profile, and speaks
// the DevTools protocol to it through a pair of pipes.
package pdf

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// Sizes has the width and height of each kind of paper, in inches.
var Sizes = map[string][2]float64{"a4": {210 / 25.4, 297 / 25.4}, "letter": {8.5, 11}}

// Find returns the path of a browser, or "".
func Find() string {
	names := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "brave-browser", "vivaldi"}
	for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser", "Vivaldi"} {
		names = append(names, filepath.Join("/Applications", app+".app", "Contents", "MacOS", app))
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// patience is how long the browser may take over one request.
const patience = 2 * time.Minute

// Print returns a PDF of each page, under the same key. The pages must need no other file.
func Print(ctx context.Context, browser string, size [2]float64, pages map[string][]byte) (map[string][]byte, error) {
	profile, err := os.MkdirTemp("", "invariants-browser-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(profile) //nolint:errcheck // it is in the temporary folder
	c, stop, err := start(ctx, browser, profile)
	if err != nil {
		return nil, err
	}
	defer stop()
	var tab struct{ TargetID, SessionID string }
	c.call("Target.createTarget", map[string]any{"url": "about:blank"}, &tab)
	c.call("Target.attachToTarget", map[string]any{"targetId": tab.TargetID, "flatten": true}, &tab)
	c.session = tab.SessionID
	printed := map[string][]byte{}
	for name, page := range pages {
		var file struct{ Data []byte }
		c.call("Page.setDocumentContent", map[string]any{"frameId": tab.TargetID, "html": string(page)}, nil)
		c.call("Runtime.evaluate", map[string]any{"expression": "Promise.allSettled([...document.images].map((image) => image.decode()))", "awaitPromise": true}, nil)
		c.call("Page.printToPDF", map[string]any{"paperWidth": size[0], "paperHeight": size[1], "generateTaggedPDF": true}, &file)
		printed[name] = file.Data
	}
	if c.err != nil {
		return nil, c.err
	}
	return printed, nil
}

// A client keeps its first failure, and does nothing after that.
type client struct {
	requests, replies *os.File
	reader            *bufio.Reader
	session           string
	id                int
	err               error
}

func start(ctx context.Context, browser, profile string) (c *client, stop func(), err error) {
	theirRequests, requests, err1 := os.Pipe()
	replies, theirReplies, err2 := os.Pipe()
	// The pages were cleaned, and hold no scripts. No host's name is looked up.
	cmd := exec.CommandContext(ctx, browser, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--disable-gpu", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-extensions", "--use-mock-keychain", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // without which it refuses to run as root
	}
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{theirRequests, theirReplies}, &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err = errors.Join(err1, err2); err == nil {
		err = cmd.Start()
	}
	_, _ = theirRequests.Close(), theirReplies.Close()
	if err != nil {
		_, _ = requests.Close(), replies.Close()
		return nil, nil, err
	}
	return &client{requests: requests, replies: replies, reader: bufio.NewReader(replies)}, func() {
		_ = requests.Close() // at which the browser tidies up and ends
		late := time.AfterFunc(10*time.Second, func() { _ = cmd.Cancel() })
		_ = cmd.Wait()
		late.Stop()
		_ = replies.Close()
	}, nil
}

// call makes one request, and decodes its result unless that is nil.
func (c *client) call(method string, params, result any) {
	if c.err != nil {
		return
	}
	c.id++
	request := map[string]any{"id": c.id, "method": method, "params": params}
	if c.session != "" {
		request["sessionId"] = c.session
	}
	message, _ := json.Marshal(request) // of strings and numbers
	deadline := time.Now().Add(patience)
	_, _ = c.requests.SetDeadline(deadline), c.replies.SetDeadline(deadline)
	for _, err := c.requests.Write(append(message, 0)); err == nil; {
		var reply struct {
			ID     int
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		if message, err = c.reader.ReadBytes(0); err != nil || json.Unmarshal(message[:len(message)-1], &reply) != nil || reply.ID != c.id {
			continue
		} else if reply.Error != nil {
			c.err = fmt.Errorf("it said %q", reply.Error.Message)
		} else if result != nil {
			c.err = json.Unmarshal(reply.Result, result)
		}
		return
	}
	c.err = errors.New("it ended, or stopped answering")
}
