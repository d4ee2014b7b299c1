"""Starts `kozyr` by forking a process that has imported it: the imports are most of a server's start."""

import multiprocessing
import os
import select
import sys
import time
from multiprocessing.reduction import DupFd

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.support.preloaded"])


class Forked:
    """As much of a `Popen` with a piped `stdout` as a test's server needs."""

    def __init__(self, arguments, *, cwd, env, stderr):
        reading, writing = _context.Pipe(duplex=False)
        with reading, writing:
            streams = writing, DupFd(stderr.fileno())
            self._process = _context.Process(target=_run, args=(arguments, cwd, env, *streams))
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()))
        self.pid = self._process.pid
        self.terminate, self.kill, self.wait = self._process.terminate, self._process.kill, self._process.join

    def communicate(self, timeout):
        """Waits for it to end, and for its children, which hold the same pipe."""
        deadline = time.monotonic() + timeout
        with self.stdout as pipe:
            while True:
                assert select.select([pipe], [], [], max(deadline - time.monotonic(), 0))[0], "it runs on"
                if not os.read(pipe.fileno(), 4096):
                    break
        self.wait()


def _run(arguments, cwd, env, stdout, stderr):
    from app.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    os.dup2(stdout.fileno(), sys.stdout.fileno())
    os.dup2(stderr.detach(), sys.stderr.fileno())
    main(arguments, prog_name="kozyr")
