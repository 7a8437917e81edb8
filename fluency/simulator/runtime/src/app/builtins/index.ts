// WeChat's built-in components. Most need only styles.css, and the rest are drawn by a widget.
import type { Fields } from "../../contract";
import { attempt, host } from "../../realm/host";
import { nodeOf } from "../nodes";
import { contentWidgets } from "./content";
import { formWidgets } from "./forms";
import { mediaWidgets } from "./media";

const WIDGETS = new Map(Object.entries({ ...contentWidgets, ...formWidgets, ...mediaWidgets }));

const properties = new WeakMap<Element, Fields>();
const stale = new Set<HTMLElement>();

export const propertiesOf = (element: Element): Fields => properties.get(element) ?? {};

/** Widgets are drawn after the template has set all of their properties and children. */
function redraw(element: HTMLElement): void {
  if (!stale.size) queueMicrotask(drawStale);
  stale.add(element);
}

function drawStale(): void {
  const elements = [...stale];
  stale.clear();
  for (const element of elements) {
    // A custom component may have the name of a built-in one.
    if (!nodeOf(element)?.getShadowRoot)
      attempt(WIDGETS.get(element.localName.slice("wx-".length)), null, element, propertiesOf(element));
  }
  host.touch();
}

/** Every tag gets a prefix, or the browser would take `input`, `button` and `image` for its own. */
export function createElement(tag: string): HTMLElement {
  const element = document.createElement(`wx-${tag}`);
  if (WIDGETS.has(tag)) {
    properties.set(element, {});
    redraw(element);
  }
  return element;
}

export function setProperty(element: HTMLElement, name: string, value: unknown): void {
  // Style sheets take an attribute that is present for true.
  if (!value && name !== "hidden") element.removeAttribute(name);
  const known = properties.get(element);
  if (!known) return;
  known[name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())] = value ?? undefined;
  redraw(element);
}
