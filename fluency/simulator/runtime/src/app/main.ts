// The realm in which the app and its pages run.
import type { AppRealm, Card, Fields, Unshown } from "../contract";
import { decoded, parseQuery, resolve, splitRoute } from "../paths";
import { forgetTimers, installGlobals } from "../realm/globals";
import { attempt, bound, copy, handBack, host } from "../realm/host";
import { load } from "../realm/modules";
import { completed, Listeners } from "../wx/calls";
import { pageCalls } from "./calls";
import { constructors } from "./components";
import "./members";
import { beginTurn, closePages, open } from "./navigation";
import { stack } from "./pages";
import { Payload } from "./payload";

const handoffs = new Listeners();
const shows = new Listeners();
const hides = new Listeners();
const defaultApp: Fields = {};
let app: Fields | undefined;
let launch: Fields | undefined;
let entry: Fields | undefined;
let payload: Payload | undefined;

function App(definition: Fields): void {
  app = Object.assign(definition, defaultApp);
  for (const [name, value] of Object.entries(app)) {
    if (typeof value === "function") Reflect.set(app, name, bound(value, app));
  }
  attempt(app.onLaunch, app, entry);
  show();
}

function show(): void {
  attempt(app?.onShow, app, entry);
  shows.tell(entry);
}

/** A page of an independent subpackage opens without the app's own script. */
function enter(path: string): void {
  if (app) show();
  else if (!host.subpackageOf(path)?.independent) {
    const script = host.findScript("", "/app");
    if (script) attempt(() => load(script));
  }
}

/** Each listener hears once: before `onLoad` if it is there by then, and otherwise straight after it. */
function delivery(path: string, query: string): (pageId: string) => void {
  const told = new Set<unknown>();
  return (pageId) => {
    for (const listener of [...handoffs.all].filter((each) => !told.has(each))) {
      told.add(listener);
      attempt(listener, undefined, { pageId, path, query, payload: payload?.handOut() });
    }
  };
}

function openCard({ route, scene, handoff }: Card): void {
  const [target, query] = splitRoute(route);
  const path = resolve("", target).replace(/\.html$/, "");
  const options = parseQuery(query, decoded);
  if (/^\/?plugin(-private)?:/.test(target)) throw new host.Lacking(target);
  forgetTimers();
  beginTurn();
  entry = { path, query: { ...options }, scene, referrerInfo: {}, apiCategory: "default" };
  launch ??= entry;
  if (!host.pages().includes(path)) {
    host.log().blame("missing-page", { message: `/${path} is not a page in app.json`, file: "app.json" });
    closePages(stack.length);
    return;
  }
  // The app may measure the window as it starts.
  host.phone.bars = { config: host.pageConfig(path), selectedTab: -1 };
  enter(path);
  payload = handoff ? new Payload(handoff.payload) : undefined;
  const deliver = payload && delivery(path, query);
  open({ path, query, options, deliver }, stack.length, launch === entry ? "appLaunch" : "reLaunch");
}

function hide(): void {
  stack.at(-1)?.hide();
  attempt(app?.onHide, app);
  hides.tell();
}

function unshown(): Unshown | undefined {
  const page = stack.at(-1);
  // Only the page that the card opened is given the payload.
  return (
    page?.crashBeforeData() ??
    (page?.visit.deliver && payload?.unshown(Object.values(entry?.query), page.hasEmptyField()))
  );
}

installGlobals();
// Apps wrap `Page` and `Component` by assigning to them, so all of these are true globals.
Object.assign(globalThis, constructors, {
  App,
  getApp: (options?: Fields) => app ?? (options?.allowDefault ? defaultApp : undefined),
  getCurrentPages: () => stack.flatMap((page) => page.instance ?? []),
  wx: completed({
    ...pageCalls,
    ...handoffs.calls("AgentHandoff"),
    ...shows.calls("AppShow"),
    ...hides.calls("AppHide"),
    getLaunchOptionsSync: () => copy(launch),
    getEnterOptionsSync: () => copy(entry),
  }),
});
handBack({
  open: (card) => attempt(() => openCard(card)),
  hide,
  route: () => stack.at(-1)?.route,
  unshown,
} satisfies AppRealm);
