// A 16x2 LCD with an I2C backpack. The LiquidCrystal_I2C and hd44780 libraries can do the same job.

#pragma once

#include <Arduino.h>
#include <Wire.h>

// Print gives it the same print() as Serial has.
class Lcd : public Print {
public:
  void begin() {
    Wire.begin();
    delay(50);  // The LCD wakes up more slowly than the Arduino.
    // The datasheet's way to tell it that bytes will come in two halves.
    const byte START[] = {0x30, 0x30, 0x30, 0x20};
    for (byte half : START) {
      sendHalf(half);
      delay(5);
    }
    send(0x28, COMMAND);  // Two rows.
    send(0x0C, COMMAND);  // Display on.
    send(0x06, COMMAND);  // Write from left to right.
    clear();
  }

  void clear() {
    send(0x01, COMMAND);
    delay(3);
  }

  void setCursor(int column, int row) {
    send(0x80 + 0x40 * row + column, COMMAND);
  }

  size_t write(byte character) override {
    send(character, TEXT);
    return 1;
  }

private:
  static const byte ADDRESS = 0x27;  // Some backpacks are at 0x3F.
  // The backpack's low four pins. The high four carry half a byte.
  static const byte COMMAND = 0x00, TEXT = 0x01, ENABLE = 0x04, BACKLIGHT = 0x08;

  void send(byte value, byte kind) {
    sendHalf((value & 0xF0) | kind);
    sendHalf((value << 4) | kind);
  }

  // The LCD reads the pins as ENABLE goes off again.
  void sendHalf(byte pins) {
    Wire.beginTransmission(ADDRESS);
    Wire.write(pins | BACKLIGHT);
    Wire.write(pins | BACKLIGHT | ENABLE);
    Wire.write(pins | BACKLIGHT);
    Wire.endTransmission();
  }
};
