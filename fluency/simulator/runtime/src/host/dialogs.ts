// What WeChat draws over a page.
import type { Failure } from "../contract";
import { element, styled } from "../dom";

export interface Button {
  text: string;
  color?: string;
}

export interface Dialog {
  /** It names the call that raised the dialog. */
  type: string;
  form: "modal" | "menu" | "prompt" | "toast";
  title: string;
  content?: string;
  buttons?: Button[];
  icon?: string;
  /** A prompt asks for this, and a plan can grant it. */
  scope?: string;
  /** A plain toast takes no taps and soon goes, so it is drawn but is no evidence. */
  blocks: boolean;
  /** It is the line of the app that made the call. */
  place?: Failure;
}

export function messageOf({ form, scope, title, content, buttons = [] }: Dialog): string {
  const items = form === "menu" ? buttons.slice(0, -1).map(({ text }) => text) : [];
  return [title, content, ...items, scope && `(${scope})`].filter(Boolean).join(" ");
}

export function drawDialog({ form, title, content, buttons = [], icon }: Dialog): HTMLElement {
  const drawn = buttons.map(({ text, color = "" }) => styled(element("button", text), { color }));
  const box = element(
    icon ? "box with-icon" : "box",
    icon && element(`icon ${icon}`),
    title && element("heading", title),
    content && element("content", content),
    drawn.length > 0 && element("buttons", ...drawn),
  );
  return element(`layer ${form}`, box);
}
