"""A file as people save it gives the clean table, or a message that names the cause."""

import warnings
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lecturekit as lk
from lecturekit.paths import DATASETS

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
    "Unicode text": COMMAS.replace(",", "\t").encode("utf-16"),
    "separator hint": f"sep=;\n{SEMICOLONS}".encode(),
    "titles": f"Field work, spring 2026\n\nsecond visit\n{COMMAS}".encode(),
    "padded titles": f"Field work;;\n;;\n{SEMICOLONS};;\n".encode(),
    "a note of two cells": f"Visit;2026\n\n{SEMICOLONS}".encode(),
    "a long preamble": ("# site, day, who\n" * 45 + COMMAS).encode(),
    "comments": f"# site, day, who\n{COMMAS}".encode(),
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
        ("NA,1.2,3.4\n2.0,1.5,3.1\n2.5,1.7,3.3\n", "for each column"),
        ("a,n/a,3.4\nb,1.5,3.1\nc,1.7,3.3\n", "for each column"),
        ("a,b,a\n1,2,3\n", "Two columns are called 'a'"),
        ("who,b\nx,1\ny,2\nTotal,3\n", "Row 4 .* equals the sum"),
        ('site,mass\nNorth,20.1\n",22.4\n",19.0\nSouth,25.2\n', 'row 3, a " opens'),
        ('id;size;mass\nA1;"5 inch;20,1\nA2;6;22,4\nA3;7";19\nA4;8;25,2\n', 'row 2, a " opens'),
        ('a,b\n1,"x\n2,3\n', "never closed"),
        ("id,age,sbp\n1,54,132\n2,148\n3,47,121\n4,70,155\n", "Row 3 has fewer cells"),
        (
            "id  mass  length\n1   20.1  88\n2   19.0  84\n3         95\n4   25.2  99\n",
            "Row 4 has fewer",
        ),
        ("mass;length\n20,1;88;f\n22,4;95;m\n19,0;84;f\n", "more cells"),
        ("id,fat\n1,12%\n2,0.15\n3,18%\n", "both '12%' and 0.15"),
        ('"id,mass"\n"1,20.1"\n"2,22.4"\n', "all in one cell"),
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


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("animal,mass\nA1,\nA2,<5\nA3,21.5\n", {"animal": ["A1", "A2", "A3"]}),
        ("colony,0,1\nc1,712.5,748.3\nc2,733.4,764.3\n", {"1": [748.3, 764.3]}),
        ('"","mass"\n"1",3.1\n"2",4.2\n', {"mass": [3.1, 4.2]}),
        ('"mass"\t"dead"\n"1"\t3.1\t0\n"2"\t4.2\t1\n', {"mass": [3.1, 4.2], "dead": [0, 1]}),
        ('"mass" "sex"\n"1" 3.1 "f"\n"2" 4.2 "m"\n', {"mass": [3.1, 4.2], "sex": ["f", "m"]}),
        ('a, b\n1, "x, y"\n2, z\n', {"b": ["x, y", "z"]}),
        ("dose,mass\n" + "1,2.5\n" * 250 + "2,3.5,\n", {"dose": [1] * 250 + [2]}),
        ("id,drugs,y\n1,a;b,2.5\n2,a;c,3.5\n", {"drugs": ["a;b", "a;c"]}),
        ("Spring, 2026\nmass, wet;n\n1,5;2\n2,5;7\n", {"mass, wet": [1.5, 2.5]}),
        ("id,cells\n1,10³\n2,1½\n3,50\n", {"cells": ["10³", "1½", "50"]}),
        ("id,change\n1,−1.5\n2,–2.5\n3,0.5\n", {"change": [-1.5, -2.5, 0.5]}),
        ("id,fat\n1,12%\n2,0.5\n3,18\n", {"fat": [12, 0.5, 18]}),
        ("id,age,sbp\n1,54,132\n2,72\n3,47,121\n4,70,155\n", {"age": [54, 72, 47, 70]}),
        ("id,age,sbp\n1,54,132\n2,148,\n3,47,121\n4,70,155\n", {"age": [54, 148, 47, 70]}),
        ('y,note\n1,"ill, left\nearly"\n2,well\n', {"note": ["ill, left early", "well"]}),
        ("a,b\n" + "1,z\n" * 250 + '2, "x, y"\n', {"b": ["z"] * 250 + ["x, y"]}),
        ("e\u0301tat,y\nne\u0301,1\nné,5\nmort,2\n", {"état": ["né", "né", "mort"]}),
        ("day,y\n08,1\n09,5\n10,2\n", {"day": [8, 9, 10]}),
        ("dose,y\n0.5,1\n0.50,5\n1,2\n", {"dose": [0.5, 0.5, 1]}),
    ],
)
def test_columns(tmp_path, content, expected):
    assert read(tmp_path, content)[list(expected)].to_dict("list") == expected


@pytest.mark.parametrize(
    "ids",
    [
        ["007", "07", "7"],
        ["007", "012", "345"],
        ["3.1", "3.2", "3.10"],
        ["1E2", "10E1", "2E3"],
        ["123456789012345678", "123456789012345679", "5"],
        [*map(str, range(1, 400)), "07"],
        [f"{litter}.{pup}" for litter in range(1, 7) for pup in range(1, litter + 6)],
    ],
)
def test_ids_stay_as_they_are(tmp_path, ids):
    table = pd.DataFrame({"id": ids, "y": np.arange(len(ids)) ** 2 % 11})
    table.to_excel(tmp_path / "t.xlsx", index=False)
    assert lk.read_table(tmp_path / "t.xlsx").id.tolist() == ids
    assert read(tmp_path, table.to_csv(index=False)).id.tolist() == ids


@pytest.mark.parametrize(
    "groups", [("null", "wt"), ("Na", "K"), ("None", "low"), ("–", "+"), ("missing", "filled")]
)
def test_a_group_is_not_a_gap(tmp_path, groups):
    content = "g,y\n{0},25\n{1},18\n{0},NA\n{1},11\n".format(*groups)
    assert read(tmp_path, content).g.tolist() == [*groups, *groups]


def test_na_among_words(tmp_path):
    assert read(tmp_path, "g,y\nM,1\nNA,5\nF,2\n").g.isna().sum() == 1
    assert read(tmp_path, "g,y\nAA,1\nNA,5\nAB,NA\n").g.isna().sum() == 1
    with pytest.warns(lk.DataWarning, match="kept as one"):
        assert read(tmp_path, "g,y\nEU,1\nNA,5\nAS,2\n").g.tolist() == ["EU", "NA", "AS"]


def test_a_slip_of_the_decimal_mark_and_two_codes(tmp_path):
    with pytest.raises(lk.DataError, match=r"'1\.375' a decimal mark"):
        read(tmp_path, "id;od\n1;1,25\n2;1.375\n3;1,5\n")
    assert read(tmp_path, "id;g\n1;950,5\n2;1.375\n").g.tolist() == [950.5, 1375]
    with pytest.warns(lk.DataWarning, match="-999 and -99"):
        read(tmp_path, "id,age\n1,34\n2,-99\n3,50\n4,-999\n")


def test_merged_cells(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Title"], ["dose", "mass"], [1, 20.1], [None, 24], [2, 21.5], [None, 26.4]]:
        book.active.append([None, *row])
    for cells in ("B1:C1", "B3:B4", "B5:B6"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "t.xlsx")
    assert lk.read_table(tmp_path / "t.xlsx").dose.tolist() == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Größe", "mac-roman"),
        ("espèce", "mac-roman"),
        ("año", "mac-roman"),
        ("płeć", "cp1250"),
        ("věk", "cp1250"),
        ("Győr", "cp1250"),
        ("возраст", "cp1251"),
    ],
)
def test_another_encoding_is_read_or_named(tmp_path, name, encoding):
    content = f"{name};n\n1;2\n".encode(encoding)
    with pytest.warns(lk.DataWarning, match=f"'{encoding}'.*'{name}'"):
        read(tmp_path, content)
    assert list(read(tmp_path, content, encoding=encoding)) == [name, "n"]


@pytest.mark.parametrize(
    ("names", "encodings"),
    [
        ("Größe;männlich;Länge", ["cp1252", "mac-roman"]),
        ("âge;espèce;Durée (µs)", ["cp1252", "mac-roman"]),
        ("año;presión;número", ["cp1252", "mac-roman"]),
        ("Crohn’s;pre–post;Temp (°C);kg/m²;Cost (€)", ["cp1252"]),
        ("věk;výška;pohlaví", ["cp1250"]),
        ("płeć;ciśnienie", ["cp1250"]),
        ("возраст;рост", ["cp1251"]),
    ],
)
def test_a_spreadsheets_plain_csv_keeps_its_letters(tmp_path, names, encodings):
    rows = "".join(f"\n{';'.join([str(v)] * len(names.split(';')))}" for v in (3.1, 8.2, 4.7))
    for encoding in encodings:
        with pytest.warns(lk.DataWarning, match="encoding"):
            assert list(read(tmp_path, (names + rows).encode(encoding))) == names.split(";")


@pytest.mark.parametrize("name", ["volume (cm³)", "pre–post", "length (µm)"])
def test_a_sign_is_not_taken_for_another_languages_letter(tmp_path, name):
    with pytest.warns(lk.DataWarning, match="read as Western"):
        assert list(read(tmp_path, f"{name},n\n1,2\n".encode("cp1252"))) == [name, "n"]


def test_windows_1252_is_read_and_its_words_are_shown(tmp_path):
    with pytest.warns(lk.DataWarning, match=r"'cp1252'\): 'Größe', 'µm'"):
        table = read(tmp_path, SEMICOLONS.encode("cp1252"))
    pd.testing.assert_frame_equal(table, CLEAN, check_dtype=False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cells": "A1"}, "as in a spreadsheet"),
        ({"cells": "A50:C"}, "ends above row 50"),
        ({"cells": "X1:Z9"}, "no values"),
        ({"keep": "3"}, "row numbers"),
        ({"keep": 3, "skip": [3]}, "both"),
        ({"encoding": "klingon"}, "encoding is not"),
    ],
)
def test_bad_options(tmp_path, options, cause):
    with pytest.raises(lk.DataError, match=cause):
        read(tmp_path, COMMAS, **options)


@pytest.mark.parametrize("path", sorted(DATASETS.glob("*.csv")), ids=lambda path: path.stem)
def test_the_course_data_read_as_with_pandas(path):
    pd.testing.assert_frame_equal(lk.read_table(path), pd.read_csv(path), check_dtype=False)


def test_the_lessons_sheet_is_found_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert lk.read_table("penguins-field-sheet.csv").shape == (344, 6)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.lists(
            st.sampled_from(["", "", "1", "2", "3.5", "07", "NA", "a", "B2", "x y z", "<5", "inf"]),
            max_size=4,
        ),
        max_size=9,
    )
)
def test_any_sheet_gives_a_table_or_a_clear_error(tmp_path_factory, rows):
    with suppress(lk.DataError), warnings.catch_warnings(action="ignore", category=lk.DataWarning):
        table = read(tmp_path_factory.getbasetemp(), "\n".join(map(",".join, rows)))
        assert 0 < len(table) < len(rows)
