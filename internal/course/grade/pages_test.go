package grade

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/invariants/invariants/internal/course/coursetest" //nolint:staticcheck
	"github.com/invariants/invariants/internal/notebook"
)

// sideways returns a white photograph from a phone that was held upright. Its top left corner is black once it is turned.
func sideways(width, height int) string {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	draw.Draw(picture, image.Rect(width/2, 0, width, height), image.White, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, width, height/2), image.White, image.Point{}, draw.Src)
	var b bytes.Buffer
	Must(0, jpeg.Encode(&b, picture, nil))
	return "\xff\xd8\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00" + b.String()[2:]
}

func encoded(content string) string { return base64.StdEncoding.EncodeToString([]byte(content)) }

func TestPicturesReachBothPages(t *testing.T) {
	t.Parallel()
	const pdf, heic = "%PDF-1.4 a scan", "\x00\x00\x00\x18ftypheic a photograph"
	photo := sideways(60, 40)
	cases := []struct {
		id, text, attached string
		beside             map[string]string
		want               string // in both pages, if it is not the photograph
	}{
		{id: "attached", text: "![image.png](attachment:image.png)", attached: photo},
		{id: "pasted", text: "![](data:image/png;base64," + encoded(sideways(2400, 1600)+strings.Repeat("\x00", 2<<20)) + ")"},
		{id: "tag", text: `<img width=10 src="data:image/jpeg;base64,` + encoded(photo)[:76] + "\n" + encoded(photo)[76:] + `">`},
		{id: "linked", text: "![](my proof.jpg)", beside: map[string]string{"my proof.jpg": photo}},
		{id: "loose", text: "*Your proof goes here.*", beside: map[string]string{"IMG_1": photo}},
		{id: "scan", text: "[Here](scan.pdf)", beside: map[string]string{"scan.pdf": pdf}, want: "Open scan.pdf (PDF"},
		{id: "iphone", text: "![](attachment:image.png)", attached: heic, want: "Open image.heic (HEIC"},
		{id: "damaged", text: "![](attachment:image.png)", attached: "junk", want: "The picture image.png is damaged."},
		{id: "forgot", text: "![](page.jpg) ![](//example.invalid/x.png)", want: "The picture page.jpg is linked to, but was not handed in."},
	}
	var ids []string
	for _, c := range cases {
		ids = append(ids, c.id)
	}
	teachers := "\n![image.png](attachment:image.png)\n![](data:image/jpeg;base64," + encoded(sideways(8, 8)) + ")\n"
	assigned, dir := assign(t, strings.Replace(proofsOnly, "\n@@", teachers+"@@", 1), ids...), t.TempDir()
	for _, c := range cases {
		p := issued(assigned, c.id)
		if p.cell("goes here").Source = c.text; c.attached != "" {
			p.Cells[p.at("# Problem 1")+1].Attachments = map[string]notebook.Bundle{"image.png": {"image/png": encoded(c.attached)}}
		}
		Put(dir, "in/"+c.id+"/work.ipynb", p.bytes())
		for name, content := range c.beside {
			Put(dir, "in/"+c.id+"/"+name, content)
		}
	}
	Must(Grade(t.Context(), options(assigned, dir+"/in", dir+"/out")))
	files, rows := Files(dir+"/out"), marks(dir+"/out/marks.csv")
	for _, c := range cases {
		_, section, _ := strings.Cut(files["proofs/problem1.html"], `data-student="`+c.id)
		section, _, _ = strings.Cut(section, "</section>")
		feedback := files["feedback/"+c.id+".html"]
		if row := rows[c.id]; row["problem1"] != "" || row["note"] != "" || strings.Contains(section, "base64") {
			t.Errorf("%s got %v and %.2000s", c.id, row, section)
		}
		linked := regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(section, -1)
		if wantIn(t, c.id, section, c.want); strings.HasPrefix(c.want, "The picture") && linked == nil {
			wantIn(t, c.id, feedback, c.want)
			continue
		} else if len(linked) != 1 {
			t.Fatalf("%s has %v in %s", c.id, linked, section)
		}
		content := files["proofs/"+linked[0][1]]
		if content == "" || strings.Count(feedback, encoded(content)) != 1 {
			t.Errorf("%s: the feedback does not hold %s once", c.id, linked[0][1])
		} else if c.want == "" {
			picture := Must(jpeg.Decode(strings.NewReader(content)))
			size := picture.Bounds().Size()
			isDark := func(x, y int) bool { return color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y < 128 }
			if size.X > size.Y || size.Y > 2200 || c.id == "pasted" && size.Y < 2000 || !isDark(2, 2) || isDark(size.X-2, 2) || isDark(2, size.Y-2) {
				t.Errorf("%s: the photograph, of %v, is not upright and of a size to read", c.id, size)
			}
		}
	}
	Must(Grade(t.Context(), options(assigned, dir+"/in", dir+"/out")))
	if again := Files(dir + "/out"); again["proofs/problem1.html"] != files["proofs/problem1.html"] || len(again) != len(files) {
		t.Errorf("a regrade changed the pages: %v", slices.Sorted(maps.Keys(again)))
	}
}

func TestADamagedEntryOfAZipCostsNoMarks(t *testing.T) {
	t.Parallel()
	assigned, dir := assign(t, proofsOnly, "ada"), t.TempDir()
	archive := []byte(zipped(map[string]string{"ada/photo": sideways(60, 40)}))
	archive[bytes.Index(archive, []byte("ada/photo"))+len("ada/photo")] = 0xff
	Must(Grade(t.Context(), options(assigned, Put(dir, "in.zip", string(archive)), dir+"/out")))
	if row := marks(dir + "/out/marks.csv")["ada"]; row["problem1"] != "" || !strings.Contains(row["note"], "cannot be read") {
		t.Errorf("got %v", row)
	}
	wantIn(t, "the marking page", Files(dir + "/out")["proofs/problem1.html"], `data-student="ada"`)
}

func TestTheMarkerSeesWhatWasTyped(t *testing.T) {
	t.Parallel()
	assigned, dir := assign(t, proofsOnly, "ada"), t.TempDir()
	Put(dir, "in/a.ipynb", proved(assigned, "ada", "So a<b and c>d, x<i>y and 2*3*4, *as* H<sub>2</sub> is `p<q`. <!-- aside -->\n\n<script>alert(1)</script>"))
	Must(Grade(t.Context(), options(assigned, dir+"/in", dir+"/out")))
	const want = "So a&lt;b and c&gt;d, x&lt;i&gt;y and 2*3*4, <em>as</em> H<sub>2</sub> is <code>p&lt;q</code>. &lt;!-- aside --&gt;</p><p>&lt;script&gt;alert(1)&lt;/script&gt;"
	for _, name := range []string{"feedback/ada.html", "proofs/problem1.html"} {
		if page := Files(dir + "/out")[name]; !strings.Contains(page, want) {
			wantIn(t, name, page, want)
		}
	}
	wantIn(t, "the feedback", Files(dir + "/out")["feedback/ada.html"], "0 of 10 points</b> so far, with 1 answer still to be marked.")
}

func TestACompileErrorKeepsItsColumns(t *testing.T) {
	a := answer{mark: mark{Text: "It does not compile. line 2\n    2 |     return a<b\n      |            ^\nMore."}}
	if got := string(a.Verdict()); !strings.HasSuffix(got, ">    2 |     return a&lt;b\n      |            ^\n</samp>More.") {
		t.Errorf("got %q", got)
	}
}

func TestHeadingsAreTypesetWithEachStudentsNumbers(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs MathJax")
	}
	t.Parallel()
	const text = "@@ code\nvar k = exercise.Draw(\"k\", 37, 37)\nconst base = 7\n@@ markdown proof\n# Problem 1: $2^{{k}}$ in base {{base}}\nTake {{k}}."
	assigned, dir := assign(t, text, "ada"), t.TempDir()
	Put(dir, "in/a.ipynb", proved(assigned, "ada", `$\def\x{41}\x$, then $\x + 1$ and $\nonsense$.`))
	Must(Grade(t.Context(), options(assigned, dir+"/in", dir+"/out")))
	files := Files(dir + "/out")
	wantIn(t, "the feedback", files["feedback/ada.html"], "<mn>37</mn>", "in base 7", "<mn>41</mn><mo>+</mo>", `<code class="tex">\nonsense`)
	wantIn(t, "the marking page", files["proofs/problem1.html"], "<mi>k</mi>", "in base 7", "Take k.")
	for _, name := range []string{"feedback/ada.html", "proofs/problem1.html", "summary.html"} {
		if strings.Contains(files[name], "{{") || strings.Contains(files[name], "$2^") {
			t.Errorf("%s shows a heading's source", name)
		}
	}
	if Must(Grade(t.Context(), options(assigned, dir+"/in", dir+"/out"))); Files(dir + "/out")["feedback/ada.html"] != files["feedback/ada.html"] {
		t.Error("the formulas that were kept differ from those that were typeset")
	}
}
