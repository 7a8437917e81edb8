// Splash adverts, and their good twins: posters that have no skip control.
import { screen } from "./bars.js";
import { blocks, buttons, card } from "./blocks.js";
import { photoBackdrop } from "./media.js";
import { at, button, col, dim, disc, div, heading, icon, photoFill, picture, qrCode, row } from "./parts.js";
import { emoji, gradient, int, maybe, pick, real, say, theme, times, vivid, words } from "./random.js";

function splash(art) {
  const skip = pick(
    col(
      "padding:4px 14px;border-radius:16px;background:#0007;color:#fff;font-size:14px",
      say(`跳过 ${int(1, 5)}`, `Skip ${int(1, 5)}`),
    ),
    disc(32, "#0009", icon(18, "#fff", "cross")),
  );
  const brand = maybe(
    0.5,
    at(
      "left:0;right:0;bottom:0",
      row(
        `height:${int(80, 130)}px;justify-content:center;background:#fff;color:#222`,
        picture("40px", 40, 9) + heading(22, words(2)),
      ),
    ),
  );
  return div(
    "",
    art +
      brand +
      at(`${pick("right", "right", "right", "left")}:14px;top:${int(12, 56)}px`, skip) +
      maybe(0.5, at("left:8px;top:60px;font-size:10px;color:#ccc", say("广告", "Ad"))),
    "fill panel own",
  );
}
const slogan = () =>
  div(
    `font-size:${int(30, 50)}px;font-weight:900;line-height:1.2;text-align:center;` +
      `color:${pick("#fff", "#fff", "#ffe36b")};text-shadow:0 2px 6px #0008`,
    words(2, 4),
  );
const callToAction = () =>
  button(
    say("点击查看详情 ›", "Install now"),
    `width:240px;height:54px;border-radius:28px;color:#fff;background:${pick("#0008", vivid())}`,
  );
export const ADVERTS = [
  () =>
    splash(
      photoBackdrop() +
        at(
          "left:0;right:0;bottom:5%;color:#fff",
          row("justify-content:center", picture("44px", 44, 10) + heading(24, words(2))),
        ),
    ),
  // An app-install advert.
  () =>
    splash(
      div(
        `background:${theme.card}`,
        picture("100%", innerHeight * real(0.3, 0.5), 0) +
          col(
            "padding:24px;text-align:center",
            picture("70px", 70, 14) +
              heading(24) +
              `<van-rate :model-value="4" color="#fb0"/>` +
              dim(words(4, 12)) +
              callToAction(),
          ),
        "fill",
      ),
    ),
  () =>
    splash(
      photoBackdrop() +
        col("position:absolute;inset:12% 8% 18%;justify-content:space-between", slogan() + callToAction()),
    ),
  () =>
    splash(
      div(
        `background:${gradient()};padding:10% 8% 28%;justify-content:space-evenly`,
        slogan() +
          pick(div("font-size:170px;line-height:1", emoji()), picture("80%", 240)) +
          maybe(0.8, callToAction()),
        "fill col",
      ),
    ),
];

const pageDots = () =>
  row(
    "gap:6px",
    times(int(3, 5), (i) => disc(7, i ? "#8888" : theme.accent)),
  );
export const POSTERS = [
  () =>
    screen(col("position:absolute;inset:8% 8% 10%;justify-content:space-between", slogan() + buttons(int(1, 2))), {
      backdrop: photoBackdrop(),
      bare: false,
    }),
  () =>
    screen(
      col(
        `height:${int(55, 100)}%;justify-content:space-evenly;background:${gradient()}`,
        slogan() + picture("70%", 200) + maybe(0.6, button()),
      ) + blocks(2),
      { bare: false },
    ),
  () => screen(col(`height:${int(50, 85)}%;${photoFill()}`, maybe(0.6, slogan())) + blocks(3)),
  () =>
    screen(
      card(col(`height:${int(340, 480)}px;${photoFill()}`, slogan() + maybe(0.5, qrCode(80))), true) +
        buttons(int(1, 2)),
      { bare: false },
    ),
  // A welcome page.
  () =>
    screen(
      col(
        "height:100%;padding:30px;justify-content:space-evenly;text-align:center",
        picture("80%", int(180, 300)) + heading(24) + dim(words(5, 12)) + pageDots() + button(words(2), "width:80%"),
      ),
      { tabs: false },
    ),
];
