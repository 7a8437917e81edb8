// Blockers that are easily missed, and the good pages that are easily taken for them.
import { screen } from "./bars.js";
import { blocks, cells } from "./blocks.js";
import { centred } from "./dialogs.js";
import { photoBackdrop } from "./media.js";
import { at, button, closer, col, dim, disc, div, field, grow, heading, icon, picture, qrCode, row } from "./parts.js";
import { chance, deep, emoji, gradient, grey, hsl, int, maybe, pastel, pick, real, say } from "./random.js";
import { theme, times, vivid, words } from "./random.js";

const outlined = (size, text) =>
  div(`font-size:${size}px;font-weight:900;color:${pick("#fff", "#ffe36b")};text-shadow:0 2px 2px #000b`, text);
const gameButton = () =>
  div(
    `padding:${int(5, 12)}px ${int(16, 40)}px;border-radius:${int(6, 26)}px;background:${gradient()};` +
      `border:2px solid ${pick("#fff", "#0007")};box-shadow:0 4px 0 #0006`,
    outlined(int(15, 22), words(1)),
  );
const gameItem = (size) =>
  col(`width:${size}px;height:${size}px;border-radius:8px;background:#0003;font-size:${size * 0.62}px`, emoji());

function gameDialog() {
  const hue = pick(int(20, 45), int(0, 360));
  const light = pick(int(10, 28), int(35, 60), int(78, 92));
  const frame =
    `background:${hsl(hue, int(20, 80), light)};color:${light > 65 ? "#532" : "#fff"};` +
    `border:${int(2, 9)}px solid ${pick(hsl(hue, 60, int(20, 70)), "#e8c060", "#fff")};border-radius:${int(4, 30)}px`;
  const title = div(
    `margin-top:${pick(0, -38)}px;padding:4px 30px;border-radius:10px;background:${pick("none", gradient())}`,
    outlined(int(20, 32), words(1, 2)),
  );
  const part = () =>
    pick(
      row(
        "",
        times(int(1, 4), () => gameItem(50)),
      ),
      div("font-size:48px;line-height:1", pick("⭐⭐⭐", emoji())),
      div("text-align:center", words(4, 16)),
      outlined(34, int(10, 9999)),
    );
  const close = at("right:-10px;top:-12px", disc(32, pick("#d33", vivid()), icon(20, "#fff", "cross")));
  return div(
    `width:${int(62, 92)}vmin;max-width:440px;top:${int(42, 54)}%;padding:18px;gap:16px;${frame}`,
    title + times(int(1, 3), part) + row("", times(int(1, 2), gameButton)) + maybe(0.55, close),
    "mid col panel solo",
  );
}

function game() {
  const columns = int(3, 7);
  const size = Math.floor((Math.min(innerWidth, innerHeight) * real(0.7, 0.9)) / columns) - 4;
  const line = () =>
    row(
      "gap:4px",
      times(columns, () => gameItem(size)),
    );
  const board = col(
    `gap:4px;padding:8px;border-radius:${int(0, 14)}px;background:${pick(pastel(), deep(), "#bbada0", "none")}`,
    times(columns + int(-1, 1), line),
  );
  const menu = col("gap:20px", outlined(int(34, 50), words(1, 2)) + times(int(1, 4), gameButton));
  const score = () => div("padding:2px 12px;border-radius:14px;background:#0006", outlined(16, emoji() + int(1, 999)));
  const controls = row(
    "",
    times(
      int(2, 4),
      pick(gameButton, () => gameItem(50)),
    ),
  );
  return screen(
    col(
      "height:100%;justify-content:space-around",
      row("", times(int(2, 3), score)) + pick(board, board, menu) + controls,
    ),
    { backdrop: pick(photoBackdrop(), div(`background:${gradient(pick(deep, vivid))}`, "", "fill")), tabs: false },
  );
}

// What lies around these cards is crisp and at full strength, which is all that tells them from a dialog.
function cardsOnColour() {
  const form = () => times(int(1, 4), field) + button();
  const ticket = () => col("", heading() + qrCode(int(120, 200)) + dim(words(3, 6)));
  const figures = () => heading() + heading(34, int(10, 9999)) + dim(words(3, 9));
  const card = () =>
    div(
      `margin:14px ${int(12, 28)}px;padding:16px;border-radius:${int(6, 20)}px;background:${theme.card}`,
      pick(
        form,
        ticket,
        figures,
        () => cells(int(2, 4)),
        () => picture("100%", int(120, 260)) + heading(),
      )(),
    );
  const bright = (inner) => col(`padding:${int(8, 36)}px 20px;color:#fff`, inner);
  const fill = pick(
    gradient(deep),
    deep(),
    grey(0, 40),
    theme.dark ? deep() : gradient(),
    theme.dark ? "#000" : vivid(),
  );
  return screen(
    bright(maybe(0.4, picture("60px", 60, 30)) + heading(int(20, 30)) + maybe(0.6, words(3, 8))) +
      times(int(1, 3), card) +
      bright(maybe(0.6, words(2, 6))),
    { backdrop: div(`background:${fill}`, "", "fill") },
  );
}

function skipControl() {
  const paint = pick(
    "background:#0006;color:#fff",
    "background:#0003;color:#fff;border:1px solid #fff9",
    "background:#fffc;color:#444",
    "background:#8885;color:#fff",
  );
  const seconds = int(1, 5);
  const text = say(pick("跳过", `跳过 ${seconds}`, `${seconds}s | 跳过`, "跳过广告"), pick("Skip", `Skip ${seconds}s`));
  const shape = pick(`padding:${int(2, 6)}px ${int(9, 16)}px`, `padding:${int(2, 6)}px 12px`, "padding:11px 8px");
  const place = pick(`top:${int(10, 60)}px`, `top:${int(10, 60)}px`, `bottom:${int(20, 130)}px`);
  return at(`right:${int(10, 22)}px;${place};${shape};border-radius:22px;font-size:${int(11, 14)}px;${paint}`, text);
}

function errorOverlay() {
  const name = () => pick("render", "onLoad", "update", "mount", "dispatch") + pick("Page", "List", "Item", "Root");
  const frame = () =>
    div(
      "margin:10px 0;font:12px monospace",
      `${name()}${div("opacity:.6", `${name()}.js:${int(1, 9999)}:${int(1, 80)}`)}`,
    );
  const message =
    `${pick("TypeError", "ReferenceError", "ERROR in")}: ${name()} ` + pick("is not defined", "is not a function");
  const [fill, ink] = pick(["#d01010", "#fff"], ["#000e", "#f66"], ["#181818f4", "#f55"], ["#333", "#f57"]);
  const band = maybe(0.3, col("height:80px;margin:-40px -16px 14px;background:#f35369", `${int(1, 3)} / 3`));
  const actions = at(
    "left:0;right:0;bottom:0",
    row(
      "height:56px;background:#0003;text-align:center",
      times(2, () => grow(words(1))),
    ),
  );
  return div(
    `top:${pick(0, 0, int(24, 90))}px;padding:40px 16px;background:${fill};color:#eee;overflow:hidden`,
    band + div(`font:700 17px monospace;color:${ink}`, message) + times(int(2, 9), frame) + maybe(0.6, actions),
    "fill panel own",
  );
}

function captchaDialog() {
  const piece = (left) => at(`left:${left}%;top:40%;width:40px;height:40px;border:2px solid #fff;background:#0006`);
  const slider =
    div("position:relative", picture("100%", int(130, 190)) + piece(4) + piece(int(40, 80))) +
    row("margin-top:12px;background:#8882", button("→", "", true) + dim(words(3, 5)));
  const tiles = times(3, () =>
    row(
      "gap:3px;margin:3px 0",
      times(3, () => grow(picture("100%", 84, 0))),
    ),
  );
  const title = row(
    "margin-bottom:10px",
    grow(heading(16, say("请完成安全验证", "Verify you are human"))) + closer(theme.dim, 18),
  );
  return centred(title + (chance(0.6) ? slider : tiles + button()), "padding:14px");
}

export const HARD = {
  "game-dialog": [gameDialog],
  game: [game],
  cards: [cardsOnColour, cardsOnColour, () => screen(blocks(int(2, 6)), { fill: theme.dark ? "#000" : pastel() })],
  skip: [skipControl],
  "error-overlay": [errorOverlay],
  captcha: [captchaDialog],
};
