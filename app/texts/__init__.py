"""Everything that Kozyr says, in each of its languages."""

from app.texts.catalogue import LANGUAGES, catalogue, pick_language
from app.texts.reader import Reader

__all__ = ["LANGUAGES", "Reader", "catalogue", "pick_language"]
