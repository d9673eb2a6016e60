"""A teacher's own small course, with one of everything that an export must handle."""

import base64
import io
import subprocess

import nbformat
from nbformat import v4
from PIL import Image

FORMULAS = r"""## Formulas

Inline: $a \oplus b \le c \cdot d$, then $x_1 * x_2 * \dots$ and $|S|$. It costs \$5.

$$\sum_{i=1}^{\lfloor n/2 \rfloor} i^2
+ \frac{\varphi^n}{\sqrt5}
= \binom{n}{k} \pmod 7$$

> **Theorem.** For every $n$,
> $$\begin{aligned} a &= n \bmod 2 \\
> &= \underbrace{1 + \dots + 1}_{k \text{ times}} \end{aligned}$$

| Size | Rule |
|---:|---|
| $|S|$ | $f(n) = \begin{cases} 0 & \text{if $n$ is even} \\ 1 & \text{otherwise} \end{cases}$ |

- In a list: $\begin{array}{r|cc} 3 & 1 & 1 \\ \hline 2 & 1 & 0 \end{array}$
- In code, `$HOME and $PATH` are not a formula.
"""

EXERCISE = """## Exercise

Add the heaps.

<details><summary>Hint</summary>

HINT-TEXT about $2^k$.

</details>

<details><summary>Solution</summary>

SECRET-SOLUTION, because $1 + 1 = 2$. ![worked](attachment:worked.png)

```go
func sum(a, b int) int { return a ^ b }
```

</details>
"""

OPENING = """# First steps

Can you win from $(1, 2, 3)$?

Go on to [the second lesson](<урок 2.ipynb#Who-wins?>), read [the notes](../docs/notes.md#Some-terms)
or see [the guide](../docs/teaching.md). ![a board](pictures/board%201.png)

<script>document.title = "RAN"</script><img src="pictures/board 1.png" onerror="alert(1)" width="30">
"""


def picture(colour, size=(800, 400), form="PNG"):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, form)
    return data.getvalue()


def figure(form, description):
    mime = "image/" + form.lower()
    data = {mime: base64.b64encode(picture("steelblue", form=form)).decode(), "text/plain": description}
    return v4.new_output("display_data", data, metadata={mime: {"width": 400}})


def marked(cell, slide_type=None, tag=None):
    if slide_type:
        cell.metadata.slideshow = {"slide_type": slide_type}
    if tag:
        cell.metadata.tags = [tag]
    return cell


def save(path, *cells):
    kernel = {"kernelspec": {"name": "gonb", "display_name": "Go", "language": "go"}}
    nbformat.write(v4.new_notebook(cells=list(cells), metadata=kernel), path)


def write_course(invariants, folder):
    """Write a working copy whose only lessons are the two below."""
    subprocess.run([invariants, "init", folder], check=True, capture_output=True)
    lessons = folder / "notebooks"
    for lesson in lessons.glob("*.ipynb"):
        lesson.unlink()
    (lessons / "pictures").mkdir(parents=True)
    (lessons / "pictures" / "board 1.png").write_bytes(picture("tan", (120, 40)))
    (folder / "docs" / "notes.md").write_text(
        "# Notes\n\n## Some terms\n\nBack to [1](../notebooks/1.ipynb).\n"
    )
    (folder / "docs" / "teaching.md").write_text("# Teaching\n\nSECRET-GUIDE\n")

    text, code = v4.new_markdown_cell, v4.new_code_cell
    worked = {"worked.png": {"image/png": base64.b64encode(picture("plum", (60, 20))).decode()}}
    table = "<table style='font-size:14px'><tr><th>n</th></tr><tr><td>&lt;b&gt;</td></tr></table>"
    failure = v4.new_output("error", ename="E", evalue="", traceback=["\x1b[31mpanic: no beans\x1b[0m"])
    save(
        lessons / "1.ipynb",
        marked(text(OPENING), "slide"),
        marked(code('%noautoget\nimport "fmt" // SKIPPED'), "skip", "setup"),
        marked(text(FORMULAS), "slide"),
        marked(text("<details><summary>Note</summary>\n\nSECRET-NOTE\n\n</details>\n"), "notes", "teacher"),
        marked(text("## A figure"), "slide"),
        code('%%\nfor n := range 3 {\n\tdraw("<heap>", n)\n}', outputs=[figure("PNG", 'Three "heaps"')]),
        marked(text("FRAGMENT-TEXT"), "fragment"),
        marked(
            code(
                "%%\nrun()",
                outputs=[
                    figure("GIF", "Beans spread"),
                    v4.new_output("display_data", {"text/html": table, "text/plain": "n"}),
                    v4.new_output("display_data", {"text/markdown": "$$e^{i\\pi}$$"}),
                    v4.new_output("stream", name="stdout", text="one li"),
                    v4.new_output("stream", name="stdout", text="ne\n"),
                    v4.new_output("stream", name="stderr", text="careful\n"),
                    failure,
                ],
            ),
            "subslide",
        ),
        marked(text(EXERCISE, attachments=worked), "slide"),
        marked(code("func sum(a, b int) int { panic(exercise.TODO) }"), tag="exercise"),
    )
    save(
        lessons / "урок 2.ipynb",
        text("# No slide types\n\nA plain notebook.\n\n## Who wins?\n\n" + "A long paragraph. " * 30),
        code("%%\nfmt.Println(1)", outputs=[v4.new_output("stream", name="stdout", text="1\n")]),
        text("\n\n".join(["Words that go on and on. " * 20] * 6)),
    )
    return folder
