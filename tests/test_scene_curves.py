"""Lesson 14's scenes agree with the package's own fits."""

import numpy as np
import pytest

import lecturekit as lk
from lecturekit.explore.topics.curves import BANDWIDTHS, INCREMENT, MIDDLE, _polynomial


@pytest.mark.parametrize("degree", [1, 7, 16])
def test_miss_at_points_left_out_is_that_of_refitting(degree):
    misses = [
        np.polynomial.Chebyshev.fit(np.delete(MIDDLE, i), np.delete(INCREMENT, i), degree)(age)
        - INCREMENT[i]
        for i, age in enumerate(MIDDLE)
    ]
    fit, _, left_out = _polynomial(degree)
    assert left_out == pytest.approx(np.sqrt(np.mean(np.square(misses))), rel=1e-3)
    assert fit.explained == pytest.approx(lk.polynomial(MIDDLE, INCREMENT, degree=degree).r2)


@pytest.mark.parametrize(("position", "method"), list(enumerate(BANDWIDTHS)))
def test_smoothers_show_what_smooth_finds(position, method):
    curve = lk.smooth(MIDDLE, INCREMENT, method=method.lower(), bandwidth=BANDWIDTHS[method][2])
    readout = lk.explore.smoothers().scene([2, position, 5], 0, None).readout
    assert f"is {curve(13):.1f} cm/year" in readout
