//go:build !wasm && !invariants_direct

package pipe

import "encoding/gob"

func init() {
	// These travel inside an any, where gob matches by registered name.
	const protocol = "github.com/janpfeifer/gonb/gonbui/protocol."
	gob.RegisterName(protocol+"CommValue", Value{})
	gob.RegisterName(protocol+"InputRequest", InputRequest{})
	gob.Register(map[string]any{})
}
