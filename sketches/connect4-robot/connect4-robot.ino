// Connect Four on the robot, for an Uno or a Mega.
// Open the Serial Monitor at 9600 baud, and type a column from 1 to 7.
//
// Something to try: the computer never asks what its disc lets you do next.
// Teach chooseColumn() to avoid a column where you would win right on top.

#include "Robot.h"

const int COLUMNS = 7;
const int ROWS = 6;
const char EMPTY = '.';
const char YOU = 'x';
const char COMPUTER = 'o';

char rack[COLUMNS][ROWS];  // Row 0 is at the bottom.
int height[COLUMNS];       // How many discs each column holds.
int discsPlayed;

// Waits for the next character that is not a space or a line ending.
char readKey() {
  while (true) {
    int key = Serial.read();
    if (key > ' ') return key;
  }
}

void printRack() {
  for (int row = ROWS - 1; row >= 0; row--) {
    for (int column = 0; column < COLUMNS; column++) Serial.print(rack[column][row]);
    Serial.println();
  }
  Serial.println(F("1234567"));
}

// Counts a side's discs in one direction, starting next to a place.
int countFrom(int column, int row, int right, int up, char side) {
  int count = 0;
  while (true) {
    column += right;
    row += up;
    bool inside = column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
    if (!inside || rack[column][row] != side) return count;
    count++;
  }
}

// Would a disc in this column make four in a row?
bool wouldWin(int column, char side) {
  const int DIRECTIONS[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
  int row = height[column];
  for (auto direction : DIRECTIONS) {
    int right = direction[0], up = direction[1];
    int others = countFrom(column, row, right, up, side) + countFrom(column, row, -right, -up, side);
    if (others >= 3) return true;
  }
  return false;
}

int askForColumn() {
  while (true) {
    Serial.println(F("Your column, 1 to 7?"));
    int column = readKey() - '1';
    if (column >= 0 && column < COLUMNS && height[column] < ROWS) return column;
    Serial.println(F("No disc can go there."));
  }
}

// The computer wins if it can, blocks if it must, and otherwise likes the middle.
int chooseColumn() {
  int best = 0, bestScore = -100;
  for (int column = 0; column < COLUMNS; column++) {
    if (height[column] == ROWS) continue;
    int score = -abs(column - 3);
    if (wouldWin(column, YOU)) score += 10;
    if (wouldWin(column, COMPUTER)) score += 20;
    if (score > bestScore) {
      best = column;
      bestScore = score;
    }
  }
  return best;
}

// Plays one disc. Returns true if it wins.
bool play(int column, char side) {
  bool wins = wouldWin(column, side);
  rack[column][height[column]++] = side;
  discsPlayed++;
  lightColumn(column, true);
  moveToColumn(column);
  dropDisc();
  lightColumn(column, false);
  printRack();
  return wins;
}

void playGame() {
  while (discsPlayed < COLUMNS * ROWS) {
    if (play(askForColumn(), YOU)) {
      Serial.println(F("You win!"));
      return;
    }
    if (play(chooseColumn(), COMPUTER)) {
      Serial.println(F("I win!"));
      return;
    }
  }
  Serial.println(F("A draw."));
}

void setup() {
  Serial.begin(9600);
  if (!beginRobot()) {
    Serial.println(F("The motor shield does not answer. Check it, and press reset."));
    while (true) {}
  }
}

void loop() {
  memset(rack, EMPTY, sizeof rack);
  memset(height, 0, sizeof height);
  discsPlayed = 0;

  // Nothing senses the carriage, so a stray key must not start the motor.
  Serial.println(F("Empty the rack, fill the magazine, and slide the carriage to column 1."));
  Serial.println(F("Then type y."));
  while (readKey() != 'y') {}

  holdCarriage();
  playGame();
  moveToColumn(0);
  releaseCarriage();
}
