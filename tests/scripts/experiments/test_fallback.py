import pytest

from scripts.experiments import fallback


@pytest.mark.slow
def test_the_experiment_on_a_small_corpus(assets, monkeypatch, tmp_path):
    monkeypatch.setattr(fallback, "TEXT_CORPORA", ["dziriofn"])
    monkeypatch.setattr(fallback, "RATED_WORDS", {"Words": ("words-algerian-arabic-script", "arq")})
    monkeypatch.setattr(fallback, "SENTENCE_SETS", dict([*fallback.SENTENCE_SETS.items()][:1]))
    hidden, seeds, sets = (
        [line.strip("| ").split(" | ") for line in path.read_text("utf-8").splitlines()[2:]]
        for path in fallback.run_experiment(assets, "dev", tmp_path)
    )
    assert float(hidden[0][3]) > 0 and len(seeds) == 5
    assert min(float(row[-1]) for row in sets) >= -0.005
