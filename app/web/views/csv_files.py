"""Tables for a spreadsheet, in which nobody's name can become a formula."""

import csv
import io
import re
from collections.abc import Iterable

# Where a spreadsheet that splits the line at any of these delimiters would see a formula begin.
_FORMULA = re.compile(r"(?:^|(?<=[,;\t]))(?=[\s\"]*[-=+@＝＋－＠])")


def csv_file(lines: Iterable[Iterable[object]], language: str) -> bytes:
    """Excel needs the byte order mark for Cyrillic, and semicolons where the decimal sign is a comma."""
    file = io.StringIO()
    csv.writer(file, delimiter="," if language == "en" else ";").writerows(
        [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in line] for line in lines
    )
    return file.getvalue().encode("utf-8-sig")
