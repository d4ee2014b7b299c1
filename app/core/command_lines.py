"""A command line, as an operator writes one in a setting. No shell is involved."""

import shlex
import sys


def split_command(line: str) -> list[str]:
    """Quotes keep words together. `ValueError` if one is not closed."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # a backslash parts folders there
    return list(words)
