import csv
import signal
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def easy():
    with (ROOT / "datasets/easy.csv").open() as rows:
        return [(row["puzzle"], row["solution"]) for row in csv.DictReader(rows)]


@pytest.fixture(autouse=True)
def _ctrl_c_is_heard():
    """A shell starts a background job with SIGINT ignored, and Python then leaves it so."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
