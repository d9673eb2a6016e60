package grade

import (
	"cmp"
	"html/template"
	"maps"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/grade/prose"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// A formulaCache keeps typeset formulas among the files of a run, for as long as the program and the sheet stay the same.
type formulaCache struct {
	dir, setting string
	files        map[string][]byte
	mu           sync.Mutex // held for files
}

func (c *formulaCache) name(key string) string {
	return path.Join(workDir, folder.Digest([]byte(c.setting+key))+".formulas")
}

func (c *formulaCache) Put(key string, value []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.files[c.name(key)] = value
}

func (c *formulaCache) Get(key string) []byte {
	data, _ := os.ReadFile(filepath.Join(c.dir, c.name(key))) // without it, they are typeset again
	return data
}

// worded fills in the teacher's {{name}}s with a student's numbers. Where there are none, a number that differs by student goes by its name.
func (c *class) worded(source string, numbers map[string]string) string {
	values := maps.Clone(c.Sample().Constants)
	for name := range c.Sample().Numbers {
		values[name] = cmp.Or(numbers[name], name)
	}
	return markup.Fill(source, func(name string, _ bool) (string, bool) { return values[name], values[name] != "" })
}

func (c *class) teachers(w *prose.Writer, cells []notebook.Cell) template.HTML {
	for i := range cells {
		cells[i].Source = c.worded(cells[i].Source, nil)
	}
	return w.Teachers(cells)
}

// renderProofs returns every proof, by script and then by question. Each writer takes a share of the class.
func (c *class) renderProofs(writers []*prose.Writer) [][]prose.Answer {
	all := make([][]prose.Answer, len(c.Scripts))
	var wg sync.WaitGroup
	for first, w := range writers {
		wg.Go(func() {
			for i := first; i < len(all); i += len(writers) {
				for _, m := range c.Scripts[i].Marks {
					all[i] = append(all[i], w.Students(m.Proof))
				}
			}
		})
	}
	wg.Wait()
	return all
}
