// A card's payload, and whether the page made any use of it.
import type { Unshown } from "../contract";
import { copy } from "../realm/host";

/** Ids and flags are for code. Chinese is there to be shown. */
const FOR_PEOPLE = /\p{Script=Han}{2}/u;

function valuesIn(value: unknown): string[] {
  return value && typeof value === "object" ? Object.values(value).flatMap(valuesIn) : [String(value)];
}

export class Payload {
  private wasRead = false;

  constructor(private readonly value: unknown) {}

  /** Gives a listener its own copy. Apps keep every payload for later, so only reading a field counts as use. */
  handOut(): unknown {
    const own = copy(this.value ?? undefined);
    if (!own || typeof own !== "object") return own;
    return new Proxy(own, {
      get: (fields, name) => {
        this.wasRead ||= Object.hasOwn(fields, name);
        return Reflect.get(fields, name);
      },
    });
  }

  /** The page may get the same data from its query, from storage or from a server, and then it shows some of it. */
  unshown(query: string[], hasEmptyField: boolean): Unshown | undefined {
    if (this.wasRead || typeof this.value !== "object") return undefined;
    const words = valuesIn(this.value).filter((each) => FOR_PEOPLE.test(each));
    const message = words.find((each) => !query.includes(each));
    const text = document.body.textContent ?? "";
    if (!message || words.some((each) => text.includes(each))) return undefined;
    return { cause: hasEmptyField ? "payload-ignored" : "payload-unused", message };
  }
}
