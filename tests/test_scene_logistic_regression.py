"""Lesson 15's hill has its top where lk.logistic finds it."""

import pytest

import lecturekit as lk
from lecturekit.explore.topics.logistic_regression import LOW, WEIGHT, _log_likelihood


def test_log_likelihood_at_the_fit():
    fit = lk.logistic("y ~ x", {"x": WEIGHT - 130, "y": LOW})
    assert _log_likelihood(*fit.coef) == pytest.approx(fit.log_likelihood)
