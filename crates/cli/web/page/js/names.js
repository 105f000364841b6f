// What people call the ids of the protocol.

/** @type {Record<string, string>} */
const NAMES = {
  tictactoe: "Tic-tac-toe",
  connect4: "Connect Four",
  othello6: "Othello 6×6",
  othello8: "Othello 8×8",
};

export const GAMES = Object.keys(NAMES);

/** @param {string} id A game. */
export const nameOf = (id) => NAMES[id] ?? id;

/** The levels that have a name. @type {Record<number, string | undefined>} */
export const LEVEL_NAMES = { 1: "easy", 6: "medium", 8: "hard", 10: "best" };

/** Each word that the console's `level` takes, with its label. */
export const LEVEL_CHOICES = [
  ["auto", "Auto"],
  ...Array.from({ length: 10 }, (_, index) => index + 1).map((level) => [
    String(level),
    [level, LEVEL_NAMES[level]].filter(Boolean).join(": "),
  ]),
];
