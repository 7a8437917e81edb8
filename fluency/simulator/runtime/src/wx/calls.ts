// The two conventions of `wx`: calls that answer later, and listeners.
import type { Fields, Loose } from "../contract";
import { attempt, host, lack } from "../realm/host";
import { inert, lackingObject } from "../realm/lacking";

/** Makes the call's work end in its `fail`. */
export function refuse(reason: string): never {
  throw new Error(reason);
}

/** A prompt waits for the user, who never answers: an answer could place an order. */
export const unanswered = new Promise<never>(() => {});

type Work = (options: Fields) => unknown;

/** Makes a call that takes `success`, `fail` and `complete`, or gives a promise when it has none of them. */
export function asyncCall(name: string, work: Work): (options?: Fields) => Loose {
  async function outcome(options: Fields): Promise<Fields> {
    try {
      const value = await work(options);
      await host.clock.sleep(0);
      return { errMsg: `${name}:ok`, ...(value as object) };
    } catch (error) {
      // This is no refusal but a slip, which may be ours.
      if (error instanceof TypeError) host.log().error(error);
      await host.clock.sleep(0);
      throw { errMsg: `${name}:fail ${(error as Error).message}` };
    }
  }
  return (given) => {
    const options = given ?? {};
    const { success, fail, complete } = options;
    const answer = outcome(options);
    if (!success && !fail && !complete) return answer;
    const tell = (callback: unknown) => (value: Fields) => {
      attempt(callback, options, value);
      attempt(complete, options, value);
    };
    answer.then(tell(success), tell(fail));
  };
}

export const asyncCalls = (works: Record<string, Work>): Fields =>
  Object.fromEntries(Object.entries(works).map(([name, work]) => [name, asyncCall(name, work)]));

export const names = (list: string): string[] => list.trim().split(/\s+/);

/** Makes calls that succeed and change nothing that a first screen shows. */
export const quietCalls = (list: string): Fields =>
  asyncCalls(Object.fromEntries(names(list).map((name) => [name, () => {}])));

export class Listeners {
  readonly all = new Set<unknown>();

  /** Gives `onName` and `offName`. */
  calls(name: string): Fields {
    return {
      [`on${name}`]: (listener: unknown) => void this.all.add(listener),
      [`off${name}`]: (listener?: unknown) => void (listener ? this.all.delete(listener) : this.all.clear()),
    };
  }

  tell(...parameters: unknown[]): void {
    for (const listener of [...this.all]) attempt(listener, undefined, ...parameters);
  }
}

export function lackingCall(name: string, owner = "wx"): (options?: Fields) => Loose {
  const whole = `${owner}.${name}`;
  if (/^create|(Manager|Context)$/.test(name)) return () => lackingObject(whole);
  const failing = name.endsWith("Sync") ? inert() : asyncCall(name, () => refuse("not simulated"));
  return (options) => {
    lack(whole);
    return failing(options);
  };
}

/** Adds the documented calls that are not in `simulated`. No event comes unasked, so their listeners are harmless. */
export function completed(simulated: Fields, absent: (name: string) => boolean = () => false): Fields {
  const rest = DOCUMENTED_CALLS.filter((name) => !absent(name));
  const standIn = (name: string) => (/^(on|off)[A-Z]/.test(name) ? () => {} : lackingCall(name));
  return { ...Object.fromEntries(rest.map((name) => [name, standIn(name)])), ...simulated };
}
