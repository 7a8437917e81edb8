// The members of every page and component that glass-easel leaves to its host.
import { component } from "glass-easel-miniprogram-adapter";
import type { Fields, Loose } from "../contract";
import { attempt } from "../realm/host";
import { animationMethods } from "./animation";
import { pageOf } from "./pages";
import { SelectorQuery } from "./query";
import { applyAnimatedStyle } from "./worklet";

const nodeIds = new WeakMap<object, string>();
let nodeCount = 0;
const adapterObserver = component.ComponentCaller.prototype.createIntersectionObserver;

const members: Fields & ThisType<Loose> = {
  ...animationMethods,
  getPageId() {
    return pageOf(this._$)?.id;
  },
  getTabBar(callback?: unknown) {
    const bar = pageOf(this._$)?.customTabBar?.get();
    if (bar) attempt(callback, this, bar);
    return bar;
  },
  getOpenerEventChannel() {
    return pageOf(this._$)?.visit.channel ?? { on() {}, once() {}, off() {}, emit() {} };
  },
  createSelectorQuery() {
    return new SelectorQuery(this);
  },
  createIntersectionObserver(options?: Fields) {
    // A page may give only some of the margins, and the adapter needs all four.
    const observer = adapterObserver.call(this, options);
    const { relativeTo, relativeToViewport } = observer;
    const whole = (margins?: Fields) => ({ left: 0, top: 0, right: 0, bottom: 0, ...margins });
    observer.relativeTo = (selector, margins) => relativeTo.call(observer, selector, whole(margins));
    observer.relativeToViewport = (margins) => relativeToViewport.call(observer, whole(margins));
    return observer;
  },
  setUpdatePerformanceListener() {},
  setInitialRenderingCache() {},
  setPassiveEvents() {},
  applyAnimatedStyle,
  clearAnimatedStyle() {},
  getAppBar: () => null,
  renderer: "webview",
};
Object.assign(component.ComponentCaller.prototype, members);

// uni-app and others tell pages and components apart by these.
const identities: Record<string, (node: object) => unknown> = {
  __wxWebviewId__: (node) => pageOf(node)?.id,
  __wxExparserNodeId__: (node) => nodeIds.get(node) ?? nodeIds.set(node, `node${++nodeCount}`).get(node),
  __data__: (node) => Reflect.get(node, "data"),
};
for (const [name, identify] of Object.entries(identities)) {
  Object.defineProperty(component.ComponentCaller.prototype, name, {
    get() {
      return this._$ && identify(this._$);
    },
    set(value) {
      Object.defineProperty(this, name, { value, writable: true });
    },
  });
}
