"""Loads an opponent written in Python, and asks it for moves. `entry.js` is its twin.

The page runs this in MicroPython, and `boardbox match` in Python. Both ask in JSON: first `{"source"}`, and then
`{"game", "cells", "side", "seed"}` for each move. The answer has a `move`, or an `error` with its `line`.
"""

import io
import json
import sys

import boardbox
import seeded

FILE = "opponent.py"
IS_MICROPYTHON = sys.implementation.name == "micropython"


def no_input(prompt: object = "") -> str:
    raise EOFError("nobody can type an answer to input() here")


# With this name, what stands under `if __name__ == "__main__":` is left out.
_globals: dict = {"__name__": "opponent", "__file__": FILE, "input": no_input}


class AnyName:
    """MicroPython has no `typing`. It skips annotations, so any name may stand for anything."""

    TYPE_CHECKING = False

    def __getattr__(self, name: str) -> "AnyName":
        return self

    def __getitem__(self, key: object) -> "AnyName":
        return self


class Opponent:
    """Stands for the entry's module, which `dataclasses` looks for."""


def prepare_modules() -> None:
    if IS_MICROPYTHON:
        sys.modules["random"] = seeded
        sys.modules["typing"] = sys.modules["__future__"] = AnyName()  # type: ignore
        return
    import random

    module = sys.modules["opponent"] = Opponent()  # type: ignore
    module.__dict__ = _globals
    for name in random.__all__:
        if hasattr(seeded, name):
            setattr(random, name, getattr(seeded, name))
    # What `seeded` lacks is at least the same in every run.
    random._inst.seed(1)  # type: ignore


def load(source: str) -> dict:
    prepare_modules()
    exec(compile(source, FILE, "exec"), _globals)
    if not callable(_globals.get("choose")):
        return {"error": "there is no function choose(game)"}
    return {}


def move_in(question: dict) -> dict:
    seeded.seed(question["seed"])
    move = _globals["choose"](boardbox.unfinished_game(question["game"], question["cells"], question["side"]))
    if isinstance(move, (str, int)):
        return {"move": str(move)[:100]}
    return {"error": "choose returned %s, and must return one of game.moves" % repr(move)[:100]}


def line_of(error: BaseException) -> "int | None":
    """The opponent's own line that was the last to run."""
    report = io.StringIO()
    if IS_MICROPYTHON:
        sys.print_exception(error, report)  # type: ignore
    else:
        import traceback

        traceback.print_exc(file=report, chain=False)
    start = '  File "%s", line ' % FILE
    places = [line for line in report.getvalue().split("\n") if line.startswith(start)]
    return int(places[-1][len(start) :].split(",")[0]) if places else None


def answer(request: str) -> str:
    question = json.loads(request)
    try:
        return json.dumps(load(question["source"]) if "source" in question else move_in(question))
    except BaseException as error:
        cause = error.args[0] if isinstance(error, SyntaxError) and error.args else error
        words = ("%s: %s" % (type(error).__name__, cause)).rstrip(": ")
        return json.dumps({"error": words[:300], "line": line_of(error)})
