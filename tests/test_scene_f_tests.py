"""Lesson 10's penguin explorer builds its own columns. It must agree with the formulas."""

import pytest

import lecturekit as lk

PENGUINS = lk.load("penguins").dropna()


@pytest.mark.parametrize(("position", "group"), [(0, "species"), (1, "sex")])
def test_parallel_lines_agree_with_compare(position, group):
    small, large = (
        lk.regress(f"body_mass ~ flipper_length {sign} {group}", PENGUINS) for sign in "+*"
    )
    scene = lk.explore.parallel_lines().scene([1, position])
    assert f"F = {lk.compare(small, large).f:.2f} on" in scene.readout
    assert f"RSS = {(large.residuals**2).sum() / 1e6:.2f} kg²" in scene.readout
    interval = scene.panels[1].marks[0]
    assert interval.y[:2] == pytest.approx(large.ci.loc["flipper_length"].to_numpy())
