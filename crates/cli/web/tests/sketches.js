// Tiny sketches for an Uno, written as opcode words, and a way to drop one on the page.

const [UCSR0A, UCSR0B, UBRR0L, UDR0, EEDR] = [0xc0, 0xc1, 0xc4, 0xc6, 0x40];
/** `rjmp` to itself, and a word that is no instruction. */
const [FOR_EVER, NONSENSE] = [0xcfff, 0x0001];

/** @param {number} register @param {number} byte */
const ldi = (register, byte) => 0xe000 | ((byte & 0xf0) << 4) | ((register - 16) << 4) | (byte & 0x0f);
/** @param {number} address @param {number} byte */
const store = (address, byte) => [ldi(16, byte), 0x9300, address];
/** @param {number} bit */
const waitForUart = (bit) => [0x9110, UCSR0A, 0xff10 | bit, 0xcffc];
/** @param {number} divider Of 1,000,000 baud. */
const openSerial = (divider) => [...store(UBRR0L, divider - 1), ...store(UCSR0B, 0x18)];
/** @param {string} text */
const print = (text) => [...Buffer.from(text)].flatMap((byte) => [...waitForUart(5), ...store(UDR0, byte)]);
/** @param {number[]} words */
const repeat = (words) => [...words, FOR_EVER - words.length];

/** Intel HEX. Where the stack begins tells the chip. @param {number[]} words */
function hex(words, ramEnd = 0x08ff) {
  const start = [ldi(28, ramEnd & 0xff), ldi(29, ramEnd >> 8), 0xbfde, 0xbfcd];
  const bytes = [...start, ...words].flatMap((word) => [word & 0xff, word >> 8]);
  let text = "";
  for (let address = 0; address < bytes.length; address += 16) {
    const data = bytes.slice(address, address + 16);
    const record = [data.length, address >> 8, address & 0xff, 0, ...data];
    record.push(record.reduce((sum, byte) => sum - byte, 0) & 0xff);
    text += `:${Buffer.from(record).toString("hex")}\n`;
  }
  return `${text}:00000001FF\n`;
}

const OVERWRITE_EEPROM = [...store(EEDR, 0x55), 0x9afa, 0x9af9];
const ECHO = repeat([...waitForUart(7), 0x9100, UDR0, 0x9300, UDR0]);

/** It writes to the EEPROM, prints a line and then echoes. @param {string} line */
export const greeter = (line) =>
  hex([...OVERWRITE_EEPROM, ...openSerial(104), ...print(`${line}\n`), ...ECHO]);
export const CRASHER = hex([...openSerial(104), ...print("alive\n\n\n"), NONSENSE]);
export const FLOODER = hex([...openSerial(1), ...repeat(print("x"))]);
export const FOR_A_MEGA = hex([FOR_EVER], 0x21ff);

/** @param {import("playwright-core").Page} page @param {string} name @param {string | Buffer} contents */
export async function drop(page, name, contents, selector = "#scene") {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(contents)]],
  );
  for (const type of ["dragover", "drop"]) await page.dispatchEvent(selector, type, { dataTransfer });
}
