// Package internal carries the source of the engine, from which an export builds
// the browser's kernel and player with the user's own Go.
package internal

import "embed"

// Source holds the packages that those import, besides the course's own.
//
//go:embed engine notebook web jupyter/kernel jupyter/widgets jupyter/wire
var Source embed.FS
