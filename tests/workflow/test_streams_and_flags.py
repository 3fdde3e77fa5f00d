"""Pipes, spellings, and flags that have nothing to act on."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_dash_is_standard_input_or_output(command, lab_file, monkeypatch):
    expected = command("split", lab_file)[:2]
    assert command("split", lab_file, "-o", "-")[:2] == expected and not Path("-").exists()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lab_file.read_bytes())))
    assert command("split", "-")[:2] == expected


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_closed_pipe_is_quiet_and_a_full_disk_is_a_refusal(lab_file):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [sys.executable, "-m", "splitlab", "split", lab_file]
    with os.fdopen(writer, "wb") as pipe, Path("/dev/full").open("wb") as disk:
        closed, full = (subprocess.run(arguments, stdout=out, stderr=subprocess.PIPE) for out in (pipe, disk))
    assert (closed.returncode, full.returncode) == (141, 2) and b"Error" not in closed.stderr + full.stderr


def test_letter_case_and_other_names_change_nothing(command, lab_file):
    plain = command("split", lab_file, "--strategy", "five,ks:scaling=pareto:metric=mahalanobis", "--components", "2")
    loud = command("split", "--strategy", "FIVE,KS:Scaling=PARETO:METRIC=mahal", "--components", "2", lab_file)
    assert plain[0] == 0 and loud == plain


@pytest.mark.parametrize(
    ("idle", "remedy"),
    [
        ("--swap-frac 0.3", "--strategy mlm"),
        ("--components 2", "--metric mahalanobis"),
        ("--minkowski-p 4", "--strategy ks:metric=minkowski"),
        ("--y-metric cityblock", "--strategy spxy"),
        ("--polynomial 3", "--window 7"),
        ("--metric cosine --strategy kmeans", "--strategy ks"),
    ],
)
def test_a_flag_without_effect_says_so(command, lab_file, idle, remedy):
    assert f"{idle.split()[0]} has no effect" in command("split", lab_file, *idle.split())[2]
    status, _, notes = command("split", lab_file, *idle.split(), *remedy.split())
    assert status == 0 and "no effect" not in notes


def test_the_snippet_finds_a_file_in_another_folder(command, lab_file, monkeypatch):
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert command("split", f"../{lab_file.name}", "--save-snippet", "s.py")[0] == 0
    exec(Path("s.py").read_text(encoding="utf-8"), names := {})
    assert len(names["table"]) == 60


def test_a_guessed_second_header_can_be_saved(command, real_files):
    file = real_files / "Honey2021.csv"
    status, output, _ = command("split", file, "--save-recipe", "r.json", "--save-snippet", "s.py")
    assert status == 0 and command("replay", "r.json", file)[:2] == (0, output)


def test_repeated_and_empty_names_come_back_as_written(command):
    Path("t.csv").write_text(",a,a,split\n" + "".join(f"s{row},{row}.5,{row % 3}.25,x\n" for row in range(8)))
    assert command("split", "t.csv")[1].startswith(",a,a,split,split_2,pick_order_2\n")


def test_replay_says_when_a_stored_footer_takes_samples_from_another_file(command, lab_file):
    Path("old.csv").write_text(lab_file.read_text().replace("north", "east"))
    command("split", "old.csv", "--footer", "2", "--save-recipe", "r.json")
    assert "has 58 rows, but it seems to hold 60" in command("replay", "r.json", lab_file)[2]
