import type { Loose } from "../contract";
import type { Host } from "../host/realms";

/** The top window leaves this here before the realm's bundle runs. */
export const host: Host = Reflect.get(globalThis, "handover");

export function handBack(realm: object): void {
  Object.assign(globalThis, { handover: realm });
}

/** Gives the line of the app's code that led here. */
export const here = () => host.failureOf(new Error());

export const lack = (name: string): void => host.log().lack(name);

/** Copies a value as it would cross between WeChat's threads, and makes it an object of this realm. */
export const copy = <T>(value: T): T => (value === undefined ? value : JSON.parse(JSON.stringify(value) ?? "null"));

/** Runs a function of the app's, if it is one. What it throws is noted, and stops nothing else. */
export function attempt(work: unknown, self?: unknown, ...parameters: unknown[]): Loose {
  try {
    return typeof work === "function" ? work.apply(self, parameters) : undefined;
  } catch (error) {
    host.log().error(error);
  }
}

/** WeChat binds the methods of an app and of a page. Unlike `bind`, this keeps a function's own properties. */
export const bound = (method: Loose, self: unknown): unknown =>
  new Proxy(method, { apply: (target, _, parameters) => Reflect.apply(target, self, parameters) });

export const later = (work: () => unknown, ms = 0): number => host.clock.after(ms, () => attempt(work));
