from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_files():
    """Other people's files, which may lie beside the checkout but are never part of it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "files"
    if not folder.is_dir():
        pytest.skip("the folder of real laboratory files is not beside this checkout")
    return folder
