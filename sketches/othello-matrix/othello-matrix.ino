// Othello on the 8x8 matrix, for a Mega.
// You are blue. "Next" moves the green cursor through your moves, and "select" plays one.
//
// Something to try: the computer is greedy, which is a poor plan in Othello.
// Teach chooseSquare() to keep away from the squares next to an empty corner.

#include "Lcd.h"
#include "Leds.h"

const int MATRIX_PIN = 6;
const int NEXT_PIN = 2;
const int SELECT_PIN = 3;

// The matrix takes green first. Keep it dim: the 9 V battery is good for about 150 mA.
struct Colour {
  byte green, red, blue;
};
const Colour DARK = {0, 0, 0};
const Colour GREEN = {12, 0, 0};
const Colour RED = {0, 12, 0};
const Colour BLUE = {0, 0, 12};

enum Disc { EMPTY, YOU, COMPUTER };
const int NO_SQUARE = -1;

Disc board[64];  // Row by row from the top left, as the LEDs are chained.
Lcd lcd;

void showBoard(int cursor) {
  const Colour DISC_COLOURS[] = {DARK, BLUE, RED};
  Colour leds[64];
  for (int square = 0; square < 64; square++) {
    leds[square] = square == cursor ? GREEN : DISC_COLOURS[board[square]];
  }
  sendLeds(MATRIX_PIN, leds, 64);
}

int countDiscs(Disc side) {
  int count = 0;
  for (Disc disc : board) count += disc == side;
  return count;
}

void showScore(const char *message) {
  lcd.clear();
  lcd.print("You ");
  lcd.print(countDiscs(YOU));
  lcd.print("  Me ");
  lcd.print(countDiscs(COMPUTER));
  lcd.setCursor(0, 1);
  lcd.print(message);
  Serial.println(message);
}

// True once for each press. The waits let the contacts stop bouncing.
bool wasPressed(int pin) {
  if (digitalRead(pin) == HIGH) return false;
  delay(20);
  while (digitalRead(pin) == LOW) {}
  delay(20);
  return true;
}

// Counts the other side's discs that a disc on this square would trap in one direction.
int countTrapped(int square, int right, int down, Disc side) {
  int column = square % 8, row = square / 8;
  for (int count = 0;; count++) {
    column += right;
    row += down;
    if (column < 0 || column > 7 || row < 0 || row > 7) return 0;
    if (board[8 * row + column] == EMPTY) return 0;
    if (board[8 * row + column] == side) return count;
  }
}

// The eight directions, each as a step to the right and a step down.
const int DIRECTIONS[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

// A move is allowed if it flips at least one disc.
int countFlips(int square, Disc side) {
  if (board[square] != EMPTY) return 0;
  int flips = 0;
  for (auto step : DIRECTIONS) flips += countTrapped(square, step[0], step[1], side);
  return flips;
}

void play(int square, Disc side) {
  board[square] = side;
  for (auto step : DIRECTIONS) {
    int trapped = countTrapped(square, step[0], step[1], side);
    for (int i = 1; i <= trapped; i++) board[square + i * (step[0] + 8 * step[1])] = side;
  }
  showBoard(NO_SQUARE);
}

// The first allowed move after this square, going round the board.
int nextMove(int square, Disc side) {
  for (int i = 1; i <= 64; i++) {
    if (countFlips((square + i) % 64, side) > 0) return (square + i) % 64;
  }
  return NO_SQUARE;
}

bool canMove(Disc side) {
  return nextMove(63, side) != NO_SQUARE;
}

int askForSquare() {
  showScore("Your move");
  int cursor = nextMove(63, YOU);
  showBoard(cursor);
  while (!wasPressed(SELECT_PIN)) {
    if (wasPressed(NEXT_PIN)) {
      cursor = nextMove(cursor, YOU);
      showBoard(cursor);
    }
  }
  return cursor;
}

// The computer takes a corner if it can, and otherwise flips as many discs as possible.
int chooseSquare() {
  showScore("My move");
  delay(500);  // It seems to think.
  int best = 0, bestScore = 0;
  for (int square = 0; square < 64; square++) {
    int score = countFlips(square, COMPUTER);
    bool isCorner = square == 0 || square == 7 || square == 56 || square == 63;
    if (isCorner) score *= 100;
    if (score > bestScore) {
      best = square;
      bestScore = score;
    }
  }
  return best;
}

void setup() {
  Serial.begin(9600);
  // A pressed button joins its pin to ground.
  pinMode(NEXT_PIN, INPUT_PULLUP);
  pinMode(SELECT_PIN, INPUT_PULLUP);
  lcd.begin();
}

void loop() {
  for (Disc &disc : board) disc = EMPTY;
  board[28] = board[35] = YOU;
  board[27] = board[36] = COMPUTER;

  // A side that has no move passes.
  while (canMove(YOU) || canMove(COMPUTER)) {
    if (canMove(YOU)) play(askForSquare(), YOU);
    if (canMove(COMPUTER)) play(chooseSquare(), COMPUTER);
  }
  int lead = countDiscs(YOU) - countDiscs(COMPUTER);
  showScore(lead > 0 ? "You win!" : lead < 0 ? "I win!" : "A draw");
  while (!wasPressed(SELECT_PIN)) {}
}
