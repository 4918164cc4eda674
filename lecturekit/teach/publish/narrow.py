"""Formulas and printed tables on a narrow screen. What cannot wrap must scroll."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

FORMULA = re.compile(r'<math xmlns="[^"]*" display="(block|inline)">(.*?)</math>', re.S)
PRINTED = re.compile(r'<pre class="printed">([^<]*)</pre>')
SHORT = 16  # characters; a formula with no more fits any line
Break = Callable[[Element, Element], bool]  # whether a line may end between these two


def _after_a_gap(before: Element, after: Element) -> bool:
    return before.tag == "mspace" and before.get("width") in ("1em", "2em")


def _before(signs: str) -> Break:
    def at_a_sign(before: Element, after: Element) -> bool:
        follows_a_term = before.tag != "mo" or before.text in (")", "]", "…", "⋯")
        return after.tag in ("mo", "mi") and after.text in list(signs) and follows_a_term

    return at_a_sign


BREAKS = (_after_a_gap, _before("=≈<>≤≥"), _before("+−±×"), _before("/·⋅"))  # the best places first


def _pieces(symbols: Sequence[Element], may_break: Break) -> list[list[Element]]:
    pieces, depth = [[symbols[0]]], 0
    for before, after in pairwise(symbols):
        text = "".join(before.itertext())  # a closing bracket may be inside a power
        depth += sum(map(text.count, "([")) - sum(map(text.count, ")]"))
        if not depth and may_break(before, after):
            pieces.append([])
            if after.tag == "mo":
                after.set("form", "infix")  # or it would be spaced as the sign of a number
        pieces[-1].append(after)
    return pieces


def _in_pieces(symbols: Sequence[Element], breaks: Sequence[Break], opening: str) -> str:
    """Boxes within boxes, so that a line breaks at the best place that makes it fit."""
    if not breaks:
        row = "".join(tostring(each, "unicode") for each in symbols)
        # Firefox stretches brackets only in a row. The empty name keeps the room round a lone sign.
        return f"{opening}<mrow>{row}<mi></mi></mrow></math>"
    parts = [_in_pieces(piece, breaks[1:], opening) for piece in _pieces(symbols, breaks[0])]
    return f'<span class="pieces">{"".join(parts)}</span>' if parts[1:] else parts[0]


def _wrapping(match: re.Match[str]) -> str:
    """Browsers never break a line inside MathML, so a long formula becomes several short ones."""
    try:
        row = fromstring(match[2])
    except ParseError:  # LaTeX that the converter did not understand
        return match[0]
    if row.tag != "mrow" or len("".join(row.itertext())) <= SHORT:
        return match[0]
    opening = '<math displaystyle="true">' if match[1] == "block" else "<math>"
    return _in_pieces(list(row), BREAKS, opening)


def _printed(match: re.Match[str]) -> str:
    """Sentences may wrap, but columns must stay in line."""
    in_columns = sum("  " in line.strip() for line in match[1].splitlines()) > 1
    return f'<div class="wide" tabindex="0">{match[0]}</div>' if in_columns else match[0]


def fitted(html: str) -> str:
    return PRINTED.sub(_printed, FORMULA.sub(_wrapping, html))
