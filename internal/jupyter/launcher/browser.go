package launcher

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/kballard/go-shellquote"
)

// openBrowser reports whether it found a program to show url.
func openBrowser(url string) bool {
	for _, argv := range browserCommands(url) {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Ctrl-C must not close the user's browser
		if cmd.Start() == nil {
			go func() { _ = cmd.Wait() }()
			return true
		}
	}
	return false
}

// browserCommands lists those in $BROWSER, then the desktop's own.
func browserCommands(url string) [][]string {
	var commands [][]string
	for _, entry := range filepath.SplitList(os.Getenv("BROWSER")) {
		argv, err := shellquote.Split(entry)
		if _, notFound := exec.LookPath(entry); notFound == nil {
			argv, err = []string{entry}, nil // a path may have spaces
		}
		if err != nil || len(argv) == 0 {
			continue
		}
		if i := slices.IndexFunc(argv, func(arg string) bool { return strings.Contains(arg, "%s") }); i >= 0 {
			argv[i] = strings.ReplaceAll(argv[i], "%s", url)
		} else {
			argv = append(argv, url)
		}
		commands = append(commands, argv)
	}
	if runtime.GOOS == "darwin" {
		return append(commands, []string{"open", url})
	}
	if os.Getenv("WSL_DISTRO_NAME") != "" {
		commands = append(commands, []string{"wslview", url}, []string{"rundll32.exe", "url.dll,FileProtocolHandler", url})
	}
	if os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" {
		commands = append(commands, []string{"xdg-open", url})
	}
	return commands
}
