# Minimax: tries every move, every reply, and so on. It has a gap for you to fill.
import random

from boardbox import Game

DEPTH = 3  # How many moves to look ahead. More is stronger, and slower.


def value(game: Game, me: str, depth: int) -> int:
    """How good the game is for me, if both sides play their best."""
    if game.result == "draw":
        return 0
    if game.result:
        # A win is better, and a loss worse, the sooner it comes.
        return 1000 + depth if game.result == me else -1000 - depth
    if depth == 0:
        return estimate(game, me)

    values = [value(game.play(move), me, depth - 1) for move in game.moves]
    # THE GAP: `values` has a number for each move. Which one will be chosen
    # if it is my turn (game.side == me)? And which one if it is not?
    return 0


def estimate(game: Game, me: str) -> int:
    """A guess, for when there is no time to look further."""
    if not game.name.startswith("othello"):
        return 0
    pieces = "".join(game.cells).replace(".", "")
    mine = pieces.count(me)
    return mine - (len(pieces) - mine)


def choose(game: Game) -> str:
    values = {move: value(game.play(move), game.side, DEPTH - 1) for move in game.moves}
    best = max(values.values())
    return random.choice([move for move in game.moves if values[move] == best])
