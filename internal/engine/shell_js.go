package engine

import (
	"context"
	"regexp"
	"strings"
)

// setUp matches the line of a set-up cell that tells GoNB where the course is, which a browser knows already.
var setUp = regexp.MustCompile(`\bgo (?:work (?:init|use)|mod edit)\b`)

func (x *execution) shell(_ context.Context, line, dir, _ string) error {
	if x.prompt = nil; dir != x.builder.Dir || !setUp.MatchString(line) {
		x.relay.Text("stderr", []byte("A browser has no shell, so this command was not run: "+strings.TrimSpace(line)+"\n"))
	}
	return nil
}
