// Stretches of ordinary content.
import { at, button, col, dim, disc, div, field, grow, heading, icon, picture, price, row } from "./parts.js";
import { ICONS, chance, emoji, int, maybe, pick, theme, times, vivid, words } from "./random.js";

export function card(inner, inset = theme.radius > 0) {
  const shadow = maybe(0.25, `box-shadow:0 2px ${int(4, 16)}px #0003`);
  return div(
    `margin:10px ${inset ? 12 : 0}px;padding:12px;border-radius:${inset ? theme.radius : 0}px;` +
      `background:${theme.card};${shadow}`,
    inner,
  );
}

export function cells(n = int(2, 7)) {
  const lead = chance(0.5);
  const value = () => maybe(0.5, words(1, 2));
  return pick(
    () =>
      `<div class="weui-cells">` +
      times(
        n,
        () =>
          `<div class="weui-cell weui-cell_access"><div class="weui-cell__bd">${words(1, 3)}</div>` +
          `<div class="weui-cell__ft">${value()}</div></div>`,
      ) +
      `</div>`,
    () =>
      `<van-cell-group :inset="${chance(0.5)}" style="margin-top:10px">` +
      times(
        n,
        () => `<van-cell title="${words(1, 3)}" value="${value()}" icon="${lead ? pick(...ICONS) : ""}" is-link/>`,
      ) +
      `</van-cell-group>`,
    () =>
      `<t-cell-group style="margin-top:10px">` +
      `${times(n, () => `<t-cell title="${words(1, 3)}" note="${value()}" arrow/>`)}</t-cell-group>`,
    () =>
      card(
        times(n, () =>
          row(
            "padding:9px 0",
            grow(words(1, 4) + maybe(0.4, dim(words(3, 6)))) +
              `<van-switch :model-value="${chance(0.5)}" size="20" active-color="${theme.accent}"/>`,
          ),
        ),
      ),
    () =>
      times(n, () =>
        row(
          `padding:12px 16px;border-bottom:1px solid ${theme.line}`,
          (lead ? icon(24, vivid()) : "") + grow(words(1, 4)),
        ),
      ),
  )();
}

export function goods(n = int(2, 6)) {
  const size = int(44, 100);
  const radius = pick(4, 8, 50);
  const priced = chance(0.5);
  const item = () =>
    row(
      "padding:6px 0",
      picture(`${size}px`, size, radius) + grow(heading(15) + dim(words(3, 9)) + (priced ? price() : "")),
    );
  return chance(0.5) ? card(times(n, item)) : times(n, () => card(item()));
}

export const grid = (columns, n, make, gap = 10) =>
  div(`display:grid;grid-template-columns:repeat(${columns},minmax(0,1fr));gap:${gap}px`, times(n, make));
export const iconGrid = (rows = int(1, 3), columns = int(3, 5), size = int(36, 52)) =>
  grid(columns, columns * rows, () =>
    col(
      "gap:4px;font-size:12px",
      pick(disc(size, vivid(), icon(24)), div("font-size:30px", emoji()), icon(30, theme.accent)) + words(1),
    ),
  );
export const chips = (n = int(3, 9)) =>
  row(
    "flex-wrap:wrap;padding:8px 0",
    times(n, () =>
      div(
        `padding:5px 14px;border-radius:${theme.radius}px;font-size:13px;background:#8882;` +
          maybe(0.2, `color:${theme.accent}`),
        words(1, 2),
      ),
    ),
  );
export const prose = (n = int(1, 3)) => times(n, () => div("margin:8px 0", words(8, 36)));
export const tabStrip = () =>
  row(
    `height:42px;justify-content:space-around;background:${theme.card}`,
    times(int(2, 5), (i) => div(i ? "" : `color:${theme.accent};border-bottom:2px solid`, words(1))),
  );
export const searchBar = () =>
  pick(
    `<van-search shape="round" placeholder="${words(2)}"/>`,
    `<t-search placeholder="${words(2)}" style="margin:8px 12px"/>`,
  );
export const banner = () => div(`padding:${pick(0, 12)}px`, picture("100%", int(110, 260), pick(0, theme.radius)));
export const buttons = (n = int(1, 5)) =>
  times(n, () =>
    div(
      `margin:12px ${pick(16, 16, 60)}px`,
      pick(
        button(),
        button(),
        `<a class="weui-btn weui-btn_${pick("primary", "default")}">${words(2)}</a>`,
        `<t-button block theme="primary">${words(2)}</t-button>`,
      ),
    ),
  );
export const form = (n = int(1, 4)) => div("padding:8px 20px", times(n, field) + button());
const chart = () =>
  row(
    "height:130px;align-items:flex-end",
    times(int(5, 12), () => grow("", `height:${int(15, 100)}%;background:${theme.accent}`)),
  );
export const figures = () =>
  row(
    "justify-content:space-around;padding:8px",
    times(int(2, 4), () => col("gap:0", heading(22, int(0, 999)) + words(1))),
  );
const bubbles = () =>
  times(int(2, 6), (i) =>
    row(
      `padding:8px 12px;align-items:start;flex-direction:${i % 2 ? "row-reverse" : "row"}`,
      picture("38px", 38) +
        div(
          `max-width:65%;padding:9px;border-radius:8px;background:${i % 2 ? theme.accent : theme.card}`,
          words(2, 16),
        ),
    ),
  );
export const calendar = () =>
  grid(
    7,
    35,
    (i) => col(`height:34px;border-radius:17px;${maybe(0.05, `background:${theme.accent};color:#fff`)}`, (i % 31) + 1),
    4,
  );

export function tiles(columns = int(2, 3), height = int(90, 180)) {
  const tile = () =>
    div(
      `background:${theme.card};border-radius:${theme.radius}px;overflow:hidden`,
      picture("100%", height, 0) + div("padding:6px", words(2, 3) + price()),
    );
  return div("padding:10px", grid(columns, columns * int(1, 3), tile));
}

export const block = () =>
  pick(
    cells,
    cells,
    goods,
    goods,
    tiles,
    banner,
    buttons,
    form,
    bubbles,
    () => card(iconGrid()),
    () => card(heading() + prose()),
    () => div("padding:4px 16px", heading() + prose()),
    () => card(heading() + chips()),
    () => card(figures() + chart()),
    () => card(calendar()),
    () => `<van-notice-bar left-icon="volume-o" :scrollable="false" text="${words(6)}"/>`,
  )();
export const blocks = (n) => times(n, block);
export const actionBar = () =>
  at(
    "left:0;right:0;bottom:0",
    row(
      `padding:8px 14px;background:${pick(theme.card, theme.card, "#333")};box-shadow:0 -1px 6px #0002`,
      times(int(0, 3), () => icon()) + grow(price()) + button(),
    ),
  );
