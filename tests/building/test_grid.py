from spacy_sentilex.building.grid import read_labelled
from spacy_sentilex.files import ReadOptions


def test_a_whole_number_is_one_class_however_it_is_written(tmp_path):
    (tmp_path / "in.csv").write_text("text,label\na,3\nb,3.0\nc,3.5\n")
    assert read_labelled(tmp_path / "in.csv", ReadOptions()) == {"a": "3", "b": "3", "c": "3.5"}
