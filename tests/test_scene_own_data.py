"""Lesson 16's explorer reports the model that lk.regress fits."""

import pytest

import lecturekit as lk


@pytest.mark.parametrize(("position", "held"), [(0, ""), (1, " + species"), (2, " + sex")])
def test_readout_matches_regress(position, held):
    fit = lk.regress(f"body_mass ~ flipper_length{held}", lk.load("penguins"))
    explorer = lk.explore.your_data()
    readout = explorer.scene([*explorer.start[:2], position], 0, None).readout
    slope = fit.coef["flipper_length"]
    assert readout.startswith(f"The slope is {slope:.1f}. R² = {fit.r2:.2f}, n = {fit.n}")
