//go:build !js

package process

import (
	"slices"
	"syscall"
)

// entry is one row of the system's process table.
type entry struct{ pid, parent, group int }

// withDescendants adds to a list of process groups those that their members'
// descendants have moved to. A daemon whose parent has already exited is beyond it.
func withDescendants(groups []int) []int {
	if len(groups) == 0 {
		return nil
	}
	table := processTable()
	inside := map[int]bool{}
	for grew := true; grew; {
		grew = false
		for _, p := range table {
			known := slices.Contains(groups, p.group)
			if inside[p.pid] || !known && !inside[p.parent] {
				continue
			}
			inside[p.pid], grew = true, true
			if !known && p.group > 1 {
				groups = append(groups, p.group)
			}
		}
	}
	return groups
}

func signalGroups(groups []int, signal syscall.Signal) {
	for _, group := range groups {
		_ = syscall.Kill(-group, signal) // it may have ended already
	}
}
