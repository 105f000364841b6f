# Looks one move ahead, and takes what looks best now.
import random

from boardbox import Game


def points(game: Game, move: str) -> int:
    """How good a move looks. Can you think of better rules?"""
    after = game.play(move)
    if after.result == game.side:
        return 1000  # It wins.
    # The more of my pieces, the better. That matters only in Othello.
    return "".join(after.cells).count(game.side)


def choose(game: Game) -> str:
    scores = {move: points(game, move) for move in game.moves}
    best = max(scores.values())
    return random.choice([move for move in game.moves if scores[move] == best])
