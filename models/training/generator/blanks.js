// Pages with nothing to use, by kind.
import { capsule, inBrowser, screen, statusBar } from "./bars.js";
import { card, grid, searchBar, tabStrip } from "./blocks.js";
import { placed } from "./pages.js";
import { at, col, dim, disc, div, grow, icon, loadingText, picture, row, spinner } from "./parts.js";
import {
  chance,
  gradient,
  grey,
  int,
  list,
  maybe,
  pastel,
  pick,
  real,
  say,
  theme,
  times,
  vivid,
  words,
} from "./random.js";

const progressLine = () => at(`top:0;left:0;height:${int(2, 3)}px;width:${int(8, 90)}%;background:${theme.accent}`);
const blankFill = () =>
  theme.dark
    ? pick(theme.bg, "#000", "#000", grey(0, 30))
    : chance(0.82)
      ? theme.bg
      : pick(vivid(), pastel(), pastel(), grey(90, 220), gradient(pastel));

const filterStrip = () =>
  at(
    "left:0;right:0;bottom:0",
    row(
      "height:40px;justify-content:space-around;background:#8882",
      times(int(2, 4), () => dim(words(1))),
    ),
  );

function waiting() {
  const colour = pick(theme.accent, theme.accent, theme.dim, theme.dim, theme.dark ? "#fff" : grey(150, 205));
  return pick(
    () => spinner(colour),
    () => spinner(colour),
    () => spinner(colour, int(16, 28)),
    () => spinner(colour, int(30, 64)),
    () => spinner(colour) + dim(loadingText()),
    () => spinner(colour) + dim(loadingText()),
    () =>
      spinner(theme.dark ? theme.dim : grey(150, 215), int(18, 34)) +
      dim(say(pick("数据加载中，请稍候...", "正在努力加载，请稍等…"), `Loading ${words(1, 2)}...`)),
    () => row("", spinner(colour, int(16, 24)) + dim(loadingText())),
    () => dim(say(pick("加载中...", "正在加载..."), "Loading...")),
    () =>
      col(
        "width:42px;height:42px;border-radius:50%;background:#fff;box-shadow:0 1px 5px #0005",
        spinner(theme.accent, 24),
      ),
  )();
}

function skeleton() {
  const fill = theme.dark
    ? `rgb(255 255 255/${real(0.06, 0.16)})`
    : `rgb(0 0 ${pick(0, 0, 40)}/${pick(real(0.04, 0.08), real(0.06, 0.2))})`;
  const radius = pick(0, 3, 6, 10);
  const thick = int(10, 20);
  const size = int(36, 96);
  const round = pick(radius, 50);
  const boxed = chance(0.4);
  const tall = int(90, 160);
  const bone = (width, height, r = radius) =>
    div(`width:${width};height:${height}px;border-radius:${r}px;background:${fill};margin:8px 0`);
  const lines = (n) => times(n, () => bone(`${pick(100, int(30, 95))}%`, thick));
  const wrap = (inner) => (boxed ? card(inner) : div("padding:4px 16px", inner));
  const rows = () =>
    times(int(2, 8), () => wrap(row("", bone(`${size}px`, size, round) + grow(lines(size > 60 ? 3 : 2)))));
  const part = () =>
    pick(
      rows,
      rows,
      () => wrap(bone("100%", int(110, 240)) + lines(2)),
      () => wrap(lines(int(3, 8))),
      () => wrap(grid(int(4, 5), 8, () => col("gap:0", bone("44px", 44, round) + bone("40px", 10)))),
      () => wrap(grid(2, 4, () => div("", bone("100%", tall) + lines(2)))),
    )();
  return times(int(1, 4), part);
}

// WeChat's start-up page: the mini-program's icon in a turning ring, and its name.
function launchSplash() {
  const [fill, ink] =
    theme.dark || chance(0.3)
      ? [pick("#111", "#191919", "#000", grey(15, 45)), "#ddd"]
      : [pick("#fff", "#fff", "#f7f7f7"), "#111"];
  const size = int(44, 72);
  const logo = pick(picture(`${size}px`, size, size), disc(size, vivid(), pick(icon(size / 2), words(1)[0])));
  const ring = div(
    `padding:${int(3, 9)}px;border-radius:50%;border:${int(1, 3)}px solid #8883;border-top-color:#07c160`,
    logo,
  );
  const dots = row(
    "gap:6px",
    times(3, (i) => disc(6, i ? "#8886" : "#888")),
  );
  const name = div("font-size:17px", words(2, 3));
  const bars = statusBar(int(24, 47)) + row("height:46px;padding:0 8px", grow() + capsule(ink != "#111"));
  return div(
    `background:${fill};color:${ink}`,
    bars +
      '<div id="content" class="fill" style="top:13%"></div>' +
      placed(chance(0.75) ? ring + name : logo + name + dots, int(18, 42)),
    "fill",
  );
}

const waitingPage = () =>
  screen(
    maybe(0.25, pick(tabStrip(), tabStrip(), searchBar())) +
      maybe(0.1, filterStrip()) +
      placed(waiting(), pick(int(40, 48), int(40, 48), int(25, 45), int(2, 20))),
    { fill: chance(0.85) ? theme.bg : theme.dark ? "#000" : pastel() },
  );
const onCard = () => ({ fill: theme.dark ? theme.bg : pick("#fff", "#fff", theme.bg) });
export const BLANK = {
  flat: [
    () => screen(maybe(0.15, progressLine()), { fill: blankFill(), bare: chance(0.06) }),
    () => screen("", { fill: blankFill(), bare: false }),
    () => inBrowser(maybe(0.4, progressLine()), blankFill()),
  ],
  spinner: [...list(5, () => waitingPage), launchSplash, () => inBrowser(placed(waiting()))],
  skeleton: [
    () => screen(maybe(0.15, tabStrip()) + skeleton(), onCard()),
    () => screen(maybe(0.15, searchBar()) + skeleton(), onCard()),
    () =>
      screen(
        times(
          int(1, 6),
          () => `<van-skeleton style="margin-top:24px" title :avatar="${chance(0.6)}" :row="${int(2, 4)}"/>`,
        ),
        { fill: theme.dark ? theme.bg : "#fff" },
      ),
    () =>
      screen(
        times(
          int(2, 6),
          () => `<t-skeleton style="margin:20px 16px" theme="${pick("paragraph", "text", "image", "paragraph")}"/>`,
        ),
        { fill: theme.dark ? theme.bg : "#fff" },
      ),
  ],
};
