import type { Loose } from "../contract";
import { lack } from "./host";

/** Makes an object that takes any chain of properties and calls, so that the app runs on. */
export function inert(onCall = () => {}): Loose {
  return new Proxy(function anything() {}, {
    get: (_, key) => {
      if (key === Symbol.toPrimitive || key === "toJSON") return () => "";
      return key === "then" || typeof key === "symbol" ? undefined : inert(onCall);
    },
    apply: () => {
      onCall();
      return inert(onCall);
    },
    construct: () => inert(onCall),
  });
}

/** Stands in for an object that we lack. Having one is harmless, and using it is noted. */
export const lackingObject = (name: string): Loose => inert(() => lack(name));
