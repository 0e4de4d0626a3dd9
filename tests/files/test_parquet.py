import datetime
import subprocess
import sys

import pytest

from spacy_sentilex.errors import SentilexError

pa, pq = map(pytest.importorskip, ("pyarrow", "pyarrow.parquet"))

NANOSECONDS = 1_704_445_200_123_456_789  # 2024-01-05 09:00:00.123456789 UTC


@pytest.fixture
def timed(tmp_path):
    utc = pa.timestamp("ns", "UTC")
    columns = {
        "text": ["good", None],
        "n": pa.array([1, None], pa.int8()),
        "naive": pa.array([NANOSECONDS, None], pa.timestamp("ns")),
        "utc": pa.array([NANOSECONDS, None], utc),
        "local": pa.array([NANOSECONDS, None], pa.timestamp("ns", "Africa/Algiers")),
        "wait": pa.array([1001, None], pa.duration("ns")),
        "edits": pa.array([[NANOSECONDS], []], pa.list_(utc)),
        "user": pa.array([{"seen": NANOSECONDS}, None], pa.struct({"seen": utc})),
    }
    pq.write_table(pa.table(columns, metadata={"origin": "shop"}), tmp_path / "in.parquet")
    return tmp_path / "in.parquet"


def test_the_input_survives_exactly(timed, extend):
    expected = pq.read_table(timed).append_column("intensity", [[0.5, 0.5]])
    written = pq.read_table(extend(timed, timed))
    assert written.equals(expected) and written.schema.metadata[b"origin"] == b"shop"


def test_times_need_neither_pandas_nor_a_zone_database(timed):
    script = """
import sys, zoneinfo
class Absent:
    def find_spec(name, *_):
        if name in ("pandas", "pytz", "tzdata", "dateutil"):
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Absent)
zoneinfo.reset_tzpath([])
from spacy_sentilex.files import extend_table, open_table
for target in ("-", sys.argv[1]):
    with open_table(sys.argv[1]) as table, extend_table(table, target, []) as output:
        for batch in table.batches(5):
            output.write(batch, [])
"""
    lines = subprocess.check_output([sys.executable, "-c", script, timed], text=True).splitlines()
    row = dict(zip(*(line.split("\t") for line in lines[:2]), strict=True))
    assert row["naive"] == "2024-01-05 09:00:00.123456"
    assert row["utc"] == row["local"] == row["user.seen"] == row["naive"] + "+00:00"


def test_a_folder_as_spark_writes_it(tmp_path, load, extend):
    folder, far = tmp_path / "export", datetime.datetime(9999, 12, 31)
    for shop, columns in (("a", {"text": ["good"]}), ("b", {"text": ["bad"], "until": [far]})):
        part = folder / f"shop={shop}" / "part-00000-c000.snappy.parquet"
        part.parent.mkdir(parents=True)
        pq.write_table(pa.table(columns), part, use_deprecated_int96_timestamps=True)
        part.with_name(f".{part.name}.crc").write_text("crc")
    (folder / "_SUCCESS").touch()
    assert load(folder) == [["text", "shop", "until"], ["good", "a", None], ["bad", "b", far]]
    assert load(extend(folder, tmp_path / "out.parquet"))[2] == ["bad", "b", far, 0.5]
    (folder / "notes.txt").write_text("not Parquet")
    with pytest.raises(SentilexError, match=r"notes\.txt"):
        load(folder)


def test_later_rows_widen_a_type(tmp_path, load, write):
    path = write(tmp_path / "out.parquet", "abcd", [[None, 1, 1, {}]], [[2, 0.5, "x", {}]])
    assert load(path)[1:] == [[None, 1.0, "1", "{}"], [2, 0.5, "x", "{}"]]
