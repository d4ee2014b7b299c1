"""Weights that were fitted to self-play, by the scripts in `benchmarks/bots/`."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

Traits: TypeAlias = Mapping[str, float]  # by name, how much a hand or a card has of each
Weights: TypeAlias = Mapping[str, float]


def load_weights(file: Path) -> dict[str, list[Weights]]:
    """Each table of the file has a row for a trait, and a column for a case."""
    return {
        name: [dict(zip(rows, column, strict=True)) for column in zip(*rows.values(), strict=True)]
        for name, rows in tomllib.loads(file.read_text("utf-8")).items()
    }


def weigh(traits: Traits, weights: Weights) -> float:
    return sum([weights[name] * amount for name, amount in traits.items()])
