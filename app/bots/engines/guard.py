"""A script that runs an engine, passes its own input on, and kills the engine when that input ends.

However a worker dies, the system closes its end of the pipe, so even an engine that hangs is not left behind.
It also takes input at any time, so the worker never blocks in writing to an engine that has stopped reading.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue


def main(command: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    engine = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True)
    os.close(sys.stdout.fileno())  # the engine alone holds it now, so the worker sees when it dies
    waiting = SimpleQueue[bytes]()
    threading.Thread(target=_pass_on, args=(waiting, engine), daemon=True).start()
    try:
        for line in sys.stdin.buffer:
            waiting.put(line)
    finally:
        _kill_with_children(engine)


def _pass_on(waiting: SimpleQueue[bytes], engine: subprocess.Popen[bytes]) -> None:
    assert engine.stdin
    with suppress(OSError):
        while True:
            engine.stdin.write(waiting.get())


def _kill_with_children(engine: subprocess.Popen[bytes]) -> None:
    """The command may be a script that has started the real program."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(engine.pid)], capture_output=True)
        else:
            os.killpg(engine.pid, signal.SIGKILL)
    engine.kill()
    engine.wait()


if __name__ == "__main__":
    main(sys.argv[1:])
