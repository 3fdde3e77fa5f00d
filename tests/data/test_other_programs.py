"""Tables as R, pandas, MATLAB and laboratory software write them."""

import io

import numpy as np
import pandas as pd
import pytest

from splitlab.data import read_table
from splitlab.errors import SplitlabError

RANDOM = np.random.default_rng(2)
NUMBERS = RANDOM.normal(5, 2, (15, 4)).round(2)
CURVES = (RANDOM.random((15, 1)) + np.sin(np.arange(40) / 9) + RANDOM.random((15, 40)) / 100).round(4)
WAVELENGTHS = 1100 + 2 * np.arange(40)
FAT = RANDOM.normal(10, 3, 15).round(1)
COUNTS = RANDOM.permutation(90)[:15]
IDS = pd.Index([f"S{row}" for row in range(15)], name="sample")
FRAME = pd.DataFrame(NUMBERS, IDS, list("abcd"))
SPECTRA = pd.DataFrame(CURVES, IDS, WAVELENGTHS)
LEVELS = FRAME.set_axis(pd.MultiIndex.from_product([["soil", "leaf"], ["N", "P"]]), axis=1)


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def read(text, **settings):
    return read_table(text.encode(), **settings)


TABLES = {
    "row numbers saved twice": (lines([["", "X", *"abcd"], *([n, n, *row] for n, row in enumerate(NUMBERS))]), NUMBERS),
    "an R vector": (lines([['"x"'], *([f'"{n}"', fat] for n, fat in enumerate(FAT, 1))], " "), FAT[:, None]),
    "a Series": (pd.Series(FAT).to_csv(), FAT[:, None]),
    "stacked frames": (pd.concat([FRAME.reset_index(drop=True)] * 2).to_csv(), np.vstack([NUMBERS] * 2)),
    "integers without names": (pd.DataFrame(NUMBERS.astype(int)).to_csv(index=False), NUMBERS.astype(int)),
    "two wavelengths": ("260,280\n" + lines(NUMBERS[:, :2]), NUMBERS[:, :2]),
    "an odd first sample": (lines([[450.5, 520.1], *NUMBERS[:, :2]]), [[450.5, 520.1], *NUMBERS[:, :2]]),
    "a MATLAB comment": ("% a b c d\n" + lines(NUMBERS, " "), NUMBERS),
    "0 in the corner": (lines([[0, *WAVELENGTHS], *np.c_[FAT, CURVES]]), CURVES),
    "numbered samples in columns": (SPECTRA.reset_index(drop=True).T.to_csv(), CURVES),
    "a target above the spectra": (
        SPECTRA.T.to_csv(index_label="sample").replace("\n", "\n" + lines([["fat", *FAT]]), 1),
        CURVES,
    ),
    "a column amid the spectrum": (SPECTRA.assign(x=FAT).iloc[:, np.r_[:25, 40, 25:40]].to_csv(), CURVES),
    "statistics after a gap": (FRAME.to_csv() + "\nMin,1,1,1,1\nMax,9,9,9,9\n", NUMBERS),
    "unlabelled means": (FRAME.to_csv() + lines([["", *NUMBERS.mean(axis=0)]]), NUMBERS),
    "a sparse last sample": (FRAME.to_csv() + "\nS99,1.5,,,\n", [*NUMBERS, [1.5, np.nan, np.nan, np.nan]]),
    "names like comments": (FRAME.set_axis("# " + IDS).to_csv(), NUMBERS),
    "a lost first sample": ("id,a,b\nS1,lost,broken\nS2,1,2\nS3,3,4\n", [[np.nan, np.nan], [1, 2], [3, 4]]),
    "mostly undetected": ("id,a\ns,BLQ\nt,trace\nu,n/d\nv,2\n", [[np.nan], [np.nan], [np.nan], [2]]),
    "lakhs": ('id,a\ns,"1,23,456.5"\nt,"12,34,567"\n', [[123456.5], [1234567]]),
}


@pytest.mark.parametrize(("text", "expected"), TABLES.values(), ids=TABLES)
def test_the_features_are_the_numbers_that_were_saved(text, expected):
    np.testing.assert_array_equal(read(text).X, expected)


@pytest.mark.parametrize("save", ["to_csv", "to_excel"])
def test_headers_of_several_levels(save):
    def saved(frame):
        getattr(frame, save)(stream := io.BytesIO())
        return read_table(stream)

    data = saved(LEVELS)
    assert (data.X.columns.tolist(), data.ids.tolist()) == (["soil N", "soil P", "leaf N", "leaf P"], IDS.tolist())
    data = saved(pd.concat({"reference": pd.DataFrame({"fat": FAT}, IDS), "NIR": SPECTRA}, axis=1))
    np.testing.assert_array_equal(data.X, CURVES)
    assert (data.roles.id, data.y.name) == ("sample", "fat")


def test_wavelengths_win_over_column_numbers_above_them():
    np.testing.assert_array_equal(read(lines([["", *range(1, 41)]]) + SPECTRA.to_csv()).wavelengths, WAVELENGTHS)


def test_a_second_block_is_pointed_out():
    text = SPECTRA.join(SPECTRA.iloc[:, :20].set_axis(4000 - 4 * np.arange(20), axis=1)).to_csv()
    data = read(text)
    np.testing.assert_array_equal(data.X, CURVES)
    assert '"4000:3924"' in data.notes[-1]
    assert read(text, features=["1100:1178", "4000:3924"]).X.shape == (15, 60)


def test_a_second_table_is_refused_with_the_footer_that_skips_it():
    text = FRAME.to_csv() + "\nother,u,v\nk,1,2\nl,3,4\n"
    with pytest.raises(SplitlabError, match=r"line 18.*footer to 3 lines"):
        read(text)
    np.testing.assert_array_equal(read(text, footer=3).X, NUMBERS)


@pytest.mark.parametrize("name", ["NO", "Number", "index", "obs", "ID (mm)"])
def test_whole_measurements_are_no_ids(name):
    assert read(FRAME.assign(**{name: COUNTS}).to_csv(index=False)).X[name].tolist() == COUNTS.tolist()


@pytest.mark.parametrize(("name", "values"), [("CID", COUNTS), ("No", COUNTS), ("Sample", FAT)])
def test_numeric_ids_are_no_features(name, values):
    data = read(FRAME.set_axis(pd.Index(values, name=name)).to_csv())
    assert (data.roles.id, data.X.columns.tolist()) == (name, list("abcd"))


def test_dotted_ids_beside_decimal_commas_need_no_note():
    data = read("id;a;b\n1.10;2,5;1,5\n1.11;3,5;4,5\n")
    assert (data.ids.tolist(), data.notes) == (["1.10", "1.11"], ())


def test_numbers_with_units_are_no_ids():
    data = read(FRAME.assign(mass=[f"{fat} mg" for fat in FAT]).to_csv(index=False))
    assert (data.roles.id, '"mass" (numbers with text' in data.notes[-1]) == ("", True)


@pytest.mark.parametrize(
    "family",
    [
        pd.DataFrame(CURVES[:, :12]).add_prefix("MPC"),
        pd.DataFrame(RANDOM.random((15, 30)), columns=range(10, 160, 5)).add_prefix("RDF"),
        pd.DataFrame(RANDOM.random((15, 30)), columns=range(101, 131)).add_prefix("D"),
        pd.DataFrame(RANDOM.random((15, 12)), columns=range(2000, 2012)),
        pd.DataFrame(np.eye(15, 30, dtype=int)).add_prefix("soil_"),
    ],
)
def test_a_numbered_family_does_not_push_out_the_other_descriptors(family):
    others = pd.DataFrame(RANDOM.random((15, 20)), columns=list("abcdefghijklmnopqrst"))
    data = read(others.join(family).to_csv(index=False))
    assert (data.kind, data.X.shape[1]) == ("table", 20 + family.shape[1])


def test_foreign_words_without_accents_are_plain_text():
    assert read(FRAME.to_csv() + "Mittelwert,5,5,5,5\nStandardabweichung,1,1,1,1\n").reading.encoding == "utf-8"
