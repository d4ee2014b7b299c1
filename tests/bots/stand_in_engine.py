"""An engine for tests: `stand_in_engine.py FOLDER HABIT`. It speaks GTP and USI, and plays in a corner.

Each run notes what it hears in a file named by its process id. Only the first in a folder has the habit.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

folder, habit = Path(sys.argv[1]), sys.argv[2]
habit = "none" if any(folder.glob("*.heard")) else habit
heard = (folder / f"{os.getpid()}.heard").open("w", buffering=1)
LONG = 180  # seconds: longer than any test waits, yet a failed one leaves nothing for good


def say(text):
    print(text, flush=True)


def think(answer, usual, illegal):
    if habit == "has-a-child":
        child = subprocess.Popen([sys.executable, "-c", f"import time; time.sleep({LONG})"])
        heard.write(f"child {child.pid}\n")
    if habit in ("hangs", "has-a-child"):
        time.sleep(LONG)
    elif habit == "dies":
        sys.exit(1)
    elif habit in ("floods", "never-ends-a-line"):
        sys.stdout.write("= ")
        for _ in range(10**8):
            sys.stdout.write("info string hm\n" if habit == "floods" else "hm" * 100)
    elif habit == "talks-nonsense":
        sys.stdout.buffer.write(b"\xff\xfe\x00 what?\n\nbestmove\n")
        sys.stdout.flush()
    else:
        say(answer.format({"resigns": "resign", "cheats": illegal, "claims-a-win": "win"}.get(habit, usual)))


if habit == "cannot-start":
    sys.exit(1)
while habit == "starts-slowly" and not (folder / "go-ahead").exists():
    time.sleep(0.01)
for line in sys.stdin:
    number, *words = line.split()
    heard.write(" ".join(words if number.isdigit() else [number, *words]) + "\n")
    if number in ("usi", "isready"):
        say("usiok" if number == "usi" else "readyok")
    elif number == "go":
        think("info depth 1\nbestmove {}", "1a1b", "5a5e")
    elif words[:1] in (["genmove"], ["kgs-genmove_cleanup"]):
        think(f"={number} {{}}\n", "A1", "E5")
    elif words == ["list_commands"]:
        extras = "\nkata-set-rules\nkgs-genmove_cleanup" if habit == "knows-more" else ""
        say(f"={number} time_settings\ntime_left{extras}\n")
    elif number.isdigit():
        say(f"?{number} illegal move\n" if habit == "refuses" and words[0] == "play" else f"={number}\n")
