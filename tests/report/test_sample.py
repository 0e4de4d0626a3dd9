import numpy as np

from spacy_sentilex.report.sample import Sample


def sampled(count, batch):
    sample = Sample(500)
    for start in range(0, count, batch):
        sample.offer(np.arange(start, start + batch), int)
    return sample


def test_a_short_stream_is_kept_whole_and_in_order():
    assert sampled(300, 100).items() == list(range(300)) and sampled(300, 100).scale == 1


def test_a_long_stream_is_sampled_evenly_whatever_its_batches():
    sample = sampled(50_000, 1000)
    assert len(sample.items()) == 500 and sample.scale == 100
    assert np.histogram(sample.items(), 5, (0, 50_000))[0].min() > 70
    assert sample.items() == sampled(50_000, 25_000).items()
