"""Copies a column of each of Parquet's types, and compares the copy with what pyarrow reads."""

import datetime as dt
import json
import math
import re
import subprocess
import sys
import uuid
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

PUZZLE = "1.....2..3.....4"
MOMENT = dt.datetime(1969, 7, 20, 20, 17, 40, 123000)


def unescaped(text):
    return re.sub(rb"\\x(..)", lambda match: bytes([int(match[1], 16)]), text.encode())


def same(value):
    return value


# Each column, and the documented way back from a copied value.
COLUMNS = [
    (pa.array([b"\xff\x00", rb"\xff" + b"\x00", b"/wA="]), unescaped),
    (pa.array([Decimal(42), Decimal(-(10**37)), None], pa.decimal128(38, 0)), Decimal),
    (pa.array([Decimal("-0.05"), Decimal("7.20"), Decimal(0)], pa.decimal128(4, 2)), Decimal),
    (pa.array([Decimal(10**60), None, Decimal(-1)], pa.decimal256(70, 0)), Decimal),
    (pa.array([uuid.UUID(int=2**127 + 12345).bytes] * 3, pa.uuid()), uuid.UUID),
    (pa.array([MOMENT] * 3, pa.timestamp("ms")), dt.datetime.fromisoformat),
    (pa.array([MOMENT] * 3, pa.timestamp("ns")), lambda text: dt.datetime.fromisoformat(text[:26])),
    (pa.array([MOMENT] * 3, pa.timestamp("us", "UTC")), dt.datetime.fromisoformat),
    (pa.array([MOMENT.date()] * 3), dt.date.fromisoformat),
    (pa.array([MOMENT.time()] * 3), dt.time.fromisoformat),
    (pa.array([2**64 - 1, 0, None], pa.uint64()), int),
    (pa.array([2**32 - 1, 0, None], pa.uint32()), same),
    (pa.array(np.array([0.5, -2, 65504], np.float16)), same),
    (pa.array([math.inf, math.nan, None]), same),
    (pa.array([[[1, None], [], None], [], None]), json.loads),
    (pa.array([[{"a": [True], "b": "x"}, None], None, [{"a": [], "b": None}]]), json.loads),
    (
        pa.array([[("z", 1), ("a", None)], [], None], pa.map_(pa.string(), pa.int8())),
        lambda text: list(json.loads(text).items()),
    ),
]

# All have one name, which the copy has to tell apart.
columns = [pa.array([PUZZLE] * 3), *(column for column, _ in COLUMNS)]
table = pa.Table.from_arrays(columns, ["puzzle"] + ["x"] * len(COLUMNS))
pq.write_table(table, "in.parquet", row_group_size=2)
subprocess.run([sys.argv[1], "convert", "in.parquet", "--out", "out.parquet"], check=True)
copies = pq.read_table("out.parquet").columns[1:]
for (column, back), copy in zip(COLUMNS, copies, strict=True):
    for expected, found in zip(column.to_pylist(), copy.to_pylist(), strict=True):
        found = None if found is None else back(found)
        assert found == expected or (math.isnan(found) and math.isnan(expected)), (found, expected)

no_rows = [sys.argv[1], "convert", "in.parquet", "--shard", "4/4", "--out", "none.parquet"]
subprocess.run(no_rows, check=True)
assert pq.read_schema("none.parquet").names == pq.read_schema("out.parquet").names
