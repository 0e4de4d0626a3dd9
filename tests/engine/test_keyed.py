from librt.vecs import vec
from mypy_extensions import i64

from spacy_sentilex.engine.keyed import (
    KeyMap,
    RowTable,
    count_distinct,
    joined,
    key_between,
    key_of,
    word_table,
)


def test_a_table_has_its_words_and_no_others():
    table = word_table(["d'", "ab"], [70_000, 0])
    assert [table.row(word) for word in ("d'", "ab", "❤", "ba", "")] == [70_000, 0, -1, -1, -1]


def test_a_key_can_be_taken_in_parts():
    assert key_between("مليحة", 3, 5, key_between("-ملي", 1, 4, 0)) == key_of("مليحة")


def test_neighbouring_numbers_make_keys_that_are_told_apart():
    keys = vec[i64]([joined(number + 1, 0) for number in range(2000)])
    table = RowTable(keys[:1000], range(1000))
    assert list(table.rows_by_keys(keys)) == [*range(1000), *[-1] * 1000]


def test_a_map_answers_as_a_dict_does_while_it_grows():
    table, expected = KeyMap(), {}
    keys = [key_of(str(number)) for number in range(300)]
    for value, key in enumerate(keys[:200] + keys[:50]):
        table, expected[key] = table.put(key, value), value
    assert [table.get(key) for key in [*keys, 0]] == [expected.get(key) for key in [*keys, 0]]


def test_distinct_keys_are_counted():
    words = ["a", "b", "", "a", "c"] * 20 + ["d"]
    assert count_distinct(vec[i64](map(key_of, words)), 100) == 3
