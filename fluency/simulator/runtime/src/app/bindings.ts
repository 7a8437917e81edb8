// Stands between a compiled template and glass-easel, for what WeChat adds to every node.
import { glassEasel } from "glass-easel-miniprogram-adapter";
import type { Fields, Loose } from "../contract";
import { attempt, later } from "../realm/host";
import { applyAnimation } from "./animation";
import { setProperty } from "./builtins";
import { inPixels } from "./nodes";
import { descriptorOf, loadWxs } from "./wxs";

const LISTENER = /^(capture-?)?(bind|catch)/;
const END_EVENT = /^(transition|animation)end$/;

const adapted = new WeakSet<object>();

/** The compiled code sets attributes with `r`, styles with `y`, listeners with `v` and WXS observers with `p`. */
function adapt(setters: Loose): void {
  if (adapted.has(setters)) return;
  adapted.add(setters);
  const { r: attribute, y: style, v: listener, p: observer } = setters;
  setters.y = (node: Loose, value: unknown) => style(node, typeof value === "string" ? inPixels(value) : value);
  setters.r = (node: Loose, name: string, value: unknown, ...rest: unknown[]) => {
    const native = glassEasel.NativeNode.isNativeNode(node);
    const declared = !native && glassEasel.Component.hasProperty(node, name);
    if (name === "hidden" && !declared) node.getBackendElement()?.toggleAttribute("hidden", Boolean(value));
    else if (name === "animation" && !declared) applyAnimation(node, value);
    else attribute(node, name, value, ...rest);
    const element: Loose = native && node.getBackendElement();
    if (element && !LISTENER.test(name)) setProperty(element, name, value);
  };
  setters.v = (node: Loose, event: string, handler: Loose, ...rest: unknown[]) => {
    if (handler && END_EVENT.test(event)) node.getBackendElement()?.setAttribute("data-awaits-end", "");
    const inWxs = (detail: Fields) => handler(Object.assign(detail, { instance: descriptorOf(node) }), ownerOf(node));
    // Frameworks add their methods to the instance, long after its definition.
    const inScript = (detail: Fields) => node.ownerShadowRoot.getHostNode().getMethodCaller()[handler]?.(detail);
    listener(node, event, typeof handler === "function" ? inWxs : handler && inScript, ...rest);
  };
  setters.p = (node: Loose, name: string, handler: unknown, ...rest: unknown[]) => {
    // WXS expects to find the nodes that stand later in the template.
    const whenDrawn = (value: unknown, old: unknown) =>
      later(() => attempt(handler, null, value, old, ownerOf(node), descriptorOf(node)));
    observer(node, name, whenDrawn, ...rest);
  };
}

const ownerOf = (node: Loose) => descriptorOf(node.ownerShadowRoot.getHostNode());

/** A template can call only WXS. On a phone, `list.indexOf(item)` gives nothing, and the page is still drawn. */
function guarded(called: unknown) {
  const isWxs = typeof called === "function" && !Function.prototype.toString.call(called).endsWith("[native code] }");
  return (...parameters: unknown[]) => (isWxs ? attempt(called, undefined, ...parameters) : undefined);
}

/** These templates have printed a value that was not set. */
export const printedNothing = new Set<string>();

export function templateOf(path: string, code: string): glassEasel.template.ComponentTemplate {
  function asText(value: unknown): string {
    if (value === undefined || value === null) printedNothing.add(path);
    return String(value ?? "");
  }
  const groupList = new Function("loadWxs", "guarded", "asText", `return ${code}`)(loadWxs, guarded, asText);
  const content =
    (name: string) =>
    (setters: Loose, ...rest: unknown[]) => {
      adapt(setters);
      return groupList[path](name)(setters, ...rest);
    };
  return { groupList, content, fallbackListenerOnNativeNode: true };
}
