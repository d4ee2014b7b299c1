"""Outside programs as experts. What is said to one about a game is in that game's folder."""

from app.bots.engines.programs import EngineSettings, command_for, configure, configured
from app.bots.engines.running import engine_move, stop_engines
from app.bots.engines.sessions import Task

__all__ = ["EngineSettings", "Task", "command_for", "configure", "configured", "engine_move", "stop_engines"]
