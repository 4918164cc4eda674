"""Markdown and formulas as HTML that needs no script, for the site and for feedback pages."""

import re
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring
from xml.sax import saxutils

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lecturekit.exercises import views
from lecturekit.paths import PACKAGE

STYLE = (PACKAGE / "teach/pages.css").read_text(encoding="utf-8")
SIGNATURE = '<link rel="icon" href="data:,">'  # on every page; a site knows its own by it
FOR_MATHJAX = re.compile(r'<span class="mathjax_process">\$+(.*?)\$+</span>', re.S)
# Where the converter's MathML would look unlike the same formula in a notebook.
TYPESETTING = {
    r"<mi>(&#x000B1;)</mi>": r"<mo>\1</mo>",  # room round ±
    r"<mi>(ln|log|exp|tanh)</mi>(?=<mi>|<mn>|<mfrac>|<mtext>|<mover|<msub>)": r'<mo rspace="0.17em" lspace="0.17em">\1</mo>',
    r"(?<=<mo>&#x0003D;</mo>)<mo>(?=&#x02212;)": '<mo form="prefix">',  # a number's own minus
    r"<msup>(<mi>[^<]*</mi>)<mi>&#x02032;</mi></msup>": r"<mrow>\1<mi>&#x02032;</mi></mrow>",  # the font raises a prime itself
    r'<mo stretchy="true" fence="true" minsize="1.2em" maxsize="1.2em">': '<mo stretchy="false">',
    r"(<mtd\b[^>]*(?<!/)>)": r"\1<mrow>",  # Safari would align each symbol of a cell by itself
    r"</mtd>": "</mrow></mtd>",
    r"<mtable(?! displaystyle)": '<mtable displaystyle="true"',
}
# The marks that a font draws at the height for a small letter, by the converter's name for each.
ACCENTS = {mark: mark for mark in "¯˙¨ˇ˘´`˚"} | {"^": "ˆ", "~": "˜"}
ACCENT_BOX = {"height": "0.28em", "depth": "0", "voffset": "-0.41em"}


def _seat_accents(math: Element) -> None:
    """Safari stacks the room under a mark too. In a box that leaves this out, all browsers agree."""
    for stack in math.iter("mover"):
        if mark := ACCENTS.get(unescape(stack[-1].text or "")):
            stack.set("accent", "true")
            stack.remove(stack[-1])
            SubElement(SubElement(stack, "mpadded", ACCENT_BOX), "mo", stretchy="false").text = mark


def _mathml(latex: str, options: dict[str, Any]) -> str:
    latex = re.sub(r"\\(begin|end)\{equation\*?\}|\\label\{[^}]*\}|\\nonumber", "", latex)
    latex = re.sub(
        r"\\(begin|end)\{(aligned|align\*?|gather\*?|eqnarray\*?)\}", r"\\\1{split}", latex
    )
    latex = re.sub(r"\\mathbf (\w)", r"\\mathbf{\1}", latex)
    math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    _seat_accents(math)
    for box in math.findall(".//menclose[@notation='box']"):  # which Chromium alone does not draw
        box.tag, box.attrib = "mrow", {"class": "boxed"}
    mathml = saxutils.unescape(tostring(math, "unicode"))  # the converter's text is HTML already
    for pattern, replacement in TYPESETTING.items():
        mathml = re.sub(pattern, replacement, mathml)
    return mathml


def formula(latex: str) -> str:
    return _mathml(latex, {"display_mode": False})


def typeset(html: str) -> str:
    """What `views` wrote for a notebook, with the formulas that it left to MathJax typeset."""
    return FOR_MATHJAX.sub(lambda found: formula(unescape(found[1])), html)


def inline(markdown: str) -> str:
    """A line of an author's, such as an option or its feedback."""
    return typeset(views.inline(markdown))


_MARKDOWN = (
    MarkdownIt("commonmark")
    .enable("table")
    .use(dollarmath_plugin, renderer=_mathml, allow_space=False, double_inline=True)
    .use(amsmath_plugin, renderer=lambda latex: _mathml(latex, {"display_mode": True}))
    .use(anchors_plugin, max_level=3)
)
# An author's pictures come as data, and Markdown alone would refuse those in SVG.
_MARKDOWN.validateLink = lambda url: True  # type: ignore[method-assign]


def markdown(text: str) -> str:
    """An author's Markdown. Never pass a student's text through here: HTML in it would count."""
    formula_then_stop = r'<span class="math inline">(?:(?!</span>).)*</span>[.,;:?]'
    html = _MARKDOWN.render(text).replace('"math amsmath"', '"math block"')
    return re.sub(formula_then_stop, r'<span style="white-space:nowrap">\g<0></span>', html)


def page(title: str, body: str, head: str = f"<style>{STYLE}</style>", language: str = "en") -> str:
    return (
        f'<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="format-detection" content="telephone=no">'  # or an iPhone offers to dial numbers
        f"{SIGNATURE}<title>{escape(title)}</title>{head}</head>\n"
        f"<body>{body}</body></html>\n"
    )
