"""What `boardbox match` starts Python with. The first line brings our modules, and each later one is a question."""

import sys

# A pupil's `random.py` in the current folder must not pass for Python's own.
sys.path[:] = [folder for folder in sys.path if folder]

import json
import os
import types

# The entry's own `input` and `print` lead nowhere.
requests, answers = open(os.dup(0), encoding="utf-8"), open(os.dup(1), "w", encoding="utf-8")
nowhere = os.open(os.devnull, os.O_RDWR)
os.dup2(nowhere, 0)
os.dup2(nowhere, 1)
sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="replace")


def send(answer: str) -> None:
    print("\x01" + answer, file=answers, flush=True)


for name, source in json.loads(requests.readline()):
    sys.modules[name] = types.ModuleType(name)
    exec(compile(source, name + ".py", "exec"), vars(sys.modules[name]))
send("{}")
for request in requests:
    send(sys.modules["entry"].answer(request))
