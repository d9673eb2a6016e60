package wasm

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"github.com/invariants/invariants/internal/course/folder"
)

// staleAfter is how long the cache keeps what no export has used.
const staleAfter = 200 * 24 * time.Hour

func cacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "invariants", "wasm")
}

// remembered returns what a function makes. It calls that only for a new key.
func remembered(key []byte, produce func() ([]byte, error)) ([]byte, error) {
	file := filepath.Join(cacheDir(), folder.Digest(key))
	if data, err := os.ReadFile(file); err == nil && cacheDir() != "" {
		_ = os.Chtimes(file, time.Now(), time.Now())
		return data, nil
	}
	data, err := produce()
	if err == nil && os.MkdirAll(cacheDir(), 0o700) == nil {
		_ = renameio.WriteFile(file, data, 0o600) // without it, the next export is only slower
	}
	return data, err
}

// cached is like remembered, and compresses what is made.
func cached(key []byte, produce func() ([]byte, error)) ([]byte, error) {
	return remembered(key, func() ([]byte, error) {
		data, err := produce()
		if err != nil {
			return nil, err
		}
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, 7) // higher levels take far longer, and gain next to nothing
		_, _ = w.Write(data)                    // a Buffer takes everything
		_ = w.Close()
		return packed.Bytes(), nil
	})
}

// Pack compresses something.
func Pack(data []byte) []byte {
	packed, _ := cached(data, func() ([]byte, error) { return data, nil })
	return packed
}

func prune() {
	entries, _ := os.ReadDir(cacheDir())
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > staleAfter {
			_ = os.Remove(filepath.Join(cacheDir(), entry.Name()))
		}
	}
}
