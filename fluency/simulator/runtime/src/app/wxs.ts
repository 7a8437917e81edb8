// WXS, the small language of templates. It is JavaScript with a few names of its own.
import type { Fields, Loose } from "../contract";
import { host } from "../realm/host";
import { run } from "../realm/modules";
import { addStyle, dashed, declarations, domOf } from "./nodes";

const modules = new Map<string, { exports: Loose }>();

// In WXS, a value's `constructor` is the name of its type.
Object.defineProperty(Object.prototype, "wxsConstructor", {
  get(this: unknown) {
    return Object.prototype.toString.call(this).slice("[object ".length, -1);
  },
});

/** A module that stands inside a template comes with its code, and is not shared. */
export function loadWxs(path: string, inline?: string): Loose {
  const known = modules.get(path);
  if (known) return known.exports;
  const module = { exports: {} };
  if (inline === undefined) modules.set(path, module);
  run(path, (inline ?? host.read(path)).replace(/\.constructor\b/g, ".wxsConstructor"), {
    module,
    exports: module.exports,
    getDate: (...parts: []) => new Date(...parts),
    getRegExp: (pattern: string, flags?: string) => new RegExp(pattern, flags),
    require(name: string) {
      const found = host.find(path, name, ["", ".wxs"]);
      if (!found) throw host.notFound(path, name);
      return loadWxs(found);
    },
  });
  return module.exports;
}

const states = new WeakMap<object, Fields>();

/** Gives the handle through which WXS reaches a node. */
export function descriptorOf(node: Loose): Fields | null {
  if (!node) return null;
  const inside = node.getShadowRoot?.() ?? node;
  const chained = (work: (value: Loose) => void) => (value: unknown) => {
    work(value);
    return descriptorOf(node);
  };
  return {
    selectComponent: (selector: string) => descriptorOf(inside.querySelector(selector)),
    selectAllComponents: (selector: string) => inside.querySelectorAll(selector).map(descriptorOf),
    setStyle: chained((style) => addStyle(node, typeof style === "string" ? style : declarations(style ?? {}))),
    addClass: chained((name) => node.classList?.toggle(name, true)),
    removeClass: chained((name) => node.classList?.toggle(name, false)),
    hasClass: (name: string) => node.classList?.contains(name),
    getDataset: () => node.dataset,
    getState: () => states.get(node) ?? states.set(node, {}).get(node),
    callMethod: (name: string, value: unknown) => void setTimeout(() => node.getMethodCaller?.()[name]?.(value)),
    triggerEvent: (name: string, detail: unknown) => node.triggerEvent(name, detail),
    getComputedStyle: (names: string[]) =>
      Object.fromEntries(names.map((name) => [name, getComputedStyle(domOf(node)).getPropertyValue(dashed(name))])),
    getBoundingClientRect: () => domOf(node).getBoundingClientRect().toJSON(),
    requestAnimationFrame: (work: () => void) => requestAnimationFrame(work),
    setTimeout: (work: () => void, ms: number) => setTimeout(work, ms),
    clearTimeout: (id: number) => clearTimeout(id),
  };
}
