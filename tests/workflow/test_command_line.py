import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import splitlab as sl
from splitlab.cli import flags
from tests.laboratory import TARGET

FIXTURES = Path(__file__).with_name("recipes")
SETTINGS = [
    *(
        "--target",
        TARGET,
        "--strategy",
        "mlm",
        "--strategy",
        "spxy:scaling=pareto",
        "--swap-frac",
        "0.3",
        "--seed",
        "7",
    ),
    *("--train-size", "50%", "--validation-size", "10", "--scatter", "snv", "--derivative", "1", "--window", "7"),
    *("--wavelength-range", "1104:1170", "--metric", "cityblock", "--stratify", "farm's name"),
    *("--include", "003,004", "--exclude", "001"),
]


def table_of(text):
    return pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)


def test_split_labels_every_row_on_standard_output(command, lab_file):
    status, output, notes = command("split", lab_file, "--strategy", "ks", "--train-size", "0.8")
    table, data = table_of(output), sl.read_table(lab_file)
    split = sl.partition(data.X, "ks", groups=data.ids)
    assert status == 0 and "48 train, 12 test" in notes
    assert list(table.columns) == [*pd.read_csv(lab_file).columns, "split", "pick_order"]
    assert table["sample"].tolist() == data.ids.tolist() and table["split"].tolist() == split.labels.tolist()
    assert table["pick_order"][split.train].tolist() == [str(pick) for pick in range(1, 49)]


def test_the_command_the_snippet_and_replay_agree(command, lab_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, output, _ = command("split", lab_file, *SETTINGS, "--save-recipe", "r.json", "--save-snippet", "s.py")
    assert status == 0 and set(table_of(output)["split_mlm"]) == {"train", "validation", "test", "excluded"}
    assert command("replay", "r.json", lab_file)[:2] == (0, output)
    exec(Path("s.py").read_text(encoding="utf-8"), names := {})
    assert (
        names["table"].iloc[:, -4:].astype(str).fillna("").to_numpy().tolist()
        == table_of(output).iloc[:, -4:].to_numpy().tolist()
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ("cluster", "--clusters", "9", "--folds", "3", "--order", "density", "--no-keep-together"),
        ("next", "--count", "3"),
    ],
)
def test_clusters_and_rankings_replay_too(command, lab_file, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    status, output, _ = command(*arguments, lab_file, "--save-recipe", "r.json", "--save-snippet", "s.py")
    assert status == 0 and command("replay", "r.json", lab_file)[:2] == (0, output)
    exec(Path("s.py").read_text(encoding="utf-8"), names := {})
    assert names["table"]["sample"].tolist() == table_of(output)["sample"].tolist()


def test_a_version_1_recipe_opens_whole_and_gives_its_split(command):
    stored = json.loads((FIXTURES / "version-1.json").read_text(encoding="utf-8"))
    assert json.loads(sl.Recipe.load(FIXTURES / "version-1.json").to_json()) == stored
    status, output, notes = command("replay", FIXTURES / "version-1.json", FIXTURES / "lab.csv")
    assert status == 0 and "differ" not in notes
    assert table_of(output).iloc[:, -4:].equals(table_of((FIXTURES / "version-1-split.csv").read_text()))


def test_replay_says_when_the_data_differ_but_not_when_only_the_format_does(command, lab_file, tmp_path):
    recipe, table = tmp_path / "r.json", pd.read_csv(lab_file, dtype={"sample": str})
    output = command("split", lab_file, "--save-recipe", recipe)[1]
    table.to_csv(tmp_path / "same.csv", sep=";", decimal=",", index=False)
    status, again, notes = command("replay", recipe, tmp_path / "same.csv")
    assert (status, again) == (0, output) and "differ" not in notes
    table.iloc[5, 9] += 0.001
    table.to_csv(tmp_path / "other.csv", index=False)
    assert "differ" in command("replay", recipe, tmp_path / "other.csv")[2]
    command("split", lab_file, "--exclude", "002", "--save-recipe", recipe)
    assert command("replay", recipe, tmp_path / "other.csv")[:2] == (2, "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "no version"),
        ('{"version": 1, "selection": {"panels": null}}', "panels"),
        ('{"version": 2}', "Upgrade"),
        ('{"version": 1, "selection": {"seed": "x"}}', "seed"),
    ],
)
def test_damaged_recipes_are_refused(text, message):
    with pytest.raises(sl.SplitlabError, match=message):
        sl.Recipe.from_json(text)


def test_cluster(command, lab_file):
    data = sl.read_table(lab_file)
    table = table_of(command("cluster", lab_file, "--radius", "0.2")[1])
    assert table.columns[-1] == "cluster"
    assert (table["cluster"].astype(int) - 1).tolist() == sl.sphere_exclusion(data.X, 0.2).labels.tolist()
    folds = table_of(command("cluster", lab_file, "--folds", "3")[1])
    assert (folds.groupby("cluster")["fold"].nunique() == 1).all() and (
        folds.groupby("sample")["fold"].nunique() == 1
    ).all()
    assert (folds["is_centre"] == "true").sum() == folds["cluster"].nunique()


def test_ids_can_come_from_a_file(command, lab_file, tmp_path):
    (tmp_path / "done.txt").write_text("\r\n".join(f"{number:03}" for number in range(1, 29)), encoding="utf-16")
    table = table_of(command("next", lab_file, "--measured", f"@{tmp_path / 'done.txt'}")[1])
    assert set(table["sample"]) == {"029", "030"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("split missing.csv", "Cannot open"),
        ("split FILE --strategy best", "no strategy 'best'"),
        ("split FILE --strategy spxy --target=", "needs a target"),
        ("split FILE --target protein", "no column"),
        ("split FILE --train-size 60", "test set empty"),
        ("split FILE --train-size lots", "no size"),
        ("split FILE --swap-frac 2", "swap_frac"),
        ("split FILE --seed -3", "seed"),
        ("split FILE --scaling log", "scaling"),
        ("split FILE --metric jaccard", "only 0 and 1"),
        ("split FILE --strategy ks:speed=9", "no setting 'speed'"),
        ("split FILE --exclude 999", "No sample"),
        ("split FILE --colour red", "No such option"),
        ("split FILE -o FILE", "never overwritten"),
        ("split FILE -o out.csv --save-recipe FILE", "never overwritten"),
        ("split FILE -o nowhere/out.csv", "folder does not exist"),
        ("split FILE -o out.pdf", "cannot write .pdf"),
        ("split FILE --separate", "-o"),
        ("split FILE --separate -o .", "-o"),
        ("split FILE --save-recipe -", "Only a table"),
        ("split FILE --components 0", "components"),
        ("split FILE --metric jaccard", "column '1100'"),
        ("report FILE --x nowhere -o r.html", "no column"),
        ("report FILE --repeats 5 -o r.html", "repeats"),
        ("cluster FILE --radius 0.1 --include 001", "Add a size"),
        ("cluster FILE", "--radius"),
        ("cluster FILE --radius 0.1 --clusters 3", "one of"),
        ("cluster FILE --radius 1 --folds 5 -o out.csv", "fewer than the 5 folds"),
        ("next FILE --strategy mdks", "looks at the target"),
        ("replay FILE FILE", "no recipe"),
        ("spilt FILE", "neither a file nor a command"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(command, lab_file, monkeypatch, arguments, message):
    monkeypatch.chdir(lab_file.parent)
    before = lab_file.read_bytes()
    status, output, error = command(*arguments.replace("FILE", "lab.csv").split())
    assert (status, output, error.count("\n")) == (2, "", 1) and message in error
    assert list(lab_file.parent.iterdir()) == [lab_file] and lab_file.read_bytes() == before


def test_a_link_to_the_input_is_not_overwritten_and_a_failed_write_leaves_the_old_file(
    command, lab_file, tmp_path, monkeypatch
):
    os.link(lab_file, tmp_path / "out_test.csv")
    assert command("split", lab_file, "--separate", "-o", tmp_path / "out.csv")[0] == 2
    assert not (tmp_path / "out_train.csv").exists()
    (old := tmp_path / "old.csv").write_text("kept")

    def full(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert command("split", lab_file, "-o", old)[0] == 2
    assert old.read_text() == "kept" and len(list(tmp_path.iterdir())) == 3


def test_separate_xlsx_files(command, lab_file, tmp_path):
    assert command("split", lab_file, "--separate", "-o", tmp_path / "out.xlsx")[0] == 0
    assert [len(pd.read_excel(tmp_path / f"out_{name}.xlsx", engine="calamine")) for name in ("train", "test")] == [
        48,
        12,
    ]


def test_the_report_holds_everything_and_users_text_stays_text(command, lab_file, tmp_path):
    assert (
        command("report", lab_file, "--target", TARGET, "--repeats", "10", "--rounds", "3", "-o", tmp_path / "r.html")[
            0
        ]
        == 0
    )
    body = (tmp_path / "r.html").read_text(encoding="utf-8").partition("</head>")[2]
    assert "<b>mass" not in body and "&lt;b&gt;mass" in body and "src=" not in body
    assert all(words in body for words in ("Methods paragraph", "Coverage", "RMSE", "sl.Recipe"))


def test_every_setting_has_a_flag():
    groups = flags.DATA | flags.SELECTION | flags.CLUSTERING | flags.EXTENSION | flags.REPORT
    paths = {flag.path for group in groups.values() for flag in group}
    settings = {
        f"{part}.{name}"
        for part, values in sl.Recipe().model_dump().items()
        if isinstance(values, dict)
        for name in values
    }
    by_other_means = {
        "selection.include",
        "selection.exclude",
        "selection.parameters",
        "measured.by",
        "measured.ids",
        "folding.use",
    }
    assert settings - paths == by_other_means


@pytest.mark.parametrize("name", ["", "app", "split", "cluster", "next", "report", "replay"])
def test_help(command, name):
    status, output, _ = command(*name.split(), "--help")
    assert status == 0 and "Usage" in output and "None" not in output


def test_a_small_file_is_split_without_the_compiler_in_any_locale(lab_file):
    code = """
import sys
from splitlab.cli import main
try: main()
finally: assert not {'numba', 'plotly', 'streamlit'} & set(sys.modules)"""
    lab_file.write_text(lab_file.read_text().replace("north", "nörd"), encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-c", code, "split", lab_file, "--strategy", "five"], capture_output=True, env=environment
    )
    assert done.returncode == 0 and "nörd".encode() in done.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar():
    import pty

    code = """
import time
from splitlab.cli.output import progress_bar
with progress_bar('Working') as report: time.sleep(0.35); report and report(1, 2)"""
    ours, theirs = pty.openpty()
    subprocess.run([sys.executable, "-c", code], stderr=theirs, check=True, env=os.environ | {"TERM": "xterm"})
    assert b"50%" in os.read(ours, 10_000)
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""
