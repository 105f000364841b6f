// The benchmark's sketch. It never sleeps or waits: it sorts, works with floats, and uses the
// robot's LEDs, the ADC and the serial port.

const int COUNT = 100;
long numbers[COUNT];

void setup() {
  Serial.begin(115200);
  for (int pin = 3; pin <= 9; pin++) pinMode(pin, OUTPUT);
}

void loop() {
  for (long &number : numbers) number = random(100000);
  for (int sorted = 1; sorted < COUNT; sorted++) {
    long next = numbers[sorted];
    int place = sorted;
    for (; place > 0 && numbers[place - 1] > next; place--) numbers[place] = numbers[place - 1];
    numbers[place] = next;
  }
  float sum = 0;
  for (int index = 0; index < COUNT; index++) {
    float wave = sin(numbers[index]);
    sum += wave;
    analogWrite(3 + index % 7, 128 + 127 * wave);
  }
  Serial.println(sum + analogRead(A0));
}
