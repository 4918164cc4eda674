"""Long files are read in other ways than short ones, and must give the same table."""

import numpy as np
import pandas as pd
import pytest

import lecturekit as lk
from lecturekit.reading.encoding import BLOCK
from lecturekit.reading.text import LONG


@pytest.fixture(scope="module")
def table():
    rng, n = np.random.default_rng(1), 20_000
    made = pd.DataFrame({"who": np.arange(n), "mass": rng.normal(50, 9, n).round(3)})
    made["dose"] = rng.choice(["None", "low", "Größe"], n)
    made["day"] = rng.choice(["01/03/2024", "09/11/2024"], n)
    made.loc[rng.random(n) < 0.05, "mass"] = np.nan
    return made


def read(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "t.csv").write_bytes(text.encode(encoding))
    return lk.read_table(path)


@pytest.mark.parametrize(
    ("title", "options", "encoding"),
    [
        ("", {}, "utf-8"),
        ("Spring\n\n", {"na_rep": "n/a"}, "utf-8-sig"),
        (',"two\rlines,"\r\r', {"na_rep": "NA", "lineterminator": "\r"}, "utf-8"),
        ("", {"na_rep": "-", "sep": ";", "decimal": ","}, "utf-8"),
        ("", {"na_rep": ".", "sep": "\t"}, "utf-16"),
    ],
)
def test_same_table(tmp_path, table, title, options, encoding):
    text = title + table.to_csv(index=False, **{"lineterminator": "\n"} | options)
    assert len(text) > LONG
    pd.testing.assert_frame_equal(read(tmp_path, text, encoding), table)


def test_a_mark_for_gaps_stays_in_a_column_that_turns_out_to_be_text(tmp_path, table):
    text = table.to_csv(index=False, na_rep="-") + "20000,<5,low,01/03/2024\n"
    assert (read(tmp_path, text).mass == "-").sum() == table.mass.isna().sum()


def test_a_total_is_set_aside(tmp_path, table):
    text = table.to_csv(index=False, na_rep="n/a") + f"Total,{table.mass.sum():.3f},,\n"
    with pytest.warns(lk.DataWarning, match="row 20002 .*: the sum"):
        pd.testing.assert_frame_equal(read(tmp_path, text), table)


@pytest.mark.parametrize("shift", range(-3, 3))
def test_nothing_is_missed_between_two_blocks(tmp_path, shift):
    start = "x,y\n" + "1,2\n" * (BLOCK // 4 - 2)
    assert read(tmp_path, f"{start}{'1' * (4 + shift)},007\n").y.iloc[-1] == "007"
    assert read(tmp_path, f"{start}1,{'a' * (3 + shift)}€\n").y.iloc[-1].endswith("€")
