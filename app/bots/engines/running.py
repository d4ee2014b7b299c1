"""The engines that this process keeps running: one for each protocol, started when first needed."""

import atexit
import logging
import threading
from typing import Any

from app.bots.engines.child import Child, EngineFault
from app.bots.engines.programs import command_for, configured
from app.bots.engines.sessions import SESSIONS, Task
from app.engine import Sight
from app.engine.outside import OutsideEngine, ProtocolName

START_SECONDS = 120.0  # an engine may have a large network to load
START_WAIT_SECONDS = 0.4  # of those, what one move at a table will wait
MOVE_SECONDS = 2.0  # it is asked to take less than half of this
UNHURRIED_SECONDS = 30.0  # for a counted move, which must not depend on how busy the machine is

log = logging.getLogger(__name__)


class Running:
    def __init__(self, protocol: ProtocolName, command: tuple[str, ...]) -> None:
        self.command = command
        self.child = Child(command)
        self.session = SESSIONS[protocol](self.child)
        self._fault: EngineFault | None = None
        self._greeting = threading.Thread(target=self._greet, daemon=True)
        self._greeting.start()

    def is_ready(self, wait: float | None) -> bool:
        self._greeting.join(wait)
        if self._greeting.is_alive():
            return False
        if self._fault:
            raise self._fault
        return True

    def _greet(self) -> None:
        self.child.allow(START_SECONDS)
        try:
            self.session.greet()
        except EngineFault as fault:
            self._fault = fault


_running: dict[ProtocolName, Running] = {}


def engine_move(engine: OutsideEngine, sight: Sight[Any], task: Task) -> str | None:
    """A legal move, or none where the built-in bot must make this one."""
    command = command_for(engine)
    if command is None or not engine.plays(sight.options):
        return None
    try:
        return _consult(_started(engine.protocol, command), engine, sight, task)
    except EngineFault as fault:
        log.warning("The engine %s %s, so the normal bot moves", command[0], fault)
        _stop(engine.protocol)
        return None


@atexit.register
def stop_engines() -> None:
    for protocol in list(_running):
        _stop(protocol)


def _consult(running: Running, engine: OutsideEngine, sight: Sight[Any], task: Task) -> str | None:
    if not running.is_ready(None if task.is_counted or configured().is_patient else START_WAIT_SECONDS):
        log.info("The engine %s is still starting, so the normal bot moves", running.command[0])
        return None
    running.session.task = task
    running.child.allow(UNHURRIED_SECONDS * max(task.effort, 1) if task.is_counted else MOVE_SECONDS)
    move = engine.move(sight, running.session)
    if move is None or move in sight.legal:
        return move
    raise EngineFault("resigned" if move == "resign" else f"made the illegal move {move[:80]!r}")


def _started(protocol: ProtocolName, command: tuple[str, ...]) -> Running:
    if protocol not in _running or _running[protocol].command != command:
        _stop(protocol)
        _running[protocol] = Running(protocol, command)
    return _running[protocol]


def _stop(protocol: ProtocolName) -> None:
    if running := _running.pop(protocol, None):
        running.child.stop()
