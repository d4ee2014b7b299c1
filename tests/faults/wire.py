"""A wire on loopback that can be cut at a chosen moment, or be slow to answer."""

import socket
import threading
import time
from contextlib import suppress


class Wire:
    def __init__(self, to_port):
        self._to_port, self._cut, self._lock = to_port, None, threading.Lock()
        self._delay, self.delayed = None, 0
        self.answers = bytearray()  # all that has come back

    def __enter__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)

    def cut_at(self, word, *, delivered):
        """Cut the next connection to carry this word: before it arrives, or after, as the answer comes."""
        self._cut = word, delivered

    def delay_at(self, word, seconds):
        """Whatever has this word arrives at once, and its answer comes late."""
        self._delay = word, seconds

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far, doomed, late = socket.socket(), threading.Event(), threading.Event()
                far.connect_ex(("127.0.0.1", self._to_port))  # if it fails, so does the first use
                for carry in (self._carry_out, self._carry_back):
                    threading.Thread(target=carry, args=(near, far, doomed, late), daemon=True).start()

    def _carry_out(self, near, far, doomed, late):
        with suppress(OSError):
            while data := near.recv(65536):
                with self._lock:
                    if self._cut and self._cut[0] in data:
                        (_, delivered), self._cut = self._cut, None
                        if not delivered:
                            break
                        doomed.set()
                    if self._delay and self._delay[0] in data:
                        self.delayed += 1
                        late.set()
                far.sendall(data)
        _hang_up(near, far)

    def _carry_back(self, near, far, doomed, late):
        with suppress(OSError):
            while (data := far.recv(65536)) and not doomed.is_set():
                if late.is_set():
                    late.clear()
                    time.sleep(self._delay[1])
                self.answers += data
                near.sendall(data)
        _hang_up(near, far)


def _hang_up(*sockets):
    for one in sockets:
        with suppress(OSError), one:
            one.shutdown(socket.SHUT_RDWR)
