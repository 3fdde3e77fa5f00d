"""Random tables are written in random dialects and formats, and read back."""

import csv
import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat

from splitlab.data import Source, deferred, limits, parse, parsing, read_table
from splitlab.data.bulk import split_in_bulk, with_single_spaces
from splitlab.errors import SplitlabError

ID_STARTS = ["0", "é ", "a,b;", 'x"']
FRAME = pd.DataFrame({"id": ["007", "NA", "c"], "mass": [1.234, np.nan, 987], "y": [3, 1, 2]})


@settings(max_examples=150)
@given(
    seed=st.integers(0, 10**6),
    shape=st.tuples(st.integers(3, 25), st.integers(2, 14)),
    separator=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    title=st.sampled_from([[], [["Report"], []]]),
    gap=st.sampled_from(["NA", "?", "NaN", "#N/A"]),
)
def test_any_dialect_gives_back_every_bit(seed, shape, separator, decimal, line_end, quoting, encoding, title, gap):
    random = np.random.default_rng(seed)
    values = random.normal(size=shape) * 10.0 ** random.integers(-8, 9, shape[1])
    values[random.integers(shape[0]), random.integers(shape[1])] = np.nan
    ids = [f"{random.choice(ID_STARTS)}{row}" for row in range(shape[0])]
    names = [f"{letter} µg" for letter in "abcdefghijklmn"[: shape[1]]]
    cells = [[repr(value).replace(".", decimal).replace("nan", gap) for value in row] for row in values.tolist()]
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([*title, ["id", *names], *([name, *row] for name, row in zip(ids, cells, strict=True))])
    data = read_table(stream.getvalue().encode(encoding))
    np.testing.assert_array_equal(data.X, values)
    assert (data.ids.tolist(), data.X.columns.tolist()) == (ids, names)


@settings(max_examples=300)
@given(st.text('a1,,"\n', max_size=14))
def test_bulk_splitting_agrees_with_the_csv_module_or_declines(text):
    found = split_in_bulk(f"{text}\n".encode(), ",")
    assert found is not None or '"' in text
    if found is not None:
        records = [record or [""] for record in csv.reader(io.StringIO(f"{text}\n"))]
        assert found[0].to_pylist()[1:] == [cell for record in records for cell in record]
        assert found[1].tolist() == [len(record) for record in records]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*'012,,;;\t \n\n\n".-#aé', "NA", "id", "1e999", "Total"]), max_size=30),
    st.sampled_from([None, True]),
)
def test_any_text_is_read_or_refused(pieces, transpose):
    try:
        data = read_table("".join(pieces).encode(), transpose=transpose)
    except SplitlabError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert len(data.table) == len(data.X) == len(data.ids) >= data.counts.incomplete_rows
        assert data.digest


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "parquet"])
def test_other_formats_give_the_same_table_whatever_their_extension(suffix, tmp_path):
    path = tmp_path / f"table.{suffix}"
    (FRAME.to_parquet if suffix == "parquet" else FRAME.to_excel)(path, index=False)
    data = read_table(path.rename(tmp_path / "TABLE.CSV"))
    assert data.digest == read_table(FRAME).digest == read_table(FRAME.to_csv(index=False).encode()).digest
    assert data.ids.tolist() == ["007", "NA", "c"]
    with pytest.raises(SplitlabError, match="cut short"):
        read_table((tmp_path / "TABLE.CSV").read_bytes()[:-200])


def test_old_excel_files():
    import xlwt

    book, stream = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for (row, column), cell in np.ndenumerate(np.array([["id", "a"], [12, 1.5], [13, "2,5"]], object)):
        sheet.write(row, column, cell)
    book.save(stream)
    data = read_table(stream)
    assert (data.ids.tolist(), data.X["a"].tolist()) == (["12", "13"], [1.5, 2.5])


def test_a_cover_sheet_is_passed_over_and_any_sheet_can_be_chosen():
    stream = io.BytesIO()
    with pd.ExcelWriter(stream) as writer:
        pd.DataFrame({"notes": ["read me"]}).to_excel(writer, sheet_name="Cover", index=False)
        FRAME.to_excel(writer, sheet_name="Data", index=False)
        FRAME[:2].to_excel(writer, sheet_name="Part", index=False)
    assert read_table(stream).reading.sheet == "Data"
    assert len(read_table(stream, sheet="part").X) == 2
    with pytest.raises(SplitlabError, match='"Cover", "Data", "Part"'):
        read_table(stream, sheet="Other")


def test_npy_and_matlab_keep_every_row():
    matrix = np.array([[1.5, 2], [np.nan, np.nan], [3, 4]])
    npy, mat, pickled = io.BytesIO(), io.BytesIO(), io.BytesIO()
    np.save(npy, matrix)
    np.save(pickled, np.array([{}]))
    savemat(mat, {"set": {"X": matrix}, "fat": [7.0, 8, 9], "label": "text"})
    np.testing.assert_array_equal(read_table(npy).X, matrix)
    data = read_table(mat, targets=mat, targets_sheet="fat")
    np.testing.assert_array_equal(data.X, matrix)
    assert (data.sheets, data.y.tolist()) == (("set.X", "fat"), [7, 8, 9])
    with pytest.raises(SplitlabError, match="pickled"):
        read_table(pickled)


def test_a_data_frame_keeps_its_index_and_long_integers():
    frame = pd.DataFrame({"serial": [2**60 + 1, 2**60 + 2], "a": [1.5, 2]}, index=["s", "t"])
    assert read_table(frame).table.to_numpy().tolist() == [["s", str(2**60 + 1), 1.5], ["t", str(2**60 + 2), 2]]


def test_limits_also_hold_once_unpacked(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    text, archive = b"1,2\n" * 10_000, io.BytesIO()
    (tmp_path / "large.csv").write_bytes(text)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/sharedStrings.xml", text)
    for source in (tmp_path / "large.csv", gzip.compress(text), archive):
        with pytest.raises(SplitlabError, match="larger than the limit"):
            read_table(source)


def test_too_many_columns_and_a_far_off_cell_are_refused():
    import xlsxwriter

    with pytest.raises(SplitlabError, match="50,001 columns"):
        parse(np.ones((2, 50_001)))
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 1)
    with pytest.raises(SplitlabError, match="cells; the limit"):
        parse(Source("far.xlsx", stream.getvalue()))


def _outcome(content, **settings):
    try:
        data = read_table(content, **settings)
    except SplitlabError as error:
        return str(error)
    cells = data.parsed.grid[::7].strings()
    return data.X.to_csv(), data.table.to_csv(), data.digest, data.notes, data.reading, data.roles, data.strays, cells


ODD_CELLS = [
    "",
    "NA",
    "007",
    "1.10",
    "<1",
    "lost",
    "1,5",
    "1.234",
    " 2 ",
    "-inf",
    "+3",
    "1e999",
    '"4"',
    '"a,b"',
    'a"b',
    "-9",
]
OPTIONS = [
    {},
    {"missing": [-9, "lost"]},
    {"id": "b"},
    {"decimal": ","},
    {"transpose": True},
    {"transpose": True, "header": 0},
]
ODD_LINES = ["", "# lamp changed", "Total", "1{0}2", '"two\nlines"{0}1', "{0}{0}{0}{0}{0}{0}{0}"]


@settings(max_examples=150, deadline=None)
@given(
    seed=st.integers(0, 10**6),
    separator=st.sampled_from(",;\t "),
    number=st.sampled_from(["{:.0f}", "{:.3f}", "{!r}"]),
    name=st.sampled_from(["s{}", '"s {}"', "{}", "{:04}"]),
    comma=st.booleans(),
    cells=st.lists(st.sampled_from(ODD_CELLS), max_size=3),
    lines=st.lists(st.sampled_from(ODD_LINES), max_size=1),
    options=st.sampled_from(OPTIONS),
)
def test_deferring_the_text_of_numbers_changes_nothing(seed, separator, number, name, comma, cells, lines, options):
    random = np.random.default_rng(seed)
    mark = "," if comma and separator != "," else "."
    values = random.normal(0, 50, (60, 4)).tolist()
    rows = [[name.format(n), *(number.format(x).replace(".", mark) for x in row)] for n, row in enumerate(values)]
    for cell in cells:
        rows[random.integers(60)][random.integers(5)] = cell
    text = [separator.join(row) for row in [["id", *"abcd"], *rows]]
    for line in lines:
        text.insert(random.choice([0, 20, 61]), line.format(separator))
    content = "\n".join(text).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parsing, "_SAMPLE_CELLS", 60)
        expected = _outcome(content, **options)
        for constant in ("_SMALLEST_TEXT", "_BLOCK_BYTES_A_COLUMN", "_BLOCK_BYTES", "_PROBE_BYTES"):
            patch.setattr(deferred, constant, 40)
        assert _outcome(content, **options) == expected


def test_a_large_plain_file_is_deferred_and_can_be_joined(monkeypatch):
    monkeypatch.setattr(deferred, "_SMALLEST_TEXT", 0)
    content = b"id,a,b\n" + b"".join(b"s%d,%d.10,2\n" % (row, row) for row in range(20))
    assert isinstance(read_table(content).parsed.grid.words, deferred.DeferredWords)
    joined = read_table(b"id,c\ns3,1.5\nt,2\n", targets=content).parsed
    assert joined.grid.strings() == ["s3", "1.5", "3.10", "2", "t", "2", "", ""]


@settings(max_examples=300)
@given(st.text('a1  \t"\n', max_size=14))
def test_runs_of_spaces_split_as_in_the_csv_module(text):
    found = split_in_bulk(with_single_spaces(f"{text}\n".encode()), " ")
    assert found is not None or '"' in text
    if found is not None:
        lines = [line.replace("\t", " ").strip() for line in text.split("\n")]
        records = [record or [""] for record in csv.reader(lines, delimiter=" ", skipinitialspace=True)]
        assert found[0].to_pylist()[1:] == [cell for record in records for cell in record]
