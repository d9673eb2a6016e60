package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

func processTable() []entry {
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	var table []entry
	for _, file := range files {
		// The line is "pid (name) state parent group ...", and a name may hold anything.
		line, _ := os.ReadFile(file)
		var p entry
		var state string
		_, _ = fmt.Sscan(string(line), &p.pid)
		if _, err := fmt.Sscan(string(line[bytes.LastIndexByte(line, ')')+1:]), &state, &p.parent, &p.group); err == nil {
			table = append(table, p)
		}
	}
	return table
}

// waitsForInput reports whether a process, or a descendant that shares its
// standard input, is blocked reading it, and whether the system would say.
func waitsForInput(pid int) (waits, known bool) {
	reading := fmt.Appendf(nil, "%d 0x0 ", syscall.SYS_READ)
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", pid))
	for _, thread := range threads {
		call, err := os.ReadFile(thread + "/syscall")
		if bytes.HasPrefix(call, reading) {
			return true, true
		}
		known = known || err == nil
		children, _ := os.ReadFile(thread + "/children")
		for field := range bytes.FieldsSeq(children) {
			if child, _ := strconv.Atoi(string(field)); stdinOf(child) == stdinOf(pid) {
				if waits, _ := waitsForInput(child); waits {
					return true, true
				}
			}
		}
	}
	return false, known
}

func stdinOf(pid int) string {
	name, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/0", pid))
	return name
}
