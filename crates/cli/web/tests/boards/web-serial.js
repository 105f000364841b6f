// A stand-in for `navigator.serial`, with Chromium's errors and its rules for streams.

/** Runs in the page, before its own scripts. It asks cable.js through `usbCable`. */
export function installStandIn() {
  if (window !== window.top) return;
  const failure = (name, message) => new DOMException(message, name);
  const lost = () => failure("NetworkError", "The device has been lost.");
  const serial = new EventTarget();
  /** The board that is plugged in. Each plugging makes a new one. */
  let port;
  let [allowed, inStep, hasAsked] = [false, false, false];

  class Port extends EventTarget {
    connected = true;
    #usbId;
    #isOpen = false;
    #readable = null;
    #writable = null;
    #incoming;
    #outgoing;

    constructor(usbId) {
      super();
      this.#usbId = usbId;
    }

    getInfo = () => ({ usbVendorId: this.#usbId[0], usbProductId: this.#usbId[1] });

    async open({ baudRate }) {
      if (this.#isOpen) throw failure("InvalidStateError", "The port is already open.");
      this.#isOpen = this.connected && (await ask("open", baudRate));
      if (!this.#isOpen) throw failure("NetworkError", "Failed to open serial port.");
    }

    async close() {
      if (!this.#isOpen) throw failure("InvalidStateError", "The port is already closed.");
      if (this.#readable?.locked || this.#writable?.locked) throw new TypeError("A stream is locked.");
      [this.#isOpen, this.#readable, this.#writable] = [false, null, null];
      if (this.connected) await ask("close");
    }

    async setSignals(signals) {
      if (!this.#isOpen) throw failure("InvalidStateError", "The port is closed.");
      if (this.connected) await ask("signals", signals);
      if (!this.connected) throw failure("NetworkError", "Failed to set control signals.");
    }

    get readable() {
      if (!this.#isOpen || !this.connected) return null;
      return (this.#readable ??= new ReadableStream({
        start: (controller) => void (this.#incoming = controller),
        cancel: () => void (this.#readable = null),
      }));
    }

    get writable() {
      if (!this.#isOpen || !this.connected) return null;
      return (this.#writable ??= new WritableStream({
        start: (controller) => void (this.#outgoing = controller),
        write: async (bytes) => {
          await ask("write", String.fromCharCode(...bytes));
          if (!this.connected) throw lost();
        },
        close: () => void (this.#writable = null),
        abort: () => void (this.#writable = null),
      }));
    }

    /** Bytes come in pieces that mean nothing, as USB packets do. */
    receive(text) {
      const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
      for (let at = 0; at < bytes.length && this.readable; at += 32)
        this.#incoming.enqueue(bytes.slice(at, at + 32));
    }

    lose() {
      this.connected = false;
      if (this.#readable) this.#incoming.error(lost());
      if (this.#writable) this.#outgoing.error(lost());
      [this.#readable, this.#writable] = [null, null];
    }
  }

  /** A port's events bubble up to `navigator.serial`. */
  function announce(type, target) {
    target.dispatchEvent(new Event(type));
    serial.dispatchEvent(Object.defineProperty(new Event(type), "target", { value: target }));
  }

  async function ask(...request) {
    const news = await window.usbCable(...request);
    inStep = news.inStep;
    if (port && !news.plugged) {
      const gone = port;
      port = undefined;
      gone.lose();
      if (allowed) announce("disconnect", gone);
      allowed &&= news.remembered;
    } else if (!port && news.plugged) {
      port = new Port(news.usbId);
      if (allowed && hasAsked) announce("connect", port);
    }
    hasAsked = true;
    port?.receive(news.bytes);
    return news.result;
  }
  window.askCable = ask;

  serial.getPorts = async () => (await ask("news"), allowed && port ? [port] : []);
  serial.requestPort = async ({ filters = [] } = {}) => {
    if (!navigator.userActivation.isActive)
      throw failure("SecurityError", "Must be handling a user gesture.");
    const refusal = await ask("choose");
    const fits = (filter) => Object.entries(filter).every(([key, id]) => port.getInfo()[key] === id);
    if (refusal || !port || (filters.length > 0 && !filters.some(fits)))
      throw failure(refusal ?? "NotFoundError", "No port selected by the user.");
    allowed = true;
    return port;
  };
  // A new tab may run this twice: for its blank page, and for the one that it then loads.
  Object.defineProperty(navigator, "serial", { value: serial, configurable: true });
  // A browser closes the ports of a page that goes.
  addEventListener("pagehide", () => port?.readable && window.usbCable("close"));

  // While the board keeps step with the page, a timer fires only once the board has lived that long.
  const [realSetTimeout, realClearTimeout] = [setTimeout, clearTimeout];
  const pending = new Set();
  let clock = 0;
  window.setTimeout = (action, ms = 0, ...values) => {
    const due = clock + Math.ceil(ms);
    const fire = async () => {
      const behind = due - clock;
      clock = Math.max(clock, due);
      if (inStep && behind > 1) await ask("wait", behind);
      if (pending.delete(timer)) action(...values);
    };
    const timer = realSetTimeout(fire, ms);
    pending.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (pending.delete(timer), realClearTimeout(timer));
}
