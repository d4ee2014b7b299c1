"""Writes what `app.bots.weights` reads."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from app.bots.weights import Weights


def write_weights(file: Path, tables: Mapping[str, Sequence[Weights]], heading: str) -> None:
    lines = [f"# {line}" for line in heading.splitlines()]
    for name, columns in tables.items():
        width = max(map(len, columns[0]))
        lines += ["", f"[{name}]"]
        for trait in columns[0]:
            row = ", ".join(f"{round(column[trait], 2) + 0:6.2f}" for column in columns)
            lines.append(f"{trait:<{width}} = [{row}]")
    file.write_text("\n".join(lines) + "\n", "utf-8")
