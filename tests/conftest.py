from pathlib import Path

import pytest
from hypothesis import settings

from tests.laboratory import spectra_table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_files():
    """Other people's files, which may lie beside the checkout but are never part of it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "files"
    if not folder.is_dir():
        pytest.skip("the folder of real laboratory files is not beside this checkout")
    return folder


@pytest.fixture
def lab_file(tmp_path):
    path = tmp_path / "lab.csv"
    spectra_table().to_csv(path, index=False)
    return path


@pytest.fixture
def command(capfd):
    """Run the command line in this process; give its status, standard output and standard error."""
    from splitlab.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        return exit.value.code, *capfd.readouterr()

    return run
