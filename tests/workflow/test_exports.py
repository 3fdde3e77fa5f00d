import csv
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

import splitlab as sl
from splitlab.workflow.spreadsheets import table_bytes, zipped

TEXT = """id,Split,x,big,note
007,a,-1.5,9007199254740993,=SUM(A1)
NA,b,0.30000000000000004,2,"say ""hi"", twice
over"
-x,c,<0.01,3,<r>rich</r>
@home,d,-2,4,Köln; +1
5,e,1e-20,5,-
6,f,7,6,+cmd|' /C calc'!A0
"""


@pytest.fixture
def result():
    data = sl.read_table(TEXT.encode(), id="id", features=["x"], header=1, footer=0, second_header=False)
    return sl.Recipe(selection={"panels": ["ks"], "train_size": 3}).run(data)


def test_csv_keeps_every_value_and_disarms_formulas(result):
    content = table_bytes(result.table(), "csv")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert content.startswith(b"\xef\xbb\xbf")
    assert rows == [
        ["id", "Split", "x", "big", "note", "split_2", "pick_order_2"],
        ["007", "a", "-1.5", "9007199254740993", "'=SUM(A1)", "test", ""],
        ["NA", "b", "0.30000000000000004", "2", 'say "hi", twice\nover', "train", "3"],
        ["'-x", "c", "<0.01", "3", "<r>rich</r>", "excluded", ""],
        ["'@home", "d", "-2", "4", "Köln; +1", "train", "1"],
        ["5", "e", "1e-20", "5", "-", "test", ""],
        ["6", "f", "7", "6", "'+cmd|' /C calc'!A0", "train", "2"],
    ]


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(result):
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes(result.table(), "xlsx"))).active
    columns = {column[0].value: [cell.value for cell in column[1:]] for column in sheet.columns}
    assert not any(cell.data_type == "f" for row in sheet.rows for cell in row)
    assert columns["id"] == ["007", "NA", "-x", "@home", "5", "6"]
    assert columns["x"] == [-1.5, 0.30000000000000004, "<0.01", -2, 1e-20, 7]
    assert columns["big"][0] == "9007199254740993"
    assert columns["note"][:3] == ["=SUM(A1)", 'say "hi", twice\nover', "<r>rich</r>"]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_floats_come_back_bit_for_bit(kind):
    table = pd.DataFrame(np.random.default_rng(0).standard_cauchy((50, 4)) ** 5, columns=list("abcd"))
    table.iloc[3, 1] = np.nan
    assert sl.read_table(table_bytes(table, kind)).X.equals(table)


def test_separate_files_hold_every_row_once(result):
    with zipfile.ZipFile(io.BytesIO(zipped(result.cohort_tables(), "csv"))) as archive:
        sizes = {name: len(pd.read_csv(archive.open(name))) for name in archive.namelist()}
    assert sizes == {"train.csv": 3, "test.csv": 2, "excluded.csv": 1}


def test_a_table_too_wide_for_a_sheet_is_refused():
    with pytest.raises(sl.SplitlabError, match="Export CSV"):
        table_bytes(pd.DataFrame(np.zeros((1, 16_385))), "xlsx")


def test_column_names_keep_their_line_breaks(lab_file):
    table = sl.Recipe(selection={"panels": "ks"}).run(sl.read_table(lab_file)).table()
    assert pd.read_csv(io.BytesIO(table_bytes(table, "csv"))).columns[:-2].equals(pd.read_csv(lab_file).columns)
