// Skyline's worklets. No gesture comes and nothing is eased, so each animated style follows its values at once.
import type { Fields, Loose } from "../contract";
import { attempt, later } from "../realm/host";
import { inert } from "../realm/lacking";
import { names } from "../wx/calls";
import { addStyle, declarations } from "./nodes";

const updates: (() => void)[] = [];
let scheduled = false;

function updateStyles(): void {
  if (scheduled) return;
  scheduled = true;
  later(() => {
    for (const update of updates) attempt(update);
    scheduled = false;
  });
}

function shared(first: unknown): Fields {
  let current = first;
  return {
    get value() {
      return current;
    },
    set value(next) {
      current = next;
      updateStyles();
    },
  };
}

const same = (value: unknown) => value;

export const worklet = {
  shared,
  derived: (compute: () => unknown) => Object.defineProperty({}, "value", { get: compute }),
  ...Object.fromEntries(names("timing spring repeat runOnJS runOnUI").map((name) => [name, same])),
  delay: (_: number, value: unknown) => value,
  sequence: (...values: unknown[]) => values.at(-1),
  ...Object.fromEntries(names("Easing decay cancelAnimation scrollViewContext").map((name) => [name, inert()])),
};

export function applyAnimatedStyle(this: Loose, selector: string, style: () => Fields): void {
  updates.push(() => {
    const node = this._$.getShadowRoot().querySelector(selector);
    if (node) addStyle(node, declarations(style.call(this)));
  });
  updateStyles();
}
