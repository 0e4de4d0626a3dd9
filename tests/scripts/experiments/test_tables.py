from scripts.experiments.tables import refresh_docs, write_markdown


def test_a_table_replaces_only_its_own_place_in_the_docs(tmp_path):
    page = tmp_path / "docs" / "page.md"
    page.parent.mkdir()
    page.write_text(
        "a\n<!-- table: x -->\nold\n<!-- end -->\n<!-- table: y -->\nkept\n<!-- end -->\n"
    )
    write_markdown(tmp_path, "x", ["h"], [["1"]])
    assert refresh_docs(tmp_path) == 1
    assert page.read_text() == (
        "a\n<!-- table: x -->\n| h |\n|---|\n| 1 |\n<!-- end -->\n"
        "<!-- table: y -->\nkept\n<!-- end -->\n"
    )
