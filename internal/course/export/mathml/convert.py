"""Answer each JSON line {"TeX", "Display", "NewPage"} with {"MathML"} or {"Error"}.

math-core writes the MathML that browsers implement, with TeX's spacing. latex2mathml is plainer,
but knows a few more commands, and installs where math-core does not: under Python 3.9, and from conda.
"""

import html
import importlib
import importlib.util
import json
import re
import sys
from typing import Any
from xml.etree import ElementTree

# What Jupyter accepts and the libraries do not, and what to give them instead.
REWRITES = [
    (r"\\DeclareMathOperator(\*?)(\{\\\w+\})(\{[^{}]*\})", r"\\newcommand\2{\\operatorname\1\3}"),
    (r"\\[mh]box\b", r"\\text"),
    (r"\\(begin|end)\{split\}", r"\\\1{aligned}"),
    (r"(\\text[a-z]*\{)((?:\\.|[^{}$\\])*)\$([^$]+)\$", r"\1\2}{\3}\1"),  # \text{if $n$ is odd}
]


def new_page() -> Any:
    """Return a math-core converter with no macros yet, or None if there is no math-core."""
    if not importlib.util.find_spec("math_core"):
        return None
    return importlib.import_module("math_core").LatexToMathML(
        allow_unreliable_rendering=True, fancy_error=False, global_group=True
    )


def with_math_core(page: Any, tex: str, display: bool) -> str:
    # Jupyter lets \newcommand redefine a command, and \tag stand in any displayed formula.
    tex = re.sub(r"\\(?:re)?newcommand\s*(\{\\\w+\}|\\\w+)", r"\\providecommand\1{}\\renewcommand\1", tex)
    if display and r"\tag" in tex and not re.match(r"\\begin\{(equation|align|gather)\*?\}", tex):
        tex = rf"\begin{{equation*}}{tex}\end{{equation*}}"
    return str(page.convert_with_global_state(tex, displaystyle=display))


def with_latex2mathml(tex: str, display: bool) -> str:
    tex = re.sub(r"\\pmod\s*(\{[^{}]*\}|\w)", r"\\quad(\\text{mod }\1)", tex)  # or its brackets stretch
    math = importlib.import_module("latex2mathml.converter").convert_to_element(
        tex.replace("{aligned}", "{align*}"), display="block" if display else "inline"
    )
    for node in math.iter():
        node.attrib.pop("href", None)
        node.text = html.unescape(node.text or "")
        if re.fullmatch(r"\\[a-zA-Z]+", node.text):
            raise ValueError(f'Unknown command "{node.text}"')
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)


def convert(page: Any, tex: str, display: bool) -> str:
    for pattern, replacement in REWRITES:
        while re.search(pattern, tex):
            tex = re.sub(pattern, replacement, tex)
    if page is not None:
        try:
            return with_math_core(page, tex, display)
        except Exception as error:
            if "Unknown command" not in str(error):
                raise
    return with_latex2mathml(tex, display)


def main() -> None:
    page = new_page()
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if request["NewPage"]:
            page = new_page()
        try:
            reply = {"MathML": convert(page, request["TeX"], request["Display"])}
        except Exception as error:
            reply = {"Error": re.sub(r"^\d+: ", "", str(error)).rstrip(".") or "it is not well formed"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
