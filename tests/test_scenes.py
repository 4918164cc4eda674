"""Every explorer of the course, at every corner of its controls."""

import itertools
import json

import numpy as np
import pytest

from lecturekit.explore import Slider, course_explorers
from lecturekit.explore.frames import pack

each_explorer = pytest.mark.parametrize("name", course_explorers())


def corners(explorer):
    ends = [
        {0, len(c.values) - 1} if isinstance(c, Slider) else range(len(c.values))
        for c in explorer.options.values()
    ]
    return itertools.product(*ends)


def check(scene):
    assert scene.panels and scene.readout.endswith((".", "?"))
    words = [scene.readout, *(panel.title for panel in scene.panels)]
    assert not {"nan", "inf"} & set(" ".join(words).replace(".", " ").replace(",", " ").split())
    head, data = pack(scene)
    json.dumps(head, allow_nan=False)
    assert len(data) == 2 * sum(len(mark.x) for panel in scene.panels for mark in panel.marks)


@each_explorer
def test_every_corner(name):
    explorer = course_explorers()[name]()
    assert len(explorer.description) > 30
    for at in corners(explorer):
        for sample in range(1 + 2 * explorer.random):
            check(explorer.scene(at, sample))


@each_explorer
def test_scene_is_pure(name):
    explorer = course_explorers()[name]()
    first = pack(explorer.scene())
    explorer.scene(list(corners(explorer))[-1], 1)
    again = pack(explorer.scene())
    assert first[0] == again[0]
    np.testing.assert_array_equal(first[1], again[1])


@pytest.mark.parametrize("name", [n for n, start in course_explorers().items() if start().drags])
def test_points_dragged_to_the_edges(name):
    explorer = course_explorers()[name]()
    for control, drag in explorer.drags.items():
        panel = next(
            p
            for p in explorer.scene().panels
            if any(m.look.get("drag") == control for m in p.marks)
        )
        for place in itertools.product(panel.xlim, panel.ylim):
            for which in ([0], range(np.size(drag.x))):
                scene = explorer.scene(moved={control: dict.fromkeys(which, place)})
                check(scene)
                assert any(m.look.get("drag") == control for p in scene.panels for m in p.marks)
