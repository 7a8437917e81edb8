// Moving between pages, and the calls that change their bars.
import type { Fields, Loose } from "../contract";
import { parseQuery, resolve, splitRoute } from "../paths";
import { attempt, host, later } from "../realm/host";
import { asyncCalls, Listeners, refuse } from "../wx/calls";
import { Page, stack, tabBar, type Visit } from "./pages";

const MAX_DEPTH = 10;
/** A phone takes about this long to begin a move, and the page that asked runs on meanwhile. */
const MOVE_MS = 50;
const MAX_MOVES = 20;

export const routeListeners = new Listeners();
let moves = 0;

export function beginTurn(): void {
  moves = 0;
}

export function closePages(count: number): void {
  for (const page of stack.splice(stack.length - count).reverse()) page.unload();
}

/** Opens a page after closing so many of those on top. */
export function open(visit: Visit, closing: number, openType: string): void {
  if (closing) closePages(closing);
  else stack.at(-1)?.hide();
  const page = new Page(visit);
  stack.push(page);
  page.load();
  routeListeners.tell({ path: visit.path, query: visit.options, openType });
}

function eventChannel(events: Fields = {}): Fields {
  const listeners = Object.entries(events).map(([name, listener]) => ({ name, listener, once: false }));
  const drop = (test: (each: Loose) => boolean) =>
    listeners.splice(0, Infinity, ...listeners.filter((each) => !test(each)));
  return {
    on: (name: string, listener: unknown) => void listeners.push({ name, listener, once: false }),
    once: (name: string, listener: unknown) => void listeners.push({ name, listener, once: true }),
    off: (name: string, listener?: unknown) =>
      void drop((each) => each.name === name && (listener ?? each.listener) === each.listener),
    emit(name: string, ...parameters: unknown[]) {
      const told = listeners.filter((each) => each.name === name);
      drop((each) => each.name === name && each.once);
      for (const { listener } of told) attempt(listener, undefined, ...parameters);
    },
  };
}

/** `toTab` says whether the target must be a tab or must not. Unlike a card, these calls leave the query encoded. */
function move(openType: string, closing: () => number, toTab?: boolean) {
  return async ({ url, events }: Fields) => {
    const [target, query] = splitRoute(String(url));
    if (target.startsWith("plugin")) host.log().lack(target);
    const path = resolve(stack.at(-1)?.visit.path ?? "", target).replace(/\.html$/, "");
    if (!host.pages().includes(path)) refuse(`page "${path}" is not found`);
    if (toTab !== undefined && toTab !== host.tabIndexOf(path) >= 0) refuse(`can not ${openType} to this kind of page`);
    if (!closing() && stack.length >= MAX_DEPTH) refuse("webview count limit exceed");
    if (++moves > MAX_MOVES) {
      host.log().blame("load-failed", { message: `the pages redirect in a loop, through /${path}` });
      refuse("too many redirects");
    }
    await host.clock.sleep(MOVE_MS);
    if (toTab && stack.length === 1 && stack[0]?.visit.path === path) return {};
    const kept = toTab ? "" : query;
    const channel = eventChannel(events);
    attempt(() => open({ path, query: kept, options: parseQuery(kept), channel }, closing(), openType));
    return { eventChannel: channel };
  };
}

function navigateBack({ delta = 1 }: Fields): void {
  if (stack.length < 2) refuse("cannot navigate back at first page.");
  later(() => {
    closePages(Math.min(delta, stack.length - 1));
    stack.at(-1)?.show();
  }, MOVE_MS);
}

export function configurePage(changes: Fields): void {
  Object.assign(stack.at(-1)?.config ?? {}, changes);
  stack.at(-1)?.draw();
}

const changingTabs = (change: (options: Fields) => void) => (options: Fields) => {
  if (!tabBar.config) refuse("not TabBar page");
  change(options);
  stack.at(-1)?.draw();
};
const badge = (text: (options: Fields) => unknown) =>
  changingTabs((options) => Object.assign(tabBar.config.list[options.index], { badge: text(options) }));

export const navigationCalls = {
  ...routeListeners.calls("AppRoute"),
  ...asyncCalls({
    navigateTo: move("navigateTo", () => 0, false),
    redirectTo: move("redirectTo", () => Math.min(1, stack.length), false),
    switchTab: move("switchTab", () => stack.length, true),
    reLaunch: move("reLaunch", () => stack.length),
    navigateBack,
    setNavigationBarTitle: ({ title }) => configurePage({ navigationBarTitleText: title }),
    setNavigationBarColor: ({ frontColor, backgroundColor }) =>
      configurePage({
        navigationBarTextStyle: /^#f/i.test(frontColor) ? "white" : "black",
        navigationBarBackgroundColor: backgroundColor,
      }),
    showTabBar: changingTabs(() => Object.assign(tabBar, { hidden: false })),
    hideTabBar: changingTabs(() => Object.assign(tabBar, { hidden: true })),
    setTabBarStyle: changingTabs((style) => Object.assign(tabBar.config, style)),
    setTabBarItem: changingTabs((item) => Object.assign(tabBar.config.list[item.index], item)),
    setTabBarBadge: badge(({ text }) => text),
    showTabBarRedDot: badge(() => ""),
    removeTabBarBadge: badge(() => undefined),
    hideTabBarRedDot: badge(() => undefined),
  }),
};
