import numpy as np
import pytest

from spacy_sentilex.report.change import Share, shift


def month(kettles=0, lamps=0, size=100):
    return ["awful kettle"] * kettles + ["awful lamp"] * lamps + ["nice"] * (size - kettles - lamps)


def test_the_interval_is_newcombe_s():
    """The first worked example of his 1998 paper: 56 of 70 against 48 of 80."""
    found = shift(Share(48, 80), Share(56, 70))
    assert (found.low, found.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_nine_steady_topics_seldom_raise_an_alarm():
    draws = np.random.default_rng(0).binomial(300, 0.1, (400, 9, 2)).tolist()
    alarms = [
        any(shift(Share(a, 300), Share(b, 300), tests=9).direction != "noise" for a, b in topics)
        for topics in draws
    ]
    assert np.mean(alarms) < 0.07


def test_a_rise_is_told_with_its_interval_and_the_topics_that_moved(by_month):
    page = by_month(month(10, 20), month(50, 2))
    assert (
        "Negative comments rose to 52% in February 2026, from 30% in January 2026. "
        "More complaints about kettles. Fewer complaints about lamps."
    ) in page.text("summary")
    negative, positive, kettles, lamps = page.cells("change")
    assert negative[1:] == ["30.0%", "52.0%", "+22.0 points (+8.4 to +34.5) ▲ up"]
    assert positive[3].endswith("down") and kettles[3].endswith("up") and lamps[3].endswith("down")


def test_a_small_change_is_within_noise(by_month):
    page = by_month(month(20, 10), month(24, 11))
    assert "the difference is within noise. No single topic moved" in page.text("summary")
    assert len(page.cells("change")) == 2 and "within noise" in page.card("kettles")


def test_a_rise_that_lasts_is_not_lost_in_the_noise(by_month):
    page = by_month(month(10), month(10), month(50), month(52))
    assert "within noise. That is still above the 10% of earlier" in page.text("summary")
    assert "Complaints about kettles remain above their earlier level." in page.text("summary")


def test_a_period_that_has_barely_begun_is_passed_over_aloud(by_month):
    page = by_month(month(50), month(10), month(3, size=3))
    assert "fell to 10% in February 2026" in page.text("summary")
    assert "too few comments (3)" in page.text("change")
    assert "runs only to 3 Mar 2026" in page.text("trend")


@pytest.mark.parametrize("months", [[month(5)], [month(0, size=5), month(5, size=5)]])
def test_too_little_is_not_compared(by_month, months):
    page = by_month(*months)
    assert "too few" in page.text("summary") and 'id="change"' not in page.html
