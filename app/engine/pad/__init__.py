"""The score pad: a match on real cards, whose deals are entered and not played."""

from app.engine.pad.forms import Entry, Field, Form
from app.engine.pad.pad import Pad

__all__ = ["Entry", "Field", "Form", "Pad"]
