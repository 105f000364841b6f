// The robot's stepper, servo and LEDs, with no library to install.
// Adafruit's Motor Shield V2 library and the Servo library can do the same jobs.

#pragma once

#include <Arduino.h>
#include <Wire.h>

const int FIRST_LED_PIN = 3;  // Columns 1 to 7 are on D3 to D9.
const int SERVO_PIN = 10;
const int STEPS_PER_COLUMN = 230;

// The shield's PCA9685 chip, and its registers.
const byte SHIELD = 0x60;
const byte MODE = 0x00;
const byte FIRST_CHANNEL = 0x06;
const byte PRESCALE = 0xFE;

int carriageStep = 0;  // Steps from column 1.

bool setRegister(byte address, byte value) {
  Wire.beginTransmission(SHIELD);
  Wire.write(address);
  Wire.write(value);
  return Wire.endTransmission() == 0;
}

// Sends current through each coil forwards (1), backwards (-1) or not at all (0).
void setCoils(int a, int b) {
  // Channels 2 to 7 work the terminals M3 and M4.
  bool channels[] = {a != 0, a < 0, a > 0, b > 0, b < 0, b != 0};
  Wire.beginTransmission(SHIELD);
  Wire.write(FIRST_CHANNEL + 4 * 2);
  for (bool on : channels) {
    const byte ALWAYS_ON[] = {0, 0x10, 0, 0}, ALWAYS_OFF[] = {0, 0, 0, 0x10};
    Wire.write(on ? ALWAYS_ON : ALWAYS_OFF, 4);
  }
  Wire.endTransmission();
}

// The coils go through four patterns in turn, and each change is one step.
void powerCoils() {
  const int PATTERNS[4][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
  setCoils(PATTERNS[carriageStep % 4][0], PATTERNS[carriageStep % 4][1]);
}

// Call this with the carriage at column 1.
void holdCarriage() {
  carriageStep = 0;
  powerCoils();
  delay(100);
}

void releaseCarriage() {
  setCoils(0, 0);
}

// Columns count from 0 here.
void moveToColumn(int column) {
  int goal = column * STEPS_PER_COLUMN;
  while (carriageStep != goal) {
    carriageStep += carriageStep < goal ? 1 : -1;
    powerCoils();
    delay(3);  // With the message to the shield, about 180 steps a second. Much faster stalls it.
  }
  delay(100);  // The carriage stops shaking.
}

// A servo reads its angle from the width of a pulse, which comes every 20 ms.
void turnServo(int angle) {
  int width = map(angle, 0, 180, 544, 2400);
  for (int pulse = 0; pulse < 35; pulse++) {
    noInterrupts();  // An interrupt would stretch the pulse, and the servo would twitch.
    digitalWrite(SERVO_PIN, HIGH);
    delayMicroseconds(width);
    digitalWrite(SERVO_PIN, LOW);
    interrupts();
    delay(18);
  }
}

void dropDisc() {
  turnServo(170);  // The disc falls.
  turnServo(40);   // The next one slides into the slot.
  turnServo(70);
}

void lightColumn(int column, bool on) {
  digitalWrite(FIRST_LED_PIN + column, on);
}

// Returns false if there is no shield.
bool beginRobot() {
  for (int column = 0; column < 7; column++) pinMode(FIRST_LED_PIN + column, OUTPUT);
  pinMode(SERVO_PIN, OUTPUT);
  Wire.begin();
  if (!setRegister(MODE, 0x20)) return false;  // Wake up.
  delay(1);
  releaseCarriage();  // The shield keeps its coils on through a reset.
  setRegister(MODE, 0x30);   // Sleep, since only then can the next register be set.
  setRegister(PRESCALE, 3);  // Update the outputs as often as possible.
  setRegister(MODE, 0x20);
  delay(1);
  return true;
}
