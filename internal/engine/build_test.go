package engine

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const heaps = "%%\nshow.Plot(plots.Heaps(1, 2))"

func TestAnEditedCellIsBuiltWithoutTheGoCommand(t *testing.T) {
	s := open(t)
	play(t, s, works)
	goTool, _ := exec.LookPath("go")
	spy := filepath.Join(s.dir, "go")
	write(t, spy, "#!/bin/sh\necho \"$1\" >>'"+s.dir+"/calls'\nexec '"+goTool+"' \"$@\"\n")
	if err := os.Chmod(spy, 0o700); err != nil {
		t.Fatal(err)
	}
	s.setenv("PATH", s.dir+":"+os.Getenv("PATH"))
	play(t, s, works,
		step{"!grep -c list calls; rm calls", "2"},
		step{"%%\nfmt.Println(6 * 8)", "48"},
		step{"!ls", "go"},
	)
}

func TestAFigureLinksOnlyWhatItUses(t *testing.T) {
	play(t, inCourse(t),
		step{heaps, "The Nim position (1, 2)…"},
		step{"!*grep -cE 'gonum.org/v1/plot=' ../work/importcfg; grep -E 'pdf|svg|latex|go-fonts/liberation|gonum/stat|/gob=|json' ../work/importcfg", "1\nexit status 1"},
		step{"%%\npath := os.Getenv(\"GONB_TMP_DIR\") + \"/a.pdf\"\nfmt.Print(plots.Heaps(1).Save(path), string(show.Must(os.ReadFile(path))[:4]))", "<nil>%PDF"},
	)
}

func TestTheCourseCanBeAReplacedModule(t *testing.T) {
	play(t, inCourse(t),
		step{"!*go mod edit -require github.com/invariants/invariants@v0.0.0 -require gonum.org/v1/plot@v0.17.0 " +
			"-replace github.com/invariants/invariants=\"$GONB_DIR/../..\"\n!*cp \"$GONB_DIR/../../go.sum\" .\n" +
			"!*go list -mod=mod $(cd \"$GONB_DIR/../..\" && go list -deps ./plots/...) >/dev/null", ""},
		step{heaps, "The Nim position (1, 2)…"},
	)
}

// What the lean build leaves out must all work, and give what the go command's own build gives.
func TestGonumIsWholeForThoseWhoAskForIt(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	s := inCourse(t)
	const digests = `%%
for _, format := range []string{"png", "jpg", "tif", "svg", "eps", "pdf", "tex"} {
	var file bytes.Buffer
	show.Must(show.Must(own().WriterTo(200, 200, format)).WriteTo(&file))
	fmt.Print(format, file.Len() > 100, " ")
}`
	const picture = "%%\nfmt.Printf(\"%x\", sha256.Sum256(show.Must(plots.From(own(), \"\").Render()).Pix))"
	play(t, s,
		step{"import \"gonum.org/v1/plot\"\nfunc own() *plot.Plot { p := plot.New(); p.Title.Text = \"Liberation\"; return p }", ""},
		step{digests, "pngtrue jpgtrue tiftrue svgtrue epstrue pdftrue textrue "},
		step{"import \"gonum.org/v1/plot/text\"\nimport \"gonum.org/v1/plot/font\"\n%%\np := own()\np.Title.Text = `$x + y$`\n" +
			"p.Title.TextStyle.Handler = text.Latex{Fonts: font.DefaultCache}\nshow.Plot(plots.From(p, \"TeX\"))", "TeX."},
	)
	lean, err := s.Run(t.Context(), picture)
	if err != nil {
		t.Fatal(err)
	}
	play(t, s, step{"%goflags -buildvcs=false\n" + picture, "…" + lean[0].Text})
}

// course writes the smallest course, with a package called word.
func course(t *testing.T, dir string) string {
	write(t, dir+"/go.mod", "module github.com/invariants/invariants\ngo 1.26\n")
	write(t, dir+"/word/word.go", "package word\nconst It = \"found\"\n")
	write(t, dir+"/notebooks/week 1/x", "")
	return dir + "/notebooks/week 1"
}

var findsTheCourse = step{"%%\nfmt.Println(word.It)", "found"}

func TestACourseNeedsNoSetUpAndSuffersFromNone(t *testing.T) {
	t.Parallel()
	s := openIn(t, course(t, t.TempDir()))
	write(t, s.dir+"/mine/go.mod", "module example.test/mine\ngo 1.26\n")
	write(t, s.dir+"/mine/mine.go", "package mine\nconst It = 1\n")
	play(t, s, findsTheCourse,
		step{"!*go work init . \"$GONB_DIR/mine\"\n%%\nfmt.Println(mine.It, word.It)", "1 found"},
		step{"!*rm go.work; go mod edit -replace github.com/invariants/invariants=\"$GONB_DIR/../..\"\nimport \"github.com/invariants/invariants/word\"", ""},
		findsTheCourse,
		step{"%reset\n%env GOFLAGS -mod=mod\n" + works.source, "…42"},
		step{"%env GOFLAGS -mod=readonly\n!echo 'var broken int = \"\"' >>../../word/word.go", "…"},
		step{findsTheCourse.source, "!CompileError word/word.go:3:18: …invariants init…"},
	)
}

func TestABrokenFileIsNamedByTheCellsThatUseItsPackage(t *testing.T) {
	t.Parallel()
	s := openIn(t, course(t, t.TempDir()))
	for text, want := range map[string]string{
		"// Triple\nfunc Triple() {}":  "word/a.go:2:1: expected 'package'…",
		"package word\nimport fmt":     "word/a.go:2:…",
		"package word\nvar _ = fmt.Go": "word/a.go:2:9: undefined: fmt…",
		"package words":                "…words (a.go)…",
	} {
		write(t, s.dir+"/../../word/a.go", text)
		play(t, s, step{"import \"github.com/invariants/invariants/word\"", ""}, works, step{findsTheCourse.source, "!CompileError " + want})
	}
}

// The set-up cell here is the release's, which does not guard against any of these.
func TestOtherPeoplesGoSettingsDoNoHarm(t *testing.T) {
	const setUp = "!*rm -f go.work && go work init . \"$(cd \"$GONB_DIR\" && go list -m -f {{.Dir}})\"\n%noautoget\n" +
		"import \"github.com/invariants/invariants/word\""
	for _, settings := range []string{"", "GOFLAGS=-mod=mod", "GOFLAGS=-mod=vendor", "GO111MODULE=off", "GOWORK=off"} {
		t.Run(settings, func(t *testing.T) {
			home := t.TempDir()
			write(t, home+"/go.work", "go 1.26\nuse ./thesis\n")
			write(t, home+"/thesis/go.mod", "module thesis\ngo 1.26\n")
			write(t, home+"/tmp/x", "")
			if name, value, ok := strings.Cut(settings, "="); ok {
				t.Setenv(name, value)
			}
			dir := course(t, home+"/course")
			t.Setenv("TMPDIR", home+"/tmp")
			play(t, openIn(t, dir), step{setUp, "…"}, findsTheCourse)
			play(t, openIn(t, home), works)
		})
	}
}

func TestALargePipeLosesNothing(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can size a pipe")
	}
	outputs, err := open(t).Run(t.Context(), "%%\nconst setPipeSize = 1031\n"+
		"if _, _, err := syscall.Syscall(syscall.SYS_FCNTL, 1, setPipeSize, 1<<20); err != 0 { panic(err) }\nfmt.Print(strings.Repeat(\"x\", 1_000_000))")
	if err != nil || len(outputs[0].Text) != 1_000_000 {
		t.Errorf("got %d bytes, and %v", len(outputs[0].Text), err)
	}
}

// The module is one of this project's own requirements, so it is in the cache. Its packages import another.
func TestATestCellFetchesAModuleWithAllThatItNeeds(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	s := open(t)
	cache, _ := exec.Command("go", "env", "GOMODCACHE").Output()
	s.setenv("GOPROXY", "file://"+strings.TrimSpace(string(cache))+"/cache/download")
	s.setenv("GOSUMDB", "off")
	play(t, s, step{"!*go mod edit -require github.com/spf13/cobra@v1.10.2\n%test\nimport \"github.com/spf13/cobra\"\n" +
		"func TestIt(t *testing.T) { t.Log(new(cobra.Command).Name()) }", "…\nPASS"})
}

func TestCaptureIsNotCut(t *testing.T) {
	play(t, open(t),
		step{"%capture all\n%%\nfor i := range 19000 { fmt.Println(i) }", "0\n…lines left out…18999"},
		step{"!grep -c . all", "19000"},
	)
}

func TestExpressionsAreEvaluatedAndLeaveNothing(t *testing.T) {
	s := open(t)
	play(t, s, step{"var n, _ = fmt.Print(\"noise\")", "noise"})
	for expression, want := range map[string]string{"n * 2": "10", `strings.ToUpper("a")`: "A", "nope": "undefined: nope", "1); os.Exit(1": "not a Go expression"} {
		if got, err := s.Evaluate(t.Context(), expression); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v", expression, got, err)
		}
	}
}

func TestAKitNamesWhyItCannotBeMade(t *testing.T) {
	goTool, _ := exec.LookPath("go")
	dir := t.TempDir()
	write(t, dir+"/go", "#!/bin/sh\n[ \"$2\" != -n ] || { echo something new; exit; }\nexec '"+goTool+"' \"$@\"\n")
	if err := os.Chmod(dir+"/go", 0o700); err != nil {
		t.Fatal(err)
	}
	for flags, want := range map[string]string{"": "what `go build -n` prints", "-cover": "obey -cover"} {
		t.Setenv("GOFLAGS", flags)
		shop, err := OpenWorkshop(".", true)
		if err == nil {
			_ = shop.s.prepare(t.Context()) // which puts the real go first
			shop.s.setenv("PATH", dir+":"+os.Getenv("PATH"))
			_, err = shop.Kit(t.Context(), nil)
			_ = shop.Close()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
