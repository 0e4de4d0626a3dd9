"""What each part of the default model's training adds on the dev sets."""

from ..assets import Assets
from ..command import run_command
from ..model.default import LEVERS, DefaultBuild
from .model_card import figure, gold_sets, write_table


def main() -> None:
    """Rebuild the model without each part of its training in turn, and score the dev sets."""
    sets, build = gold_sets(Assets(), "dev"), DefaultBuild(Assets(for_shipping=True))
    whole = build.model()
    rows = [
        {"Dev set": name, "Whole model": figure(whole, name, gold)} for name, gold in sets.items()
    ]
    for part, label in LEVERS.items():
        model = build.model(without=part)
        for row, (name, gold) in zip(rows, sets.items(), strict=True):
            row[label] = f"{figure(whole, name, gold) - figure(model, name, gold):+.3f}"
    print(write_table(Assets(), "ablation", rows))


if __name__ == "__main__":
    run_command(main)
