package main

import (
	"encoding/json"

	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/notebook/carry"
	"github.com/invariants/invariants/internal/web/machine/page"
)

// serveCarry answers corrections.js, and never returns.
func serveCarry() {
	page.Listen(func(message []byte) {
		if corrected, err := carried(message); err != nil {
			page.Tell(map[string]any{"fault": err.Error()})
		} else {
			page.Tell(map[string]any{"notebook": corrected})
		}
	})
}

// carried returns the corrected lesson with the student's work in it, or nil if their copy lacks nothing.
func carried(message []byte) (json.RawMessage, error) {
	var given struct{ Mine, Next json.RawMessage }
	if err := json.Unmarshal(message, &given); err != nil {
		return nil, err
	}
	mine, err := notebook.Parse(given.Mine)
	if err != nil {
		return nil, err
	}
	next, err := notebook.Parse(given.Next)
	if err != nil || !carry.Behind(mine, next) {
		return nil, err
	}
	return carry.Over(mine, next).Marshal()
}
