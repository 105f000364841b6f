// Sends colours to a chain of WS2812 LEDs ("NeoPixels") from a 16 MHz Uno, Nano or Mega.
// The Adafruit NeoPixel and FastLED libraries can do the same job.

#pragma once

#include <Arduino.h>

// Each bit is one pulse: 0.3 microseconds for a 0, and 0.8 for a 1.
// That is too quick for digitalWrite(), so this is assembly, in which each cycle can be counted.
inline void sendLedByte(volatile byte *port, byte high, byte low, byte value) {
  byte bitsLeft = 8;
  asm volatile(
    "1: st %a[port], %[high]  \n"  // The pulse starts.
    "   rjmp .+0              \n"  // Each of these waits two cycles.
    "   sbrs %[value], 7      \n"
    "   st %a[port], %[low]   \n"  // A 0 ends here, after 5 cycles.
    "   lsl %[value]          \n"
    "   rjmp .+0              \n"
    "   rjmp .+0              \n"
    "   rjmp .+0              \n"
    "   st %a[port], %[low]   \n"  // A 1 ends here, after 13.
    "   rjmp .+0              \n"
    "   dec %[bitsLeft]       \n"
    "   brne 1b               \n"
    : [value] "+&r"(value), [bitsLeft] "+&r"(bitsLeft)
    : [port] "e"(port), [high] "r"(high), [low] "r"(low));
}

// Each LED takes three bytes, and passes the rest on to the next.
void sendLeds(int pin, const void *colours, int ledCount) {
  pinMode(pin, OUTPUT);
  delayMicroseconds(300);  // A pause tells the LEDs that new colours follow.
  volatile byte *port = portOutputRegister(digitalPinToPort(pin));
  byte mask = digitalPinToBitMask(pin);
  const byte *bytes = (const byte *)colours;
  noInterrupts();  // An interrupt would look like such a pause.
  byte high = *port | mask, low = *port & ~mask;
  for (int i = 0; i < 3 * ledCount; i++) sendLedByte(port, high, low, bytes[i]);
  interrupts();
}
