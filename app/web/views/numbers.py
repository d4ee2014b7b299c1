"""Numbers typed into a form."""

import re

from app.core.messages import Msg, Refused


def whole_number(text: str, label: Msg, low: int, high: int) -> int:
    digits = text.strip().replace("−", "-")
    if not (re.fullmatch(r"[+-]?[0-9]{1,9}", digits) and low <= int(digits) <= high):
        raise Refused(Msg("form.number", label=label, low=low, high=high))
    return int(digits)


def number_in_steps(text: str, label: Msg, low: int, high: int, step: float) -> float:
    digits = text.strip().replace("−", "-").replace(",", ".")
    is_number = re.fullmatch(r"[+-]?([0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,9})", digits)
    if not (is_number and low <= float(digits) <= high) or float(digits) % step:
        raise Refused(Msg("form.number-in-steps", label=label, low=low, high=high, step=step))
    return float(digits)
