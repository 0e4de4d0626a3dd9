import pytest

from spacy_sentilex.files import ReadOptions, extend_table, open_table, write_table


@pytest.fixture
def save(tmp_path):
    def save(content, name="in.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture(scope="session")
def load():
    """Read a file as its header followed by its rows."""

    def load(path, headerless=None, **options):
        with open_table(path, ReadOptions(**options), headerless=headerless) as table:
            return [table.columns, *(row for batch in table.batches(2) for row in batch.rows)]

    return load


@pytest.fixture(scope="session")
def write():
    def write(target, header, *batches):
        with write_table(target, header) as writer:
            for rows in batches:
                writer.write(rows)
        return target

    return write


@pytest.fixture(scope="session")
def extend():
    """Copy a table, with 0.5 in each added column."""

    def extend(source, target, added=("intensity",)):
        with open_table(source) as table, extend_table(table, target, added) as output:
            for batch in table.batches(2):
                output.write(batch, [[0.5] * len(batch)] * len(added))
        return target

    return extend
