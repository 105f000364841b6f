# Plays any legal move. Press Run to see how far that gets.
import random

from boardbox import Game


def choose(game: Game) -> str:
    # Try print(game) or print(game.moves) here.
    return random.choice(game.moves)
