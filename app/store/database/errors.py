"""The two ways in which a database fails its callers."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message tells the operator what to change."""


class Unavailable(Exception):
    """The database did not answer. A write may or may not have been committed."""


def first_line(error: BaseException) -> str:
    """A driver's own error names the cause without the statement's values, which may be secret."""
    said = str(getattr(error, "orig", error)).strip().partition("\n")[0]
    return said or ("no answer in time" if isinstance(error, TimeoutError) else type(error).__name__)
