// A clock that moves only when it is run, so that waiting costs nothing and every run takes the same course.

/** Each reading moves the time a little, or a loop that waits for it to pass would never end. */
const CREEP_MS = 0.002;
/** A run hands control back after this much real time, so that a busy page can be told from a stuck one. */
const SLICE_MS = 300;

interface Timer {
  due: number;
  work: () => void;
  every?: number;
}

/** Lets every promise that can go on do so. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((done) => {
    port1.onmessage = () => done(port1.close());
    port2.postMessage(null);
  });
}

export class Clock {
  /** This is the longest that one task has kept the clock waiting. */
  longestTaskMs = 0;
  private timers = new Map<number, Timer>();
  private lastId = 0;
  private outside: Promise<unknown> = Promise.resolve();

  constructor(public now: number) {}

  read(): number {
    this.now += CREEP_MS;
    return Math.floor(this.now);
  }

  after(ms: number, work: () => void, repeat = false): number {
    const delay = Math.max(Number(ms) || 0, repeat ? 4 : 1);
    this.timers.set(++this.lastId, { due: Math.floor(this.now) + delay, work, every: repeat ? delay : undefined });
    return this.lastId;
  }

  cancel(id: number): void {
    this.timers.delete(id);
  }

  /** Forgets the work of a realm that is gone. */
  reset(): void {
    this.timers.clear();
    this.outside = Promise.resolve();
  }

  sleep(ms: number): Promise<void> {
    return new Promise((wake) => this.after(ms, wake));
  }

  /** Stops the clock until real work is done. The results arrive in the order in which they were asked for. */
  hold<T>(work: Promise<T>): Promise<T> {
    const inOrder = this.outside.then(() => work);
    this.outside = inOrder.catch(() => {});
    return inOrder;
  }

  /** Runs the timers up to `until`, or until `done`. Gives false if it must be called again to get there. */
  async run(until: number, done = () => false, afterTask = () => {}): Promise<boolean> {
    const started = performance.now();
    await this.settle();
    while (!done()) {
      if (performance.now() - started > SLICE_MS) return false;
      const timer = this.takeNext(until);
      this.now = Math.max(this.now, timer?.due ?? until);
      if (!timer) break;
      const before = this.now;
      timer.work();
      await this.settle();
      this.longestTaskMs = Math.max(this.longestTaskMs, this.now - before);
      afterTask();
    }
    return true;
  }

  private takeNext(until: number): Timer | undefined {
    let next: [number, Timer] | undefined;
    for (const entry of this.timers) {
      if (entry[1].due <= until && (!next || entry[1].due < next[1].due)) next = entry;
    }
    if (!next) return undefined;
    const [id, timer] = next;
    if (timer.every) this.timers.set(id, { ...timer, due: Math.max(timer.due, Math.floor(this.now)) + timer.every });
    else this.timers.delete(id);
    return timer;
  }

  private async settle(): Promise<void> {
    let awaited: unknown;
    while (awaited !== this.outside) {
      awaited = this.outside;
      await awaited;
      await nextTask();
    }
  }
}
