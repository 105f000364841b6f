// Tic-tac-toe on nine LEDs, for an Uno, a Nano or a Mega.
// You are red. "Next" moves the green cursor, and "place" takes its cell.
//
// Something to try: the computer can be beaten. Find out how, and mend chooseCell().

#include "Leds.h"

const int ROW_PINS[] = {2, 3, 4};
const int NEXT_PIN = 5;
const int PLACE_PIN = 6;

// These LEDs take red first. If red and green come out swapped, yours take green first.
struct Colour {
  byte red, green, blue;
};
const Colour DARK = {0, 0, 0};
const Colour RED = {30, 0, 0};
const Colour GREEN = {0, 30, 0};
const Colour BLUE = {0, 0, 30};

enum Mark { EMPTY, YOU, COMPUTER };
const int NO_CURSOR = -1;

Mark board[9];  // Row by row, from the top left.

void show(int cursor) {
  const Colour MARK_COLOURS[] = {DARK, RED, BLUE};
  for (int row = 0; row < 3; row++) {
    Colour leds[3];
    for (int column = 0; column < 3; column++) {
      int cell = 3 * row + column;
      // Each row's chain starts on the right.
      leds[2 - column] = cell == cursor ? GREEN : MARK_COLOURS[board[cell]];
    }
    sendLeds(ROW_PINS[row], leds, 3);
  }
}

// True once for each press. The waits let the contacts stop bouncing.
bool wasPressed(int pin) {
  if (digitalRead(pin) == LOW) return false;
  delay(20);
  while (digitalRead(pin) == HIGH) {}
  delay(20);
  return true;
}

bool hasLine(Mark mark) {
  const byte LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                            {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
  for (auto line : LINES) {
    if (board[line[0]] == mark && board[line[1]] == mark && board[line[2]] == mark) return true;
  }
  return false;
}

bool wouldWin(int cell, Mark mark) {
  board[cell] = mark;
  bool wins = hasLine(mark);
  board[cell] = EMPTY;
  return wins;
}

int nextEmptyCell(int cell) {
  do {
    cell = (cell + 1) % 9;
  } while (board[cell] != EMPTY);
  return cell;
}

int askForCell() {
  int cursor = nextEmptyCell(8);
  show(cursor);
  while (!wasPressed(PLACE_PIN)) {
    if (wasPressed(NEXT_PIN)) {
      cursor = nextEmptyCell(cursor);
      show(cursor);
    }
  }
  return cursor;
}

// The computer wins if it can, blocks if it must, and otherwise likes the centre and the corners.
int chooseCell() {
  const int WORTH[9] = {2, 1, 2, 1, 3, 1, 2, 1, 2};
  int best = 0, bestScore = 0;
  for (int cell = 0; cell < 9; cell++) {
    if (board[cell] != EMPTY) continue;
    int score = WORTH[cell];
    if (wouldWin(cell, YOU)) score += 10;
    if (wouldWin(cell, COMPUTER)) score += 20;
    if (score > bestScore) {
      best = cell;
      bestScore = score;
    }
  }
  return best;
}

void playGame() {
  for (int turn = 0; turn < 9; turn++) {
    bool yourTurn = turn % 2 == 0;
    if (yourTurn) {
      board[askForCell()] = YOU;
    } else {
      delay(400);  // It seems to think.
      board[chooseCell()] = COMPUTER;
    }
    show(NO_CURSOR);
    if (hasLine(YOU) || hasLine(COMPUTER)) {
      Serial.println(yourTurn ? F("You win!") : F("I win!"));
      return;
    }
  }
  Serial.println(F("A draw."));
}

void setup() {
  Serial.begin(9600);
  // Each button has a resistor that keeps its pin low until it is pressed.
  pinMode(NEXT_PIN, INPUT);
  pinMode(PLACE_PIN, INPUT);
}

void loop() {
  for (Mark &mark : board) mark = EMPTY;
  Serial.println(F("Tic-tac-toe. You are red: press next, then place."));
  playGame();
  Serial.println(F("Press place to play again."));
  while (!wasPressed(PLACE_PIN)) {}
}
