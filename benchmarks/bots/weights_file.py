"""Writes what `app.bots.weights` reads."""

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

from app.bots.weights import Weights


def write_weights(file: Path, tables: Mapping[str, Sequence[Weights]], heading: str, places: int = 2) -> None:
    lines = [f"# {line}" for paragraph in heading.splitlines() for line in textwrap.wrap(paragraph, 108)]
    for name, columns in tables.items():
        width = max(map(len, columns[0]))
        lines += ["", f"[{name}]"]
        for trait in columns[0]:
            row = ", ".join(
                f"{round(column[trait], places) + 0:{places + 4}.{places}f}" for column in columns
            )
            lines.append(f"{trait:<{width}} = [{row}]")
    file.write_text("\n".join(lines) + "\n", "utf-8")
