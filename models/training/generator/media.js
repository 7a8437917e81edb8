// Usable pages that are dark, dimmed or all picture: the usual false alarms.
import { screen } from "./bars.js";
import { card, cells, goods } from "./blocks.js";
import { placed } from "./pages.js";
import { at, button, col, dim, disc, div, field, heading, icon, photoFill, picture, qrCode, row } from "./parts.js";
import { chance, deep, grey, int, maybe, pick, real, theme, times, vivid, words } from "./random.js";

export const photoBackdrop = (extra = "") => div(photoFill() + extra, "", "fill");
const BLACK = div("background:#000", "", "fill");
const tools = (n = int(2, 5)) =>
  at(
    `left:0;right:0;bottom:${int(10, 50)}px`,
    row(
      "justify-content:space-around;color:#fff;font-size:12px",
      times(n, () => col("gap:3px", icon(26) + words(1))),
    ),
  );

function mapBackdrop() {
  const point = () => `${int(-100, innerWidth + 100)} ${int(-100, innerHeight + 100)}`;
  const area = () =>
    `<path d="M${point()}l${int(30, 140)} ${int(-30, 30)}l${int(-30, 30)} ${int(30, 160)}l${int(-140, -30)} 0z" ` +
    `fill="${theme.dark ? deep() : pick("#c6e8c0", "#aad3f5", "#e6e2da")}"/>`;
  const road = () =>
    `<path d="M${point()}Q${point()} ${point()}" fill="none" ` +
    `stroke="${theme.dark ? grey(50, 90) : pick("#fff", "#fff", "#fbd98a", "#ddd")}" ` +
    `stroke-width="${int(2, 8)}"/>`;
  const label = () =>
    at(
      `left:${int(0, 90)}%;top:${int(0, 95)}%;font-size:11px;color:${theme.dim}`,
      maybe(0.3, icon(26, vivid(), "location")) + words(1, 2),
    );
  return div(
    `background:${theme.dark ? "#1b2330" : pick("#f3f1ec", "#f1f4f8")}`,
    `<svg width="100%" height="100%">${times(12, area) + times(34, road)}</svg>` + times(22, label),
    "fill",
  );
}

function finder(inner, style) {
  const size = int(55, 84);
  return div(
    `width:${size}vmin;height:${size * pick(1, 1, 1, 0.63)}vmin;top:${int(38, 50)}%;` +
      `box-shadow:0 0 0 2000px rgb(0 0 0/${real(0.3, 0.7)});${style}`,
    inner,
    "mid",
  );
}
const corners = (colour) =>
  times(4, (i) =>
    at(
      `width:22px;height:22px;${i % 2 ? "right" : "left"}:-2px;${i > 1 ? "bottom" : "top"}:-2px;` +
        `border-${i % 2 ? "right" : "left"}:4px solid ${colour};` +
        `border-${i > 1 ? "bottom" : "top"}:4px solid ${colour}`,
    ),
  );

function scanner() {
  const colour = pick(theme.accent, "#07c160", "#fff");
  const beam = at(`left:4%;right:4%;top:${int(10, 90)}%;height:2px;background:${colour};box-shadow:0 0 8px ${colour}`);
  const hint = at("top:108%;left:-10%;right:-10%;text-align:center;color:#fff;font-size:13px", words(4, 7));
  const view = pick(
    photoBackdrop(`filter:blur(${int(0, 8)}px) brightness(${real(0.4, 1)})`),
    photoBackdrop("filter:blur(3px) grayscale(.7)"),
    div(`background:${grey(0, 70)}`, "", "fill"),
  );
  return screen(maybe(0.6, tools(int(1, 3))), {
    backdrop:
      view + finder(maybe(0.2, col("height:100%", qrCode(130))) + corners(colour) + maybe(0.8, beam) + hint, ""),
    tabs: false,
  });
}

function cropper() {
  const lines = times(
    2,
    (i) =>
      at(`left:${33 * (i + 1)}%;height:100%;border-left:1px solid #fff8`) +
      at(`top:${33 * (i + 1)}%;width:100%;border-top:1px solid #fff8`),
  );
  const image = at(`inset:${pick(0, int(10, 28))}% 0;${photoFill()}`);
  const round = chance(0.25);
  return screen(tools(), {
    backdrop:
      BLACK +
      image +
      finder(
        round ? "" : maybe(0.7, lines) + corners("#fff"),
        `border:1px solid #fff;${round ? "border-radius:50%" : ""}`,
      ),
    tabs: false,
  });
}

export const MEDIA = [
  scanner,
  cropper,
  () =>
    screen(
      div(`width:${pick(100, 100, 100, int(80, 96))}%;height:${int(25, 75)}%;${photoFill()}`, "", "mid") +
        at("top:10px;width:100%;text-align:center;color:#fff", maybe(0.6, `${int(1, 4)}/${int(4, 9)}`)) +
        maybe(0.5, tools()),
      { backdrop: div(`background:${pick("#000", "#000", grey(10, 45))}`, "", "fill"), tabs: false },
    ),
  () =>
    screen(
      at(
        "right:12px;bottom:18%;color:#fff;font-size:12px",
        col(
          "",
          times(4, () => icon(30) + int(1, 999)),
        ),
      ) + at("left:14px;right:80px;bottom:20px;color:#fff", heading(16) + words(4, 14)),
      { backdrop: photoBackdrop(`filter:brightness(${real(0.5, 1)})`) },
    ),
  () =>
    screen(
      at(
        `left:0;right:0;bottom:0;padding:26px;background:${pick("#000", "none", "#0008")}`,
        row(
          "justify-content:space-around;color:#fff",
          icon(28) +
            div("border:4px solid #fff;border-radius:50%;padding:3px", disc(56, pick("#fff", "#e33"))) +
            icon(28),
        ),
      ),
      { backdrop: photoBackdrop(), tabs: false },
    ),
  () =>
    screen(
      maybe(0.5, card(dim(words(3)), true)) +
        maybe(
          0.75,
          at(
            "left:0;right:0;bottom:0",
            card(pick(goods(int(1, 3)), heading() + field() + button(), cells(3)), chance(0.6)),
          ),
        ),
      { backdrop: mapBackdrop() },
    ),
  // A music player over its own blurred cover.
  () =>
    screen(
      placed(picture("220px", 220, pick(10, 110)) + div("color:#fff", heading() + words(2)), int(6, 16)) +
        at("left:8%;right:8%;bottom:120px;height:3px;background:#fff7") +
        tools(5),
      { backdrop: BLACK + photoBackdrop(`filter:blur(24px) brightness(${real(0.4, 0.9)})`), tabs: false },
    ),
];
