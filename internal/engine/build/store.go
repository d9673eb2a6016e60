//go:build !js

package build

import (
	"os"
	"slices"
)

// storeBytes bounds the executables that a session keeps for cells run again unchanged.
const storeBytes = 64 << 20

// store lists the kept executables, least recently used first.
type store []string

func (s *store) use(path string) bool {
	i := slices.Index(*s, path)
	if i < 0 {
		return false
	}
	*s = slices.Delete(*s, i, i+1)
	if _, err := os.Stat(path); err != nil {
		return false
	}
	*s = append(*s, path)
	return true
}

// add keeps a new executable, whatever its size, and removes the old ones that no longer fit.
func (s *store) add(path string) error {
	total := stamp(path).size
	for i, old := range slices.Backward(*s) {
		if total += stamp(old).size; total > storeBytes {
			if err := os.Remove(old); err != nil && !os.IsNotExist(err) {
				return err
			}
			*s = slices.Delete(*s, i, i+1)
		}
	}
	*s = append(*s, path)
	return nil
}
