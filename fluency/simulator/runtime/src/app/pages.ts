// The stack of pages, and each page's life.
import { glassEasel, type Root } from "glass-easel-miniprogram-adapter";
import type { Fields, Frame, Loose, Unshown } from "../contract";
import { restOfBlock, withoutSuffix } from "../paths";
import { attempt, copy, host, later } from "../realm/host";
import { printedNothing } from "./bindings";
import baseStyles from "./builtins/styles.css";
import { define, stylesOf } from "./components";
import { backend, space } from "./engine";

const FRAME_MS = 16;
const CUSTOM_TAB_BAR = "custom-tab-bar/index";
/** Code fills a page by setting data, or by calling a method of the page that may. */
const FILLS_THE_PAGE = /\bsetData\b|\b(_?this|that|self)\.\w+\(/;

export interface Visit {
  path: string;
  query: string;
  options: Fields;
  channel?: Fields;
  /** It is called before `onLoad` and again after it. */
  deliver?: (pageId: string) => void;
}

export const stack: Page[] = [];
export const tabBar = { config: copy(host.app().tabBar), hidden: false };

let opened = 0;
/** A page's components ask for it before it is complete. */
let building: Page | undefined;
const pageOfRoot = new WeakMap<object, Page>();

document.head.append(Object.assign(document.createElement("style"), { textContent: baseStyles }));
document.documentElement.classList.toggle("v2", host.app().style === "v2");

function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

export class Page {
  readonly id = `pageId:${++opened}`;
  readonly config: Fields;
  instance: Loose;
  customTabBar?: Root;
  private readonly roots: Root[] = [];
  private readonly holder = document.createElement("wx-holder");
  private sheets: CSSStyleSheet[] = [];
  private hasSetData = false;

  constructor(readonly visit: Visit) {
    this.config = copy(host.pageConfig(visit.path));
  }

  get route(): string {
    const { path, query } = this.visit;
    return query ? `/${path}?${query}` : `/${path}`;
  }

  load(): void {
    const { path, options, deliver } = this.visit;
    const withTabBar = tabBar.config?.custom && host.tabIndexOf(path) >= 0 && host.isFile(`${CUSTOM_TAB_BAR}.wxml`);
    const paths = withTabBar ? [CUSTOM_TAB_BAR, path] : [path];
    const forgiving = this.config.componentFramework === "glass-easel" || this.config.renderer === "skyline";
    this.draw();
    for (const each of paths) define(each, forgiving);
    this.sheets = stylesOf(paths, !host.subpackageOf(path)?.independent).map(sheetOf);
    this.draw();
    deliver?.(this.id);
    building = this;
    printedNothing.delete(path);
    if (withTabBar) this.customTabBar = this.create("tab-bar", CUSTOM_TAB_BAR);
    // The adapter gives a page's properties the values in its query.
    const parameters = Object.entries(options).map((pair) => pair.map(encodeURIComponent).join("="));
    this.instance = this.create("page", `${path}?${parameters.join("&")}`).get();
    Object.assign(this.instance, { route: path, __route__: path, options });
    building = undefined;
    for (const root of this.roots.toReversed()) {
      root.attach(this.holder as Loose, this.holder.appendChild(document.createElement("div")) as Loose);
    }
    this.watchData();
    this.tell("onLoad", options);
    deliver?.(this.id);
    this.show();
    later(() => stack.includes(this) && this.tell("onReady"), FRAME_MS);
  }

  show(): void {
    this.draw();
    this.announce("show");
    this.tell("onShow");
  }

  hide(): void {
    this.announce("hide");
    this.tell("onHide");
  }

  unload(): void {
    this.tell("onUnload");
    for (const root of this.roots) glassEasel.Element.pretendDetached(root.getComponent());
    this.holder.remove();
  }

  /** Puts this page on the screen, with the bars that it asks for. */
  draw(): void {
    if (this !== stack.at(-1)) return;
    const selectedTab = host.tabIndexOf(this.visit.path);
    const native = selectedTab >= 0 && !tabBar.hidden && !tabBar.config.custom;
    const awayFromHome = selectedTab < 0 && this.visit.path !== host.pages()[0];
    const leftButton = stack.length > 1 ? "back" : awayFromHome ? "home" : undefined;
    host.phone.bars = { config: this.config, leftButton, selectedTab, tabBar: native ? tabBar.config : undefined };
    host.phone.draw();
    const skyline = this.config.renderer === "skyline" ? (host.app().rendererOptions?.skyline ?? {}) : undefined;
    const { classList } = document.documentElement;
    classList.toggle("skyline-flex", Boolean(skyline && !skyline.defaultDisplayBlock));
    classList.toggle("skyline-border-box", Boolean(skyline && !skyline.defaultContentBox));
    document.adoptedStyleSheets = this.sheets;
    if (this.holder.isConnected) return;
    document.body.replaceChildren(this.holder);
    document.body.removeAttribute("style");
  }

  /** Many good pages throw, so an error counts only if it cut short code that was about to fill the page. */
  crashBeforeData(): Unshown | undefined {
    if (this.hasSetData) return undefined;
    const wouldFill = ({ file, line }: Frame) =>
      withoutSuffix(file) === this.visit.path && FILLS_THE_PAGE.test(restOfBlock(host.read(file), line));
    const crash = host.log().errors.find(({ frames }) => frames.some(wouldFill));
    return crash && { ...crash, cause: "load-threw" };
  }

  /** The engine leaves an empty text node for a binding that stands alone and has no value. */
  hasEmptyField(): boolean {
    const walker = document.createTreeWalker(this.holder, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { data, parentElement } = walker.currentNode as Text;
      if (!data && parentElement?.checkVisibility()) return true;
    }
    return !this.hasSetData && printedNothing.has(this.visit.path);
  }

  private watchData(): void {
    const { instance } = this;
    const { setData } = instance;
    Reflect.set(instance, "setData", (...parameters: unknown[]) => {
      this.hasSetData = true;
      return setData.apply(instance, parameters);
    });
  }

  private create(tag: string, url: string): Root {
    const root = backend.createRoot(tag, space, url);
    pageOfRoot.set(root.getComponent(), this);
    this.roots.push(root);
    return root;
  }

  private announce(lifetime: string): void {
    for (const root of this.roots) root.getComponent().triggerPageLifetime(lifetime, []);
  }

  private tell(hook: string, ...parameters: unknown[]): void {
    attempt(this.instance?.[hook], this.instance, ...parameters);
  }
}

export function pageOf(node: Loose): Page | undefined {
  const owner = node.ownerShadowRoot?.getHostNode();
  return owner ? pageOf(owner) : (pageOfRoot.get(node) ?? building);
}
