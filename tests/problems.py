"""Reading a practice problem as a student sees it, for the tests that solve it afresh."""

import re

import numpy as np
from pytest import approx


def solve_afresh(generator, solver):
    """A solver gives the answer, or a pattern that only the right option has."""
    for seed in range(200):
        question = generator.draw(seed)
        found = solver(question)
        if question.listed:
            letters = [key for key, text in question.listed.items() if re.search(found, text)]
            assert letters == [question.answer], seed
        else:
            assert question.solved == approx(found), seed


def numbers(text):
    found = re.findall(r"(?<![\w.])−?\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


def after(words, text):
    return numbers(text.split(words, 1)[1])[0]


def rows(question):
    """The prompt's table, without its header."""
    lines = [line for line in question.prompt.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines[2:]]


def column(question, index):
    return np.array([numbers(row[index])[0] for row in rows(question)])


def marks(question, kind, panel=0):
    return [mark for mark in question.shows.panels[panel].marks if mark.kind == kind]


def only(options):
    """The one key whose value is true."""
    (key,) = [key for key, holds in options.items() if holds]
    return key


def by_cue(question, cues):
    (option,) = [option for cue, option in cues.items() if re.search(cue, question.prompt)]
    return option
