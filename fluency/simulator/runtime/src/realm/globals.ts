// Makes a browser frame look like WeChat's JavaScript context, with our clock and a seeded `Math.random`.
import type { Loose } from "../contract";
import { attempt, host } from "./host";

const FRAME_MS = 16;
/** The driver blocks the network itself. These go so that code which looks for them finds what it would on a phone. */
const WAYS_OUT = /^(fetch|XMLHttpRequest|WebSocket.*|WebTransport|EventSource|(webkit)?RTC.*|(Shared)?Worker|open)$/;

/** This is the Mulberry32 generator. */
function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const timers: number[] = [];

/** Cancels what earlier pages left waiting, so that a pop-up of theirs is not blamed on the next page. */
export function forgetTimers(): void {
  for (const id of timers.splice(0)) host.clock.cancel(id);
}

function installTime(): void {
  const { clock } = host;
  const started = clock.now;
  const timer =
    (repeat: boolean) =>
    (work: unknown, ms = 0, ...parameters: unknown[]) => {
      const id = clock.after(ms, () => attempt(work, undefined, ...parameters), repeat);
      timers.push(id);
      return id;
    };
  const cancel = (id: number) => clock.cancel(id);
  const ClockDate = new Proxy(Date, {
    construct: (real, parts, target) => Reflect.construct(real, parts.length ? parts : [clock.read()], target),
    apply: (real) => new real(clock.read()).toString(),
  });
  Date.now = () => clock.read();
  Date.prototype.constructor = ClockDate;
  performance.now = () => clock.read() - started;
  Object.assign(globalThis, {
    Date: ClockDate,
    setTimeout: timer(false),
    setInterval: timer(true),
    requestAnimationFrame: (work: unknown) => timer(false)(work, FRAME_MS, clock.now - started + FRAME_MS),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
  });
}

export function installGlobals(): void {
  installTime();
  // The app's own line may lie under many of the engine's.
  Error.stackTraceLimit = 50;
  Math.random = seeded(host.seed);
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (WAYS_OUT.test(name)) Reflect.deleteProperty(globalThis, name);
  }
  // Every message would cost a trip to the driver.
  for (const name of Object.keys(console)) (console as Loose)[name] = () => {};
  addEventListener("error", (event) => host.log().error(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => host.log().error(event.reason));
  Object.assign(globalThis, { global: {}, __wxConfig: { envVersion: "release", pages: [...host.pages()] } });
}
