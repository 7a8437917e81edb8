import type { Fields } from "../../contract";
import { later } from "../../realm/host";
import { nodeOf } from "../nodes";
import insideStyles from "./inside.css";

/** Draws a built-in component. It is called again whenever a property changes. */
export type Widget = (self: HTMLElement, properties: Fields) => void;

const sheet = new CSSStyleSheet();
sheet.replaceSync(insideStyles);

/** Puts the component's own parts in a shadow tree, where the page's styles do not reach them. */
export function fill(self: HTMLElement, ...parts: (Node | false)[]): void {
  const root = self.shadowRoot ?? self.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.replaceChildren(...parts.filter((part) => part !== false));
}

export const slot = (name = ""): HTMLSlotElement => Object.assign(document.createElement("slot"), { name });

export function emit(self: HTMLElement, event: string, detail: Fields): void {
  later(() => nodeOf(self).triggerEvent(event, detail));
}

/** Gives the DOM's names for classes that the template names, as the component's style scope has them. */
export function scopedClasses(self: HTMLElement, classes: unknown): string {
  const owner = nodeOf(self).ownerShadowRoot.getHostNode();
  const { styleScope, extraStyleScope } = owner.getComponentOptions();
  const scopes = [styleScope, extraStyleScope].filter((scope) => scope != null);
  const prefixes = scopes.map((scope) => owner.getOwnerSpace().styleScopeManager.queryName(scope));
  const names = String(classes ?? "")
    .split(/\s+/)
    .filter(Boolean);
  return names.flatMap((name) => prefixes.map((prefix) => (prefix ? `${prefix}--${name}` : name))).join(" ");
}
