// What surrounds the content: status bar, title bar with WeChat's capsule, tab bar and system bar.
import { at, col, dim, div, grow, heading, icon, row } from "./parts.js";
import { chance, deep, grey, int, maybe, pick, theme, times, words } from "./random.js";

export function capsule(light) {
  const paint = light
    ? "background:#0003;border:1px solid #fff4;color:#fff"
    : "background:#fff9;border:1px solid #0002;color:#000";
  return row(
    `width:87px;height:32px;border-radius:16px;justify-content:space-evenly;gap:0;${paint}`,
    icon(20, "inherit", "weapp-nav") +
      div("width:1px;height:18px;background:#8886") +
      icon(18, "inherit", "stop-circle-o"),
  );
}

export function statusBar(height, style = "") {
  const signs =
    times(int(1, 4), () => icon(13)) + div("width:22px;height:10px;border-radius:3px;background:currentColor");
  const island = maybe(
    height > 40 ? 0.25 : 0,
    at(`left:35%;width:30%;top:${pick(0, 10)}px;height:30px;border-radius:15px;background:#000`),
  );
  return row(
    `height:${height}px;padding:0 ${int(6, 24)}px;gap:4px;font-size:13px;font-weight:600;${style}`,
    `${int(1, 23)}:${int(10, 59)}` + grow() + signs + island,
  );
}

function titleBar(light) {
  const back = maybe(0.75, icon(20, "inherit", pick("arrow-left", "arrow-left", "wap-nav", "cross", "wap-home-o")));
  if (chance(0.12))
    return row(
      "height:50px;padding:0 10px",
      back +
        grow(dim(pick("example.com/page", words(2))), "background:#8883;border-radius:16px;padding:7px 14px") +
        icon(),
    );
  const mini = chance(0.6);
  const title = maybe(0.88, heading(int(16, 19), words(1, 3)));
  const centred = chance(0.6) ? at("left:0;right:0;text-align:center", title) + grow() : grow(title);
  return row(
    `height:${mini ? int(44, 48) : int(44, 56)}px;padding:0 10px;position:relative`,
    back + centred + (mini ? capsule(light) : times(int(0, 2), () => icon())),
  );
}

function topBars(clear) {
  const [fill, light] = clear
    ? ["none", true]
    : pick(
        [theme.bg, theme.dark],
        [theme.card, theme.dark],
        [theme.card, theme.dark],
        [theme.accent, true],
        [pick("#000", grey(20, 70), deep()), true],
      );
  const status = maybe(0.9, statusBar(pick(20, 24, 26, 32, 44, 47, 54), maybe(0.15, "background:#000;color:#fff")));
  return div(
    `background:${fill};color:${light ? "#fff" : "#111"};` +
      maybe(0.3, `box-shadow:0 1px ${pick(0, 4)}px ${theme.line}`),
    status + maybe(0.92, titleBar(light)),
  );
}

function tabBar() {
  const n = int(2, 5);
  const on = int(0, n - 1);
  const named = chance(0.85);
  const tab = (i) =>
    col(`gap:1px;font-size:11px;color:${i == on ? theme.accent : theme.dim}`, icon(24) + (named ? words(1) : ""));
  return row(
    `height:${int(48, 58)}px;justify-content:space-around;` +
      `background:${pick(theme.card, theme.card, theme.bg)};border-top:1px solid ${theme.line}`,
    times(n, tab),
  );
}

function systemBar() {
  if (chance(0.5))
    return col(
      `height:${int(16, 34)}px;background:${pick(theme.card, theme.bg)}`,
      div(`width:134px;height:5px;border-radius:3px;background:${theme.fg}`),
    );
  const paint = pick(
    "background:#000;color:#ddd",
    "background:#000;color:#ddd",
    `background:${theme.card};color:${theme.dim}`,
  );
  return row(
    `height:${int(40, 48)}px;justify-content:space-evenly;font-size:18px;${paint}`,
    pick(["◁", "○", "□"], ["◀", "●", "■"], ["☰", "□", "〈"])
      .map((key) => div("", key))
      .join(""),
  );
}

function addressBar() {
  const address =
    pick("https://", "", "m.") +
    pick("example.com", "example.org", "192.0.2.7:8080") +
    maybe(0.7, `/page/${int(1, 99999)}`);
  const box = row(
    `padding:7px 12px;border-radius:${pick(6, 18)}px;background:#8883;overflow:hidden;white-space:nowrap`,
    icon(15, "inherit", "lock") + address,
  );
  return row(
    `height:${int(48, 58)}px;padding:0 10px;background:${pick(theme.card, theme.bg)}`,
    maybe(0.6, icon()) + grow(box) + times(int(1, 3), () => icon()),
  );
}

// A page in a browser or a web view, whose address bar is above it or below.
export function inBrowser(content, fill = theme.bg) {
  const below = chance(0.35);
  const top =
    statusBar(int(22, 44), `background:${theme.card}`) + (below ? "" : maybe(0.3, titleBar(theme.dark)) + addressBar());
  const bottom = (below ? addressBar() : maybe(0.4, tabBar())) + maybe(0.7, systemBar());
  return div(
    `display:flex;flex-direction:column;background:${fill}`,
    `${top}<div id="content" style="flex:1;overflow:hidden;position:relative">${content}</div>${bottom}`,
    "fill",
  );
}

// A whole screen. `#content` is what an in-page scrim covers.
export function screen(content, { fill = theme.bg, backdrop = "", bare = chance(0.17), tabs = chance(0.3) } = {}) {
  const top = bare ? "" : topBars(backdrop !== "");
  const bottom = (tabs ? tabBar() : "") + (bare ? "" : maybe(0.6, systemBar()));
  const parts =
    `<div style="position:relative">${top}</div><div id="content" style="flex:1;overflow:hidden;` +
    `position:relative">${content}</div><div style="position:relative">${bottom}</div>`;
  return div(`display:flex;flex-direction:column;background:${fill}`, backdrop + parts, "fill");
}
