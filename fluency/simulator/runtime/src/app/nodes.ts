// Between glass-easel's nodes and the DOM's elements.
import type { Fields, Loose } from "../contract";
import { host } from "../realm/host";
import { forScreen } from "../wxss";

/** glass-easel joins several pieces into an element's style. The template's own is piece 0. */
const ADDED_STYLE = 3;

/** A component with a virtual host has no element, so its first child stands for it. */
export function domOf(node: Loose): HTMLElement {
  const first = node.getShadowRoot?.()?.childNodes[0] ?? node.childNodes?.[0];
  return node.getBackendElement() ?? (first ? domOf(first) : document.createElement("div"));
}

export const nodeOf = (element: Element): Loose => Reflect.get(element, "__wxElement");

export const inPixels = (style: unknown): string => forScreen(String(style ?? ""), host.phone.screen.width);

/** Sets the style that a script lays over the template's. */
export const addStyle = (node: Loose, style: string): void => node.setNodeStyle(inPixels(style), ADDED_STYLE);

export const dashed = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
export const declarations = (style: Fields) =>
  Object.entries(style)
    .map(([name, value]) => `${dashed(name)}:${value}`)
    .join(";");
