"""One small table, saved in the ways that people and instruments save tables."""

import gzip

import numpy as np
import pytest

from splitlab.data import Source, parse, read_table
from splitlab.errors import SplitlabError

HEADER = "id,mass,pH,y\n"
BODY = "007,1250.5,-7.25,1\nNA,2.5,6.5,2\nÉté,3.75,8,4\nd,4,7.125,3\n"
PLAIN = HEADER + BODY
X = [[1250.5, -7.25], [2.5, 6.5], [3.75, 8], [4, 7.125]]
EUROPEAN = PLAIN.replace(",", ";").replace(".", ",")
SAME_TABLE = {
    "plain": PLAIN,
    "Windows line ends": PLAIN.replace("\n", "\r\n"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "mixed line ends": PLAIN.replace("\n", "\r", 2).replace("\n", "\r\n"),
    "no last line end": PLAIN.strip(),
    "tabs": PLAIN.replace(",", "\t"),
    "pipes": PLAIN.replace(",", "|"),
    "runs of spaces": PLAIN.replace(",", "   "),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "spaces round cells": PLAIN.replace(",", " , "),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1250", "1.250"),
    "thousands spaces": EUROPEAN.replace("1250", "1\u00a0250"),
    "thousands commas": PLAIN.replace("1250.5", '"1,250.5"'),
    "one decimal comma": PLAIN.replace("2.5,", '"2,5",'),
    "typographic minus": PLAIN.replace("-", "−"),
    "accountants' minus": PLAIN.replace("-7.25", "(7.25)"),
    "per cent": PLAIN.replace("6.5", "6.5 %"),
    "Fortran exponent": PLAIN.replace("1250.5", "1.2505D+03"),
    "separate accents": PLAIN.replace("É", "E\u0301"),
    "separator line": "sep=;\n" + EUROPEAN,
    "title": "Run 4,,,\n,,,\n" + PLAIN,
    "title with commas": "Soil survey, north field, 2024\n" + EUROPEAN,
    "instrument details": "Operator,Ann\nScans,32\nRange,400,700\n\n" + PLAIN,
    "comments": "# exported, at last\n" + PLAIN.replace("d,4", "# lamp changed\nd,4"),
    "commented header": "# " + PLAIN.replace(",", " "),
    "group names above": "About,Values,,\n" + PLAIN,
    "merged header": "id,Values,,y\n,mass,pH,\n" + BODY,
    "units": HEADER + ",g,-,mg/L\n" + BODY,
    "units with a label": HEADER + "unit,(g),(-),(%)\n" + BODY,
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators under the header": HEADER + BODY.replace("\n", ",\n"),
    "empty rows and columns": "\n" + "".join(f",{line}\n,,,,\n" for line in PLAIN.splitlines()),
    "total": PLAIN + "Total,1260.75,14.375,10\n",
    "unlabelled total": PLAIN + ",1260.75,14.375,10\n",
    "statistics": PLAIN + "\nMean,315,3.6,2.5\nSD,623,7.2,1.3\n",
    "remark": PLAIN + "Measured by the night shift\n",
    "repeated header": PLAIN.replace("d,4", HEADER + "d,4"),
    "subtotal": PLAIN.replace("d,4", "Subtotal,1256.75,7.25,7\nd,4"),
    "code fence": f"```csv\n{PLAIN}```\n",
    "Markdown": "".join(f"| {line} |\n" for line in (HEADER + "---,---,---,---\n" + BODY).splitlines()).replace(
        ",", " | "
    ),
}
SAME_BYTES = {name: text.encode() for name, text in SAME_TABLE.items()} | {
    encoding: PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")
}
SAME_BYTES["gzip"] = gzip.compress(PLAIN.encode())


@pytest.mark.parametrize("content", SAME_BYTES.values(), ids=SAME_BYTES)
def test_every_way_of_saving_gives_the_same_dataset(content):
    data = read_table(content)
    assert data.X.to_dict("split", index=False) == {"columns": ["mass", "pH"], "data": X}
    assert data.ids.tolist() == ["007", "NA", "Été", "d"]
    assert data.y.tolist() == [1, 2, 4, 3]
    assert data.digest == read_table(PLAIN.encode()).digest
    again = parse(Source("again", content), data.reading)
    assert (again.digest, again.reading) == (data.digest, data.reading)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.5,2\n3,4\n5,7\n", [[1.5, 2], [3, 4], [5, 7]]),
        ("1,2,3\n4,5,6\n7,8,10\n", [[1, 2, 3], [4, 5, 6], [7, 8, 10]]),
        ("0,1,2\n0.5,1.5,2.5\n0.1,0.2,0.7\n", [[0.5, 1.5, 2.5], [0.1, 0.2, 0.7]]),
        ("a,b\n1.5,2\n", [[1.5, 2]]),
        ("id,400,405\ns,900,30\nt,200,700\n", [[900, 30], [200, 700]]),
        ("5,6.5,7\n1,1.3,1.4\n1,1.2,1.5\n", [[5, 6.5, 7], [1, 1.3, 1.4], [1, 1.2, 1.5]]),
        ("a b\n100 200\n300 400\n", [[100, 200], [300, 400]]),
        ("value\n1,5\n2,5\n", [[1.5], [2.5]]),
        ("my value\n1.5\n2.5\n", [[1.5], [2.5]]),
        ('"a" "b"\n"r1" 1.5 2\n"r2" 3 4\n', [[1.5, 2], [3, 4]]),
        (",a,b\n0,1.5,2\n1,3,4\n", [[1.5, 2], [3, 4]]),
        ("a,b\nfailed,2\n3,4\n5,6\n", [[np.nan, 2], [3, 4], [5, 6]]),
        ("a,b\nNA,NA\n3,4\n5,6\n", [[np.nan, np.nan], [3, 4], [5, 6]]),
        ("id,a,b\ns,error,error\nt,3,4\nu,5,6\n", [[np.nan, np.nan], [3, 4], [5, 6]]),
        ("id,a,b\ns,3,4\nt,5,6\nu,,\n", [[3, 4], [5, 6], [np.nan, np.nan]]),
        ("id,a,b\ns,3,4\nt,5,6\nplot 7 north,,\n", [[3, 4], [5, 6], [np.nan, np.nan]]),
        ("id,a,b\n#1,3,4\n# 2,5,6\n", [[3, 4], [5, 6]]),
        ("id,a,b\nNY,3,4\nSD,5,6\nMax,7,9\n", [[3, 4], [5, 6], [7, 9]]),
        ("id,a,b\ns,3\nt,5,6\n", [[3, np.nan], [5, 6]]),
        ("id\ta\nplot 12\t3\nplot 13\t5\n", [[3], [5]]),
        ("id,a\nplot 12,3\nplot 13,5\n", [[3], [5]]),
        ('id,a\n5" pipe,3\n"two\nlines",5\n', [[3], [5]]),
        ("id,a,b\ns,<0.01,4\nt,<0.01,6\nu,1,7\n", [[np.nan, 4], [np.nan, 6], [1, 7]]),
        ("id,450,520,610\ns,0.1,0.3,0.2\nt,0.2,0.1,0.4\n", [[0.1, 0.3, 0.2], [0.2, 0.1, 0.4]]),
        ("id,site,a\ns,north,\nt,south,2\nu,north,3\n", [[np.nan], [2], [3]]),
        ("a,b,c,d\n1,,,\n5,6,7,8\n9,1,2,3\n", [[1, np.nan, np.nan, np.nan], [5, 6, 7, 8], [9, 1, 2, 3]]),
        ("1,,,\n5,6,7,8\n9,1,2,3\n", [[1, np.nan, np.nan, np.nan], [5, 6, 7, 8], [9, 1, 2, 3]]),
    ],
)
def test_no_sample_is_taken_for_a_header_or_a_footer_nor_the_reverse(text, expected):
    np.testing.assert_array_equal(read_table(text.encode()).X, expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (",,\n,,\n", "empty"),
        (HEADER, "no samples"),
        (PLAIN[:-9], "Line 5 has 2 cells, but the header has 4.*cut short"),
        (PLAIN.replace("2.5,", "2,5,"), "Line 3 has 5 cells"),
        (PLAIN.replace("NA", '"NA'), "line 3 opens a quotation mark"),
        ("a b c\n1 2 3\n4 6\n7 8 9\n", "Line 3 .*which cell is missing"),
        ("a;b\n7;1,234\n8;2,500\n", '"1,234" in line 2 .*decimal mark'),
        ("a;b\n7;987\n8;2.500\n", '"2.500" in line 3 .*decimal mark'),
        ("a,b\nx,u\nz,v\n", "No numeric column"),
        ('{"a": [1, 2]}', "kind of file"),
        ("%PDF-1.7\n1 0 obj\n", "kind of file"),
    ],
)
def test_a_file_that_cannot_be_read_safely_is_refused_with_its_cause(text, message):
    with pytest.raises(SplitlabError, match=message):
        read_table(text.encode())


@pytest.mark.parametrize(("decimal", "expected"), [(",", [1.234, 2.5]), (".", [1234, 2500])])
def test_the_decimal_mark_settles_an_ambiguous_file(decimal, expected):
    assert read_table(b"a;b\n7;1,234\n8;2,500\n", decimal=decimal).X["b"].tolist() == expected


def test_overrides_undo_guesses():
    assert len(read_table(SAME_BYTES["total"], footer=0).X) == 5
    assert len(read_table(SAME_BYTES["units"], second_header=False).X) == 5
    assert len(read_table(PLAIN.encode(), header=0).X) == 5
    assert read_table(b"1,2\n3,4\n5,6\n", header=1).X.columns.tolist() == ["1", "2"]
    assert read_table(b"a:b\n1:2\n", separator=":").X.shape == (1, 2)
    turned = read_table(b"name,s,t\ncolour,red,blue\nmass,1,2\npH,7,8\n", transpose=True)
    assert turned.table.to_numpy().tolist() == [["s", "red", 1, 7], ["t", "blue", 2, 8]]


def test_rare_cells_far_down_a_long_file_are_read_rightly():
    lines = [f"s{row};{row % 7};{row % 11}" for row in range(120_000)]
    lines[70_001], lines[110_001] = "Genève;2,5;1,250", "t;broken;3"
    data = read_table("\n".join(["id;a;b", *lines]).encode("cp1252"))
    assert (data.ids[70_001], *data.X.iloc[70_001]) == ("Genève", 2.5, 1.25)
    assert [(stray.row, stray.column, stray.text) for stray in data.strays] == [(110_002, "a", "broken")]


def test_repeated_and_empty_names_become_unique():
    data = read_table(b"a,a,,a (2)\n1.5,2,3.5,4\n5,6,7,8\n")
    assert data.X.columns.tolist() == ["a", "a (3)", "column 3", "a (2)"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["Größe", "µg/L", "°C", "Köln", "concentração"])
@pytest.mark.parametrize("rows_before", [0, 50_000])
def test_one_accent_among_many_numbers_shows_the_encoding(name, encoding, rows_before):
    text = "id;a\n" + "s;2,5\n" * rows_before + f"{name};3\n" + "t;2,5\n" * 100
    assert Source("list", text.encode(encoding)).text() == text
    assert read_table(text.encode(encoding)).table["id"][rows_before] == name


@pytest.mark.parametrize(("name", "encoding"), [("Влажность", "cp1251"), ("水分", "gb18030"), ("タンパク質", "cp932")])
def test_other_encodings_are_offered_and_obeyed(name, encoding):
    content = f"a;{name}\n2,5;3\n".encode(encoding)
    assert encoding in read_table(content).notes[0]
    assert read_table(content, encoding=encoding).X.columns[1] == name
