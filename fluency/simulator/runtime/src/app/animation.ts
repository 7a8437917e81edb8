// `wx.createAnimation` and `this.animate`. Each step jumps to its end, since only still pictures are taken.
import type { Fields, Loose } from "../contract";
import { attempt, later } from "../realm/host";
import { names } from "../wx/calls";
import { addStyle } from "./nodes";

const TRANSFORMS = names(`matrix matrix3d rotate rotate3d rotateX rotateY rotateZ scale scale3d scaleX scaleY scaleZ
  skew skewX skewY translate translate3d translateX translateY translateZ`);
const PROPERTIES = names("opacity backgroundColor width height top left bottom right");
const STEP_MS = 400;

function withUnit(name: string, value: unknown): string {
  if (Number.isNaN(Number(value)) || /^(matrix|scale|opacity|rotate3d)/.test(name)) return String(value);
  return `${value}${/^(rotate|skew)/.test(name) ? "deg" : "px"}`;
}

function styleOf(state: Fields): string {
  const valuesOf = (name: string) =>
    [state[name]]
      .flat()
      .map((value) => withUnit(name, value))
      .join(",");
  const transforms = Object.keys(state).filter((name) => TRANSFORMS.includes(name));
  const properties = PROPERTIES.filter((name) => name in state);
  const declarations = properties.map((name) => `${name.replace("Color", "-color")}:${valuesOf(name)}`);
  if (transforms.length)
    declarations.push(`transform:${transforms.map((name) => `${name}(${valuesOf(name)})`).join(" ")}`);
  return declarations.join(";");
}

export function createAnimation(defaults: Fields = {}): Fields {
  const state: Fields = {};
  const actions: Fields[] = [];
  const animation: Fields = {
    step(options: Fields = {}) {
      const { duration = STEP_MS, delay = 0 } = { ...defaults, ...options };
      actions.push({ style: styleOf(state), ms: Number(duration) + Number(delay) });
      return animation;
    },
    export: () => ({ actions: actions.splice(0) }),
  };
  for (const name of [...TRANSFORMS, ...PROPERTIES]) {
    animation[name] = (...values: unknown[]) => {
      state[name] = values;
      return animation;
    };
  }
  return animation;
}

export function applyAnimation(node: Loose, exported: Loose): void {
  let elapsed = 0;
  for (const { style, ms } of exported?.actions ?? []) {
    later(() => addStyle(node, style), elapsed);
    elapsed += ms;
  }
}

export const animationMethods = {
  animate(this: Loose, selector: string, keyframes: Fields[], ms: number, done?: unknown): void {
    // A fourth argument that is no function ties the animation to scrolling, which has not begun.
    const state = typeof done === "object" ? keyframes[0] : Object.assign({}, ...keyframes);
    for (const node of this._$.getShadowRoot().querySelectorAll(selector)) addStyle(node, styleOf(state ?? {}));
    later(() => attempt(done), ms);
  },
  clearAnimation(this: Loose, selector: string, ...rest: unknown[]): void {
    for (const node of this._$.getShadowRoot().querySelectorAll(selector)) addStyle(node, "");
    later(() => attempt(rest.at(-1)));
  },
};
