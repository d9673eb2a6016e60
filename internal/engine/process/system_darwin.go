package process

import "golang.org/x/sys/unix"

func processTable() []entry {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	table := make([]entry, len(all))
	for i, p := range all {
		table[i] = entry{pid: int(p.Proc.P_pid), parent: int(p.Eproc.Ppid), group: int(p.Eproc.Pgid)}
	}
	return table
}

// waitsForInput cannot tell on macOS without cgo.
func waitsForInput(int) (waits, known bool) { return false, false }
