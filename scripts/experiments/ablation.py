"""What each kind of labelled text adds to the default model, on the dev sets."""

from ..assets import Assets
from ..command import run_command
from ..model.default import DefaultBuild
from .model_card import figure, gold_sets, write_table

# Each kind, and how the names of its corpora begin.
_KINDS = {
    "Real customer comments": ("forsa",),
    "Their Arabizi copies": ("forsa-arabizi",),
    "Reviews": ("apps-", "cebab", "hotels"),
    "Model-written text": ("written-", "feedback-written-"),
}


def main() -> None:
    """Fit the model without each kind in turn, and score the dev sets."""
    sets, build = gold_sets(Assets(), "dev"), DefaultBuild(Assets(for_shipping=True))
    whole = build.model()
    figures = {name: figure(whole, name, gold) for name, gold in sets.items()}
    rows = [{"Dev set": name, "Whole model": value} for name, value in figures.items()]
    for kind, beginnings in _KINDS.items():
        model = build.model([c.name for c in build.recipe if c.name.startswith(beginnings)])
        for row, (name, gold) in zip(rows, sets.items(), strict=True):
            row[kind] = f"{figures[name] - figure(model, name, gold):+.3f}"
    print(write_table(Assets(), "ablation", rows))


if __name__ == "__main__":
    run_command(main)
