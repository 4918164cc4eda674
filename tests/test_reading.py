"""A file as people save it gives the clean table, or a message that names the cause."""

import numpy as np
import openpyxl
import pandas as pd
import pytest

import lecturekit as lk

CLEAN = pd.DataFrame(
    {
        "Größe (µm)": [1.5, 22.25, np.nan, 4.0],
        "site": ["north", "south", "north", "east"],
        "count": [3, 1200, 7, 9],
    }
)
COMMAS = "Größe (µm),site,count\n1.5,north,3\n22.25,south,1200\n,north,7\n4,east,9\n"
SEMICOLONS = COMMAS.replace(",", ";").replace(".", ",")
SAVED = {
    "plain": COMMAS.encode(),
    "byte-order mark, CRLF": COMMAS.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": COMMAS.replace("\n", "\r").encode(),
    "Windows": SEMICOLONS.encode("cp1252"),
    "Unicode text": COMMAS.replace(",", "\t").encode("utf-16"),
    "separator hint": f"sep=;\n{SEMICOLONS}".encode(),
    "titles": f"Field work, spring 2026\n\nsecond visit\n{COMMAS}".encode(),
    "padded titles": f"Field work;;\n;;\n{SEMICOLONS};;\n".encode(),
    "a note of two cells": f"Visit;2026\n\n{SEMICOLONS}".encode(),
    "empty rows": COMMAS.replace("\n", "\n\n,,\n").encode(),
    "empty columns": "".join(
        f",{line.replace(',', ',,', 1)},\n" for line in COMMAS.splitlines()
    ).encode(),
    "spaces": COMMAS.replace(",", " ,  ").encode(),
    "quoted decimal commas": COMMAS.replace("1.5", '"1,5"').replace("22.25", '"22,25"').encode(),
    "thousands": COMMAS.replace("1200", '"1,200"').encode(),
    "European thousands": SEMICOLONS.replace("1200", "1.200").encode(),
    "Swiss thousands": COMMAS.replace("1200", "1'200").encode(),
    **{
        f"missing as {m}": COMMAS.replace("\n,", f"\n{m},").encode()
        for m in ["NA", "n/a", "-", ".", "#N/A", "?", "NaN"]
    },
}


def read(tmp_path, content, name="t.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return lk.read_table(tmp_path / name, **options)


@pytest.mark.parametrize("kind", SAVED)
def test_same_table(tmp_path, kind):
    pd.testing.assert_frame_equal(read(tmp_path, SAVED[kind]), CLEAN, check_dtype=False)


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["Field work"],
        [],
        [None, *CLEAN],
        [None, "1,5", "north ", 3],
        [],
        [None, 22.25, "south", 1200],
        [None, "NA", "north", 7],
        [None, 4, "east", "9"],
    ]:
        book.active.append(row)
    book.create_sheet("blank")
    book.save(path := tmp_path / "t.xlsx")
    pd.testing.assert_frame_equal(lk.read_table(path), CLEAN, check_dtype=False)
    for row in (["a", "b"], [1, 2]):
        book["blank"].append(row)
    book.save(path)
    with pytest.raises(lk.DataError, match="sheet="):
        lk.read_table(path)
    assert lk.read_table(path, sheet="blank").to_dict("list") == {"a": [1], "b": [2]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a;b\n1,234;1\n2,500;2\n", "'1,234' a decimal mark"),
        ("a\tb\n1.234\t1\n2.500\t2\n", "'1.234' a decimal mark"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "more cells|start with values"),
        ("a,b\n1,2\n3,4\n5,6,7\n", "more cells"),
        ("1,2\n3,4\n", "for each column"),
        ("a,b,a\n1,2,3\n", "Two columns are called 'a'"),
        ("who,b\nx,1\ny,2\nTotal,3\n", "summary"),
        ("a,b\n", "no values"),
        ("", "empty"),
        (b"PK\3\4\0\0\x81\x8d", "not a table"),
    ],
)
def test_ambiguous_or_broken(tmp_path, content, cause):
    with pytest.raises(lk.DataError, match=cause):
        read(tmp_path, content)


def test_ways_out(tmp_path):
    assert read(tmp_path, "a;b\n1,234;1\n2,500;2\n", decimal=",").a.tolist() == [1.234, 2.5]
    assert read(tmp_path, "a;b\n1,234;1\n2,500;2\n", decimal=".").a.tolist() == [1234, 2500]
    assert read(tmp_path, "mass\n1,5\n2,25\n").mass.tolist() == [1.5, 2.25]
    assert read(tmp_path, "a,b\n1,none\n2,some\n").b.tolist() == ["none", "some"]
    with pytest.warns(lk.DataWarning, match="-999"):
        read(tmp_path, "a,b\n1,-999\n2,5\n")
    with pytest.raises(lk.DataError, match=r"Did you mean 't\.csv'"):
        lk.read_table(tmp_path / "T.csv.csv")
    with pytest.raises(lk.DataError, match="cannot be read"):
        read(tmp_path, COMMAS, "t.xlsx")


def test_a_first_case_with_no_number_is_not_taken_for_the_header(tmp_path):
    assert read(tmp_path, "site,mass\na,pending\nb,2\nc,3\n").columns.tolist() == ["site", "mass"]
    assert read(tmp_path, "Site,North\n\nday,mass\n1,２．５\n2,3\n").mass.tolist() == [2.5, 3]
    assert read(tmp_path, "size,n\naverage,1\nlarge,2\naverage,3\n").n.tolist() == [1, 2, 3]


def test_what_comes_after_the_first_lines_is_read_with_the_same_care(tmp_path):
    start = "a;b\n" + "1;2\n" * 300
    assert read(tmp_path, start + "1,5;2\n").a.iloc[-1] == 1.5
    for end, cause in (
        ("1.500;2\n", "decimal mark"),
        ("1;2;3\n", "more cells"),
        ("1;2;3;4\n", "more cells"),
    ):
        with pytest.raises(lk.DataError, match=cause):
            read(tmp_path, start + end)
