import numpy as np
import pandas as pd
import pytest

from splitlab.data import SAMPLES, Roles, assign, load_sample, read_table, usable
from splitlab.errors import SplitlabError

RANDOM = np.random.default_rng(0)
CURVES = (RANDOM.random((12, 1)) + np.sin(np.arange(30) / 9) + RANDOM.random((12, 30)) / 100).round(4)
WAVELENGTHS = 1100 + 2 * np.arange(30)


def as_csv(values, names, **beside):
    return pd.DataFrame(beside).join(pd.DataFrame(values, columns=names), how="right").to_csv(index=False).encode()


@pytest.mark.parametrize("pattern", ["{}", "{}.0", "X{}", "{} nm", "abs_{}", "{} cm-1", "{:,}"])
@pytest.mark.parametrize("wavelengths", [WAVELENGTHS, WAVELENGTHS[::-1]])
def test_a_spectral_block_is_x_and_its_lone_neighbour_the_target(pattern, wavelengths):
    content = as_csv(CURVES, map(pattern.format, wavelengths), Sample=range(101, 113), fat=np.arange(12) / 4)
    data = read_table(content)
    np.testing.assert_array_equal(data.X, CURVES)
    np.testing.assert_array_equal(data.wavelengths, wavelengths)
    assert (data.roles.id, data.y.name, data.default_scaling) == ("Sample", "fat", "none")
    assert read_table(content, features="1103:1109").X.shape[1] == 3
    assert assign(data.parsed, data.roles).X.equals(data.X)


@pytest.mark.parametrize("corner", ["", "Wavelength (nm)", "cm-1"])
def test_spectra_in_columns_are_turned(corner):
    data = read_table(as_csv(CURVES.T, list("abcdefghijkl"), **{corner: WAVELENGTHS}))
    np.testing.assert_array_equal(data.X, CURVES)
    assert (data.kind, "".join(data.ids)) == ("spectra", "abcdefghijkl")


def test_a_time_series_is_not_turned_and_a_rising_first_spectrum_is_no_header():
    assert len(read_table(as_csv(CURVES.T, list("abcdefghijkl"), year=range(1990, 2020))).X) == 30
    assert len(read_table(as_csv(CURVES[:, :12], range(12)).split(b"\n", 1)[1]).X) == 12


def test_numbered_columns_are_spectra_or_fingerprints_only_if_their_values_say_so():
    names = [f"V{number}" for number in range(1, 31)]
    unlike = RANDOM.normal(5, 1, (12, 30)) * np.logspace(0, 4, 30)
    assert read_table(as_csv(unlike, names)).default_scaling == "standard"
    assert read_table(as_csv(CURVES, names)).kind == "spectra"
    bits = read_table(as_csv(RANDOM.integers(0, 2, (12, 30)), [f"bit{n}" for n in range(30)], pIC50=CURVES[:, 0]))
    assert (bits.default_metric, bits.default_scaling, bits.y.name) == ("jaccard", "none", "pIC50")


def test_bookkeeping_columns_are_no_features_and_the_target_never_is():
    content = b"No.,Date,time,ok,lot,a,b\n1,45294,10:00,true,007,1.5,2\n2,45295,10:05,FALSE,012,2.5,3\n"
    data = read_table(content)
    assert (data.X.columns.tolist(), data.y) == (["a", "b"], None)
    assert read_table(content, target="B", features=["a", "b", "ok"]).X.to_dict("list") == {
        "a": [1.5, 2.5],
        "ok": [1, 0],
    }
    assert read_table(content, target="b", classes=True).y.tolist() == ["2", "3"]
    with pytest.raises(SplitlabError, match='Did you mean "Date"'):
        read_table(content, target="Data")


def test_writing_to_x_leaves_the_table_alone():
    data = read_table(b"id,a,b\ns,1.5,2\nt,3,4\n")
    data.X.iloc[0, 0] = 9
    assert (data.X.iloc[0, 0], data.table["a"][0]) == (9, 1.5)


def test_a_column_name_wins_over_range_syntax():
    content = b"a,b,a:b,c\n1.5,2,3,4\n5,6,7,8\n"
    assert read_table(content, features="a:b").X.columns.tolist() == ["a:b"]
    assert read_table(content, features="a:b:c").X.columns.tolist() == ["a:b", "c"]


def test_the_exported_table_keeps_every_value():
    text = "id,n,a,b,key,c\n1.10,1,<0.01,-200,12345678901234567890,NA\n1.1,,2.5,3,007,0.5\n"
    data = read_table(text.encode(), missing=-200)
    assert data.table.to_csv(index=False, lineterminator="\n") == text
    assert data.X.iloc[0].isna().to_dict() == {"n": False, "a": True, "b": True, "c": True}
    assert '"<0.01" in row 1 of "a"' in data.notes[-1]


def test_the_digest_changes_with_any_cell():
    cells = ["s", "1.5", "007", "t", "<1", "012"]
    template = "id,a,lot\n{},{},{}\n{},{},{}\n"
    variants = [[*cells[:place], cells[place] + "1", *cells[place + 1 :]] for place in range(6)]
    assert len({read_table(template.format(*row).encode()).digest for row in [cells, *variants]}) == 7


def test_one_hot_columns_keep_gaps_and_labels_such_as_none():
    data = read_table(b"a,feed\n1.5,none\n2,hay\n3,\n", one_hot="feed")
    assert data.X.columns.tolist() == ["a", "feed=hay", "feed=none"]
    np.testing.assert_array_equal(data.X, [[1.5, 0, 1], [2, 1, 0], [3, np.nan, np.nan]])


def test_targets_are_joined_by_id_or_position_and_a_mismatch_is_named():
    first = b"id,a\ns,1.5\nt,2\nu,3\n"
    data = read_table(first, targets=b"ID,fat\nu,30\ns,10\nw,5\n")
    np.testing.assert_array_equal(data.y, [10, np.nan, 30])
    assert data.table.columns.tolist() == ["id", "a", "fat"]
    assert 'no row for "t"' in data.notes[-2] and 'matches "w"' in data.notes[-1]
    assert read_table(first, targets=b"fat\n7\n8\n9\n").y.tolist() == [7, 8, 9]
    refusals = {b"fat\n7\n8\n": "3 samples", b"id,fat\nx,1\nz,2\n": "No ID matches", b"id,fat\ns,1\ns,2\n": "differing"}
    for second, message in refusals.items():
        with pytest.raises(SplitlabError, match=message):
            read_table(first, targets=second)


@pytest.mark.parametrize(
    ("ids", "groups"),
    [
        (["oak a", "oak b", "ash a"], ["oak", "oak", "ash"]),
        (["W10a", "W10b", "W20"], ["W10", "W10", "W20"]),
        (["S1_1", "S1_2", "S2_1"], ["S1", "S1", "S2"]),
        (["S_1", "S_2", "S_3"], ["S_1", "S_2", "S_3"]),
    ],
)
def test_groups_from_ids(ids, groups):
    assert read_table(pd.DataFrame({"id": ids, "a": [1.5, 2, 3]}), groups_from="ids").groups.tolist() == groups


def test_smiles_become_fingerprints_and_scaffolds():
    pytest.importorskip("rdkit")
    data = read_table(b"smiles,logS\nCc1ccccc1,1.5\nOc1ccccc1,2\nC(C,3\nCCO,4\n", groups_from="scaffolds")
    assert (data.kind, data.X.shape, data.y.name) == ("fingerprints", (4, 2048), "logS")
    assert data.groups.tolist() == ["c1ccccc1", "c1ccccc1", "(row 3)", "no ring"]
    assert "row 3" in data.notes[-1]
    assert usable(data).rows.tolist() == [0, 1, 3]


def test_missing_values_set_aside_rows_or_mostly_empty_columns():
    data = read_table(b"a,b,c,y\n1.5,2,,1\n2,inf,,2\n3,4,,\n4,5,1,4\n5,6,,5\n")
    assert usable(data).sample_of_row.tolist() == [0, -1, 1, 2, 3]
    assert usable(data).X.columns.tolist() == ["a", "b"]
    assert usable(data, needs_target=True, exclude=[0]).y.to_dict() == {0: 4, 1: 5}
    np.testing.assert_array_equal(usable(data, impute=True).X["b"], [2, np.nan, 4, 5, 6])
    with pytest.raises(SplitlabError, match="No sample is left"):
        usable(data, exclude=range(5))


def test_rows_with_the_same_gaps_are_duplicates_whatever_their_bits():
    assert read_table(np.array([[1, np.nan, 0.0], [1, -np.nan, -0.0], [2, 3, 4]])).counts.duplicates == 1


def test_replicates_are_averaged():
    content = b"id,a,y\ns a,1,10\nt a,,5\nt b,7,20\ns b,2,30\n"
    samples = usable(read_table(content, groups_from="ids", average=True))
    assert (samples.ids.tolist(), samples.X["a"].tolist(), samples.y.tolist()) == (["s", "t"], [1.5, 7], [20, 20])
    assert (samples.rows.tolist(), samples.sample_of_row.tolist()) == ([0, 2], [0, -1, 1, 0])


def test_a_repeated_extreme_is_suspected_but_an_ordinary_maximum_is_not():
    data = read_table(pd.DataFrame({"a": [1.5, -200, 2, -200, 3, -200], "b": [100, 100, 100, 20, 60, 90]}))
    assert [(code.value, code.count, code.columns) for code in data.suspected_codes] == [("-200", 3, ("a",))]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_has_a_target_and_no_suspected_code(name):
    data = load_sample(name)
    assert len(usable(data, needs_target=True).y) >= 200
    assert data.suspected_codes == ()


def test_settings_are_hashable_survive_json_and_refuse_plainly():
    roles = load_sample("tecator").roles
    assert hash(Roles.model_validate_json(roles.model_dump_json())) == hash(roles)
    with pytest.raises(SplitlabError, match="decimal cannot be ';'"):
        read_table(b"a\n1\n", decimal=";")


@pytest.mark.parametrize(
    ("name", "settings", "shape", "kind", "id_column"),
    [
        ("tecator.csv", {}, (240, 100), "spectra", ""),
        ("corn_m5_spectra.csv", {}, (80, 700), "spectra", ""),
        ("Olive_Oils_Quadrum.csv", {}, (120, 570), "spectra", "Sample Number:"),
        ("Honey2021.csv", {}, (165, 450), "spectra", "Sample ID/Wavenumber (nm)"),
        ("whey.csv", {}, (14, 1676), "spectra", "sample"),
        ("soil_nir_Data.xlsx", {"sheet": "Data Matrix X and Y"}, (40, 1557), "spectra", "Num of soil Sample"),
        ("delaney-processed.csv", {}, (1128, 8), "table", "Compound ID"),
        ("hcv_descriptor.csv", {}, (578, 881), "fingerprints", "Name"),
        ("auto-mpg.data", {}, (398, 8), "table", "column 9"),
        ("AirQualityUCI.csv", {}, (9357, 13), "table", ""),
        ("nirsoil.csv.gz", {}, (825, 700), "spectra", "sample"),
    ],
)
def test_real_files(real_files, name, settings, shape, kind, id_column):
    data = read_table(real_files / name, **settings)
    assert (data.X.shape, data.kind, data.roles.id, data.y) == (shape, kind, id_column, None)


def test_wavelengths_repeated_before_each_spectrum_are_no_samples():
    pairs = np.column_stack([column for curve in CURVES[:3] for column in (WAVELENGTHS, curve)])
    np.testing.assert_array_equal(read_table(as_csv(pairs, ["Wavelength (nm)", "Abs"] * 3)).X, CURVES[:3])


def test_only_columns_that_look_like_smiles_are_offered_as_smiles():
    text = b"name,structure,a,b\nethanol,CCO,1.5,2\nsalt,[Na+].[Cl-].C,2.5,1\nbenzene,c1ccccc1,4.5,7\n"
    assert read_table(text).candidates.smiles == ("structure",)


@pytest.mark.parametrize(("first", "features"), [(45364, ["a", "b"]), (4, ["day", "a", "b"])])
def test_a_day_is_a_feature_unless_it_is_a_spreadsheets_date_number(first, features):
    text = f"id,day,a,b\nx,{first},1.5,2\ny,{first + 7},2.5,1\nz,{first + 3},4.5,7\n"
    assert list(read_table(text.encode()).X.columns) == features
