"""The `game` that an opponent written in Python is given. `boardbox.js` is its twin.

It runs in MicroPython too, which never looks at an annotation. Tests hold its rules to `boardbox perft`.
"""

EMPTY = "."
OTHER = {"x": "o", "o": "x"}
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]


class Rules:
    """What all games share. A board is a list of marks, row after row, and a cell is a place in it."""

    def __init__(self, name: str, columns: int, rows: int) -> None:
        self.name, self.columns, self.rows = name, columns, rows

    def ray(self, cell: int, right: int, down: int) -> "list[int]":
        """The cells from the next one in this direction to the edge."""
        column, row = cell % self.columns + right, cell // self.columns + down
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            return []
        step = row * self.columns + column
        return [step] + self.ray(step, right, down)

    def moves(self, board: "list[str]", side: str) -> "list[str]":
        raise NotImplementedError

    def play(self, board: "list[str]", side: str, move: str) -> "Game | None":
        """The game after the move, or None if it is not legal."""
        raise NotImplementedError


class InARow(Rules):
    """Tic-tac-toe and Connect Four. A move takes the first of its cells that is empty."""

    def __init__(self, name: str, columns: int, rows: int, length: int, cells: "list[list[int]]") -> None:
        super().__init__(name, columns, rows)
        self.length = length
        self.names = [str(number + 1) for number in range(len(cells))]
        self.cells_of = dict(zip(self.names, cells))
        self.last_cells = [(name, self.cells_of[name][-1]) for name in self.names]
        self.lines = [
            [(self.ray(cell, right, down), self.ray(cell, -right, -down)) for right, down in DIRECTIONS]
            for cell in range(columns * rows)
        ]

    def moves(self, board: "list[str]", side: str) -> "list[str]":
        return [name for name, cell in self.last_cells if board[cell] == EMPTY]

    def play(self, board: "list[str]", side: str, move: str) -> "Game | None":
        for cell in self.cells_of.get(move, ()):
            if board[cell] == EMPTY:
                board = board[:]
                board[cell] = side
                result = side if self.makes_line(board, side, cell) else None if EMPTY in board else "draw"
                return Game(self, board, OTHER[side], result)
        return None

    def makes_line(self, board: "list[str]", side: str, cell: int) -> bool:
        for both_ways in self.lines[cell]:
            count = 1
            for ray in both_ways:
                for step in ray:
                    if board[step] != side:
                        break
                    count += 1
            if count >= self.length:
                return True
        return False


class Othello(Rules):
    def __init__(self, name: str, size: int) -> None:
        super().__init__(name, size, size)
        self.names = ["abcdefgh"[cell % size] + str(cell // size + 1) for cell in range(size * size)]
        self.cell_of = {name: cell for cell, name in enumerate(self.names)}
        ways = DIRECTIONS + [(-right, -down) for right, down in DIRECTIONS]
        rays = [[self.ray(cell, right, down) for right, down in ways] for cell in range(size * size)]
        self.rays = [[ray for ray in around if len(ray) > 1] for around in rays]

    def flips(self, board: "list[str]", side: str, cell: int) -> "list[int]":
        """The discs that a move on this empty cell would trap."""
        other = OTHER[side]
        trapped: "list[int]" = []
        for ray in self.rays[cell]:
            if board[ray[0]] == other:
                for count, step in enumerate(ray):
                    if board[step] != other:
                        if board[step] == side:
                            trapped += ray[:count]
                        break
        return trapped

    def moves(self, board: "list[str]", side: str) -> "list[str]":
        empty = [cell for cell in range(len(board)) if board[cell] == EMPTY]
        return [self.names[cell] for cell in empty if self.flips(board, side, cell)]

    def can_move(self, board: "list[str]", side: str) -> bool:
        for cell in range(len(board)):
            if board[cell] == EMPTY and self.flips(board, side, cell):
                return True
        return False

    def play(self, board: "list[str]", side: str, move: str) -> "Game | None":
        cell = self.cell_of.get(move)
        trapped = cell is not None and board[cell] == EMPTY and self.flips(board, side, cell)
        if cell is None or not trapped:
            return None
        board = board[:]
        for step in trapped + [cell]:
            board[step] = side
        for mover in (OTHER[side], side):
            if self.can_move(board, mover):
                return Game(self, board, mover, None)
        lead = board.count("x") - board.count("o")
        return Game(self, board, OTHER[side], "x" if lead > 0 else "o" if lead < 0 else "draw")


class Game:
    """A game between two moves. `side` is to move, and `result` is None until the game is over."""

    def __init__(self, rules: Rules, board: "list[str]", side: str, result: "str | None") -> None:
        self.side = side
        self.result = result
        self._rules = rules
        self._board = board
        # A search never asks most games for these, so they are worked out when it does.
        self._moves: "list[str] | None" = None
        self._cells: "list[str] | None" = None

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def moves(self) -> "list[str]":
        if self._moves is None:
            self._moves = [] if self.result else self._rules.moves(self._board, self.side)
        return self._moves

    @property
    def cells(self) -> "list[str]":
        if self._cells is None:
            board, width = self._board, self._rules.columns
            self._cells = ["".join(board[start : start + width]) for start in range(0, len(board), width)]
        return self._cells

    def play(self, move: "str | int") -> "Game":
        """The game after this move, and after any pass that it forces. This game stays as it is."""
        if self.result:
            raise ValueError("the game is over, so no move can be played: look at game.result first")
        after = self._rules.play(self._board, self.side, move if isinstance(move, str) else str(move))
        if after is None:
            raise ValueError("%r is not one of game.moves, which are %s" % (move, " ".join(self.moves)))
        return after

    def __repr__(self) -> str:
        return "\n".join(self.cells) + "\n"


def rules_of(name: str) -> Rules:
    if name == "tictactoe":
        return InARow(name, 3, 3, 3, [[cell] for cell in range(9)])
    if name == "connect4":
        return InARow(name, 7, 6, 4, [list(range(35 + column, -1, -7)) for column in range(7)])
    return Othello(name, 6 if name == "othello6" else 8)


_known: "dict[str, Rules]" = {}


def unfinished_game(name: str, cells: "list[str]", side: str) -> Game:
    if name not in _known:
        _known[name] = rules_of(name)
    return Game(_known[name], list("".join(cells)), side, None)
