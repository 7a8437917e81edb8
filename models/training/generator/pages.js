// Usable pages, by kind. Many are a fault's twin: cards on grey, a dark header over a white panel, one line of content.
import { inBrowser, screen } from "./bars.js";
import {
  actionBar,
  banner,
  blocks,
  buttons,
  card,
  cells,
  chips,
  figures,
  form,
  goods,
  iconGrid,
  prose,
  searchBar,
  tabStrip,
  tiles,
} from "./blocks.js";
import { keyboard } from "./floats.js";
import {
  at,
  button,
  col,
  dim,
  div,
  field,
  grow,
  heading,
  icon,
  photoFill,
  picture,
  price,
  qrCode,
  row,
} from "./parts.js";
import { chance, deep, emoji, gradient, grey, int, maybe, pastel, pick, say, theme, times, words } from "./random.js";

function header(fill, height = int(120, 330)) {
  return at(`left:0;right:0;top:0;height:${height}px;${fill}`);
}
export const headerFill = () =>
  pick(
    `background:${theme.accent};`,
    `background:${gradient()};`,
    `background:${deep()};`,
    `background:${grey(20, 70)};`,
    photoFill(),
    photoFill(),
  );
export const profile = () =>
  row("padding:24px 20px;color:#fff", picture("60px", 60, 30) + grow(heading() + words(2, 4)));
export const loginForm = () =>
  col("", maybe(0.6, picture("70px", 70, 16)) + heading(22)) +
  times(int(1, 3), field) +
  button() +
  maybe(0.6, col("margin-top:12px", dim(words(4, 7))));

function emptyArt() {
  const pale = theme.dark ? grey(70, 130) : grey(170, 225);
  return pick(
    icon(int(44, 110), pale),
    icon(int(44, 110), pale),
    icon(int(40, 80), theme.accent),
    div(`font-size:${int(50, 110)}px;${maybe(0.6, "filter:grayscale(1);opacity:.5")}`, emoji()),
  );
}
const emptyText = () =>
  say(
    pick("暂无数据", "暂无订单", "购物车还是空的", "网络异常，请稍后重试", "还没有任何记录哦~", "没有找到相关内容"),
    pick("No results found", "Nothing here yet", "No data", "You have no saved items"),
  );
export const placed = (inner, top = int(15, 48)) =>
  at(`left:8%;right:8%;top:${top}%;text-align:center`, col("", inner));

// A product's page opens with a large photograph. Its option sheet dims little else.
export const PRODUCTS = [
  () =>
    screen(picture("100%", int(300, 420), 0) + card(price() + heading() + dim(words(4, 9))) + blocks(3) + actionBar(), {
      tabs: false,
    }),
  () =>
    screen(div("height:280px") + card(price() + heading()) + blocks(3) + actionBar(), {
      backdrop: header(photoFill(), int(380, 440)),
      tabs: false,
    }),
];

export const PAGES = {
  page: [
    () => screen(maybe(0.3, searchBar()) + maybe(0.3, tabStrip()) + blocks(7) + maybe(0.2, actionBar())),
    () => screen(banner() + blocks(5) + maybe(0.4, actionBar())),
    () => screen(blocks(int(2, 3))),
    () => inBrowser(blocks(int(1, 5))),
    () => screen(profile() + blocks(int(1, 5)), { backdrop: header(headerFill()) }),
    // A white panel with round corners under a picture or a dark header, which is no sheet.
    () =>
      screen(
        pick(profile(), div("color:#fff;padding:20px", heading(26) + figures()), "") +
          at(
            `left:0;right:0;bottom:0;top:${int(14, 55)}%;overflow:hidden;padding-top:10px;` +
              `border-radius:22px 22px 0 0;background:${theme.card}`,
            chance(0.25) ? div("padding:20px", loginForm()) : blocks(4),
          ),
        { backdrop: div(headerFill(), "", "fill") },
      ),
    // A card in the middle of a coloured page, which is no dialog.
    () =>
      screen(
        div(
          `width:${int(76, 92)}%;max-width:420px;padding:22px;border-radius:${theme.radius}px;` +
            `background:${theme.card};box-shadow:0 3px 14px #0002`,
          pick(
            loginForm(),
            loginForm(),
            col("", heading() + qrCode(int(140, 220)) + dim(words(4))),
            heading() + prose(1) + figures() + button(),
          ),
          "mid",
        ),
        chance(0.5)
          ? { fill: pick(theme.bg, grey(205, 240), pastel()) }
          : { backdrop: div(pick(`background:${theme.accent}`, `background:${gradient()}`, photoFill()), "", "fill") },
      ),
    () =>
      screen(
        times(int(1, 5), () => card(heading() + pick(prose(1), figures(), goods(1), chips()), true)),
        { fill: theme.dark ? theme.bg : pick(grey(185, 235), grey(200, 235), theme.accent, gradient()) },
      ),
    // A category rail, which is no drawer.
    () =>
      screen(
        row(
          "align-items:stretch;height:100%;gap:0",
          div(
            `width:${int(76, 110)}px;background:${pick("#8882", "#8882", "#8884")}`,
            times(int(4, 13), (i) =>
              col(`height:52px;${i == 1 ? `background:${theme.card};color:${theme.accent}` : ""}`, words(1)),
            ),
          ) + grow(pick(goods(8), tiles(3, 70) + tiles(3, 70)), `background:${theme.card}`),
        ) + maybe(0.5, actionBar()),
      ),
    // A campaign page, which is no promo.
    () =>
      screen(
        col(
          "padding:24px;color:#ffe9b0",
          heading(int(28, 40), words(2, 3)) + div(`font-size:${int(60, 120)}px`, emoji()),
        ) +
          times(int(1, 3), () => card(pick(goods(2), iconGrid(2), figures() + button()), true)) +
          buttons(1),
        { backdrop: div(`background:${pick("linear-gradient(#e8302a,#ff8a3d)", gradient())}`, "", "fill") },
      ),
    () =>
      screen(
        div("padding:4px 16px", heading(22) + prose(9)) +
          maybe(0.4, at(`left:0;right:0;bottom:0;background:${theme.card}`, buttons(int(1, 2)))),
      ),
    () => screen(div(`padding:${int(20, 110)}px 30px`, loginForm())),
    () => screen(blocks(int(1, 3)) + keyboard(), { tabs: false }),
    // A grey picture or a video player at the top, which is no scrim.
    () =>
      screen(
        col(
          `height:${int(170, 330)}px;background:${pick("#000", "#000", grey(30, 150))}`,
          maybe(0.8, icon(48, "#fff", pick("play-circle-o", "photo-o"))),
        ) + blocks(int(1, 4)),
      ),
  ],
  sparse: [
    () =>
      screen(div(`padding:${int(10, 40)}px 16px;text-align:${pick("left", "left", "center")}`, words(3, 9)), {
        tabs: chance(0.2),
      }),
    () => screen(cells(int(1, 2))),
    () => inBrowser(div("padding:14px", maybe(0.6, heading()) + words(3, 14))),
    () =>
      screen(
        div(
          "padding:16px",
          times(int(1, 2), () => div("margin-bottom:8px", words(2, 7))),
        ),
        { bare: false },
      ),
    () =>
      screen(
        pick(
          buttons(int(1, 3)),
          form(int(1, 2)),
          goods(1),
          searchBar() + div("padding:0 14px", chips(4)),
          card(heading() + dim(words(3, 8))),
          cells(int(1, 3)) + buttons(1),
        ),
      ),
    () =>
      screen(
        placed(
          icon(64, theme.accent, pick("checked", "checked", "warning", "info", "clear")) +
            heading() +
            dim(words(3, 10)) +
            maybe(0.7, button(words(2), "width:190px;margin-top:30px")),
          int(6, 25),
        ),
      ),
    () =>
      screen(
        placed(
          pick(
            heading(int(16, 44)),
            button(),
            words(3, 12),
            picture("80px", 80, 40) + words(2) + maybe(0.5, button()),
            qrCode(int(120, 220)) + dim(words(4)),
          ),
        ),
      ),
    () => screen(div("padding:36px", heading(22) + dim(words(2, 8))) + maybe(0.7, buttons(int(1, 3)))),
    () =>
      screen(
        placed(div("color:#fff", icon(int(60, 110)) + heading(24) + words(3, 9))) +
          at(
            "left:0;right:0;bottom:8%",
            div("margin:0 40px", button(words(2), `background:#fff;color:${theme.accent}`)),
          ),
        { backdrop: div(`background:${pick(theme.accent, gradient(), deep())}`, "", "fill") },
      ),
    () =>
      screen(
        div(`height:${int(90, 200)}px;padding:14px;background:${theme.card}`, dim(words(3, 6))) +
          maybe(0.8, buttons(1)),
      ),
    () =>
      screen(
        placed(
          col(
            `width:${int(130, 220)}px;aspect-ratio:1;border-radius:50%;border:${int(5, 14)}px solid #8883;` +
              `border-top-color:${theme.accent};border-right-color:${theme.accent}`,
            heading(34, int(1, 99)),
          ) + button(),
          int(8, 28),
        ),
      ),
  ],
  "empty-state": [
    () =>
      screen(
        maybe(0.3, tabStrip()) +
          placed(emptyArt() + dim(emptyText()) + maybe(0.3, dim(words(4, 9))) + maybe(0.35, button())),
      ),
    () =>
      screen(maybe(0.2, searchBar()) + placed(emptyArt() + heading(16, emptyText()) + maybe(0.5, dim(words(4, 12))))),
    () =>
      screen(
        maybe(0.3, tabStrip()) +
          placed(
            `<van-empty image="${pick("default", "error", "network", "search")}" description="${emptyText()}"/>`,
            int(5, 30),
          ),
      ),
    () =>
      screen(
        maybe(0.4, tabStrip()) +
          placed(div(`color:${pick(theme.dim, theme.fg)}`, emptyText() + maybe(0.5, words(1, 4))), int(6, 50)),
      ),
  ],
};
