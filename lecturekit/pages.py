"""Markdown and formulas as HTML that needs no script, for the site and for feedback pages."""

from html import escape
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lecturekit.paths import PACKAGE

STYLE = (PACKAGE / "pages.css").read_text(encoding="utf-8")


def _mathml(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


_MARKDOWN = (
    MarkdownIt("commonmark")
    .enable("table")
    .use(dollarmath_plugin, renderer=_mathml, allow_space=False, double_inline=True)
    .use(anchors_plugin, max_level=3)
)


def markdown(text: str) -> str:
    """An author's Markdown. Never pass a student's text through here: HTML in it would count."""
    return _MARKDOWN.render(text)


def page(title: str, body: str, head: str = f"<style>{STYLE}</style>") -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>{head}</head>\n'
        f"<body>{body}</body></html>\n"
    )
