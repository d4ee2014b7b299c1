"""The names that board games and their bots import."""

from app.engine.boards.game import BoardGame, MovesMade
from app.engine.boards.geometry import Geometry, Point
from app.engine.boards.scene import BLACK, WHITE, Colour, Label, Scene, other
from app.engine.boards.verbs import Verb

__all__ = [
    "BLACK",
    "WHITE",
    "BoardGame",
    "Colour",
    "Geometry",
    "Label",
    "MovesMade",
    "Point",
    "Scene",
    "Verb",
    "other",
]
