import csv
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
