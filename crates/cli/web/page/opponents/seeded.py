"""Takes the place of the usual functions of `random`, so that a seed gives the same games in the page and in
`boardbox match`. MicroPython's own draws other numbers than Python's, and cannot shuffle.
"""

import math

# Lehmer's generator, as `entry.js` has it.
_FACTOR, _MODULUS = 48271, 2147483647
_state = 1


def seed(a: object = None) -> None:
    global _state
    if a is not None:
        _state = (a if isinstance(a, int) else sum(str(a).encode())) % (_MODULUS - 1) + 1
        # The first number after a small seed is small too.
        random()


def random() -> float:
    global _state
    _state = _state * _FACTOR % _MODULUS
    return _state / _MODULUS


def uniform(a: float, b: float) -> float:
    return a + (b - a) * random()


def gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    return mu + sigma * math.sqrt(-2 * math.log(random())) * math.cos(2 * math.pi * random())


def getrandbits(k: int) -> int:
    bits = 0
    for _ in range(0, k, 16):
        bits = bits << 16 | int(random() * 65536)
    return bits >> -k % 16


def randrange(start: int, stop: "int | None" = None, step: int = 1) -> int:
    if stop is None:
        start, stop = 0, start
    count = -((start - stop) // step)
    if count <= 0:
        raise ValueError("empty range for randrange()")
    # One number has too few digits to reach every place of a huge range.
    place = int(random() * count) if count < 65536 else getrandbits(len(bin(count)) + 32) % count
    return start + step * place


def randint(a: int, b: int) -> int:
    return randrange(a, b + 1)


def choice(seq: list) -> object:
    if len(seq) == 0:
        raise IndexError("cannot choose from an empty sequence")
    return seq[randrange(len(seq))]


def shuffle(x: list) -> None:
    for last in range(len(x) - 1, 0, -1):
        other = randrange(last + 1)
        x[last], x[other] = x[other], x[last]


def sample(population: list, k: int) -> list:
    if not 0 <= k <= len(population):
        raise ValueError("sample larger than population or is negative")
    mixed = list(population)
    shuffle(mixed)
    return mixed[:k]


def choices(
    population: list,
    weights: "list[float] | None" = None,
    *,
    cum_weights: "list[float] | None" = None,
    k: int = 1,
) -> list:
    if weights is not None:
        cum_weights = [sum(weights[: index + 1]) for index in range(len(weights))]
    if cum_weights is None:
        return [choice(population) for _ in range(k)]
    if len(cum_weights) != len(population) or cum_weights[-1] <= 0:
        raise ValueError("each item needs a weight, and their sum must be more than zero")
    marks = [random() * cum_weights[-1] for _ in range(k)]
    return [population[sum(1 for limit in cum_weights if limit <= mark)] for mark in marks]
