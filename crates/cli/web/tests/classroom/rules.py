"""What `rules.js` asks of the Python rules, in Python and in MicroPython."""

import json

from boardbox import Game, unfinished_game


def perft(game: Game, depth: int) -> int:
    if depth == 0:
        return 1
    if game.result:
        return int(game.name.startswith("othello"))
    total = 0
    for move in game.moves:
        after = game.play(move)
        has_passed = depth > 1 and after.side == game.side
        total += perft(after, depth - 1 - has_passed)
    return total


def steps_of(game: Game, moves: "list[str]") -> list:
    steps = []
    for move in moves:
        game = game.play(move)
        steps.append([game.cells, game.moves, game.result or game.side, bool(game.result)])
    return steps


def answer(request: str) -> str:
    name, cells, depth, games = json.loads(request)
    start = unfinished_game(name, cells, "x")
    return json.dumps([perft(start, depth), [steps_of(start, moves) for moves in games]])
