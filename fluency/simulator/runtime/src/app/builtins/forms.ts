import { element, styled } from "../../dom";
import { inPixels } from "../nodes";
import { fill, scopedClasses, slot, type Widget } from "./widget";

const GREEN = "#07c160";

/** The text stands outside a shadow tree, so that the page's `placeholder-class` reaches it. */
const field: Widget = (self, { value, placeholder, placeholderClass, placeholderStyle, password }) => {
  const typed = String(value ?? "");
  const text = element("", typed ? (password ? "•".repeat(typed.length) : typed) : String(placeholder ?? ""));
  if (!typed) {
    text.className = `placeholder ${scopedClasses(self, placeholderClass ?? "input-placeholder")}`;
    text.style.cssText = inPixels(placeholderStyle);
  }
  self.querySelector(":scope > div")?.remove();
  self.append(text);
};

const choice =
  (shape: string): Widget =>
  (self, { checked, color }) => {
    const mark = styled(element(checked ? `${shape} checked` : shape), { color: color || GREEN });
    fill(self, mark, slot());
  };

function bar(share: number, color: string, rest: string, height: number): HTMLElement {
  const filled = `${Math.min(100, Math.max(0, 100 * share || 0))}%`;
  const track = styled(element("bar"), {
    height: `${height}px`,
    background: `linear-gradient(90deg, ${color} ${filled}, ${rest} 0)`,
  });
  track.style.setProperty("--filled", filled);
  return track;
}

const slider: Widget = (self, { min = 0, max = 100, value = 0, activeColor, backgroundColor, showValue }) => {
  const track = bar((value - min) / (max - min), activeColor || GREEN, backgroundColor || "#e9e9e9", 2);
  track.append(element("handle"));
  fill(self, track, Boolean(showValue) && element("reading", String(value)));
};

const progress: Widget = (self, { percent = 0, activeColor, color, backgroundColor, strokeWidth = 6, showInfo }) => {
  const height = Number.parseFloat(inPixels(strokeWidth));
  const track = bar(percent / 100, activeColor || color || GREEN, backgroundColor || "#ebebeb", height);
  fill(self, track, Boolean(showInfo) && element("reading", `${percent}%`));
};

/** Each column is moved so that its chosen row lies in the middle. */
const pickerView: Widget = (self, { value }) => {
  const columns = [...self.querySelectorAll<HTMLElement>("wx-picker-view-column")];
  for (const [at, column] of columns.entries()) column.style.setProperty("--chosen", String(value?.[at] ?? 0));
};

export const formWidgets: Record<string, Widget> = {
  input: field,
  textarea: field,
  editor: field,
  checkbox: choice("checkbox"),
  radio: choice("radio"),
  switch: (self, properties) => choice(properties.type === "checkbox" ? "checkbox" : "switch")(self, properties),
  slider,
  progress,
  "picker-view": pickerView,
};
