"""Learn from rated phrases how modifiers and opposite words combine."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from scipy.optimize import lsq_linear

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import EN
from spacy_sentilex.engine.pipeline import Engine
from spacy_sentilex.engine.records import STRONG_VALENCE
from spacy_sentilex.engine.scoring.sums import shift_share
from spacy_sentilex.engine.words.cues import PARAMETERS, cue_groups, cue_terms

# How many phrases it takes to move a parameter half-way from its start.
_GROUP_INERTIA, _CUE_INERTIA = 1.0, 4.0


def _bounds(role: str, scale: float, negative: bool) -> tuple[list[float], list[float]]:
    """Limits on a scale and a shift that keep an intensifier strong and a softener weak."""
    if role == "negator":
        scales, shifts = (-0.7, -0.22 if negative else -0.1), (-1.0 if negative else -2.0, 0.0)
    elif scale > 1:
        scales, shifts = (min(scale, 1.08), 1.5), (0.0, 1.0)
    elif scale > 0.3:
        scales, shifts = (0.2, 0.92), (-0.2, 0.0)
    else:
        scales, shifts = (-0.7, 0.7), (-1.5, 1.5)
    low, high = (-shifts[1], -shifts[0]) if negative else shifts
    return [scales[0], low], [scales[1], high]


def _fit(
    samples: list[tuple[float, float]], start: list[float], role: str, inertia: float
) -> list[float]:
    """Scales and shifts from pairs of a word's valence and the modified phrase's."""
    fitted = list(start)
    for negative in (False, True):
        valence, target = np.array([s for s in samples if (s[0] < 0) == negative]).reshape(-1, 2).T
        pull = np.diag([2.5, 1.0]) * inertia**0.5
        features = np.vstack([np.array([valence, list(map(shift_share, valence))]).T, pull])
        goal = np.concatenate([target, pull @ start[negative::2]])
        fitted[negative::2] = (
            lsq_linear(features, goal, _bounds(role, start[negative], negative)).x.round(3).tolist()
        )
    return fitted


def _last_valences(engine: Engine, phrases: list[str]) -> list[float]:
    analyses = (engine.analyse(phrase.rpartition(" ")[2]) for phrase in phrases)
    return [sum(term.valence for term in analysis.terms) for analysis in analyses]


def fit_modifiers(engine: Engine, rated: Mapping[str, float]) -> dict[str, list[float]]:
    """A scale and a shift for each English cue, and for its group, which other languages share."""
    groups = {term: group for term, language, group in cue_terms() if language == EN}
    by_cue = defaultdict(list)
    for (phrase, target), valence in zip(
        rated.items(), _last_valences(engine, list(rated)), strict=True
    ):
        cue = phrase.rpartition(" ")[0].removesuffix(" be").removesuffix(" been")
        if cue in groups and abs(valence) >= STRONG_VALENCE:
            by_cue[cue].append((valence, target))
    fitted = {}
    for group, row in cue_groups().items():
        role = row["role"]
        cues = [cue for cue in by_cue if groups[cue] == group]
        if cues and role in ("negator", "degree", "modal"):
            start = [float(row[name]) for name in PARAMETERS[:4]]  # the scales and shifts
            fitted[group] = _fit(
                [s for cue in cues for s in by_cue[cue]], start, role, _GROUP_INERTIA
            )
            for cue in cues:
                # isn't and is not must score alike, so contractions keep their group's values.
                if "n't" not in cue and cue not in ("not", "cannot"):
                    fitted[f"{EN}:{cue}"] = _fit(by_cue[cue], fitted[group], role, _CUE_INERTIA)
    return fitted


def fit_opposites(engine: Engine, rated: Mapping[str, float]) -> Array:
    """Weights for the first and second word of a pair of opposite sign."""
    pairs = [phrase for phrase in rated if phrase.count(" ") == 1]
    first = _last_valences(engine, [pair.split()[0] for pair in pairs])
    valences, targets = (
        np.array([first, _last_valences(engine, pairs)]).T,
        np.array([rated[p] for p in pairs]),
    )
    weights = np.ones((2, 2), np.float32)
    for negative in (0, 1):
        chosen = (valences.prod(1) < -1) & ((valences[:, 0] < 0) == negative)
        weights[0, negative], weights[1, 1 - negative] = np.linalg.lstsq(
            valences[chosen], targets[chosen]
        )[0]
    # The pair's overall size is left to the sum; only the balance of its words is learnt.
    return weights / weights.max()
