// Small boxes in mid-screen. With a spinner a box blocks the page; with a tick, a cross or only words it is a toast.
import { centred } from "./dialogs.js";
import { dim, div, heading, icon, loadingText, row, spinner } from "./parts.js";
import { ICONS, chance, int, list, maybe, pick, real, say, theme, vivid, words } from "./random.js";

function darkBox(inner, kind, size = int(88, 136)) {
  const paint = pick("#4c4c4c", `rgb(17 17 17/${real(0.6, 0.9)})`, `rgb(0 0 0/${real(0.55, 0.85)})`);
  return div(
    `min-width:${size}px;height:${size * real(0.85, 1)}px;padding:10px;` +
      `top:${pick(50, 50, int(38, 52))}%;border-radius:${int(4, 14)}px;background:${paint};color:#fff;` +
      `font-size:14px;white-space:nowrap`,
    inner,
    `mid col ${kind}`,
  );
}

// Toasts and loading boxes share these shells, so that only what is inside tells them apart.
function anyBox(sign, caption) {
  const light = `background:${pick("#fff", "#f2f2f2", "#e8e8e8ee")};color:#333;box-shadow:0 1px ${int(4, 16)}px #0005`;
  const dark = `background:${pick("#000c", "#4c4c4c", "#222", "#0009")};color:#fff`;
  const shape = `border-radius:${int(4, 16)}px;white-space:nowrap;font-size:${int(12, 16)}px`;
  const upright = () =>
    darkBox(sign(pick("#fff", "#fff", "#fff", "#ddd", vivid()), int(26, 50)) + maybe(0.85, caption), "panel bare");
  return pick(
    upright,
    upright,
    upright,
    upright,
    () =>
      div(`padding:${int(10, 18)}px 20px;${shape};${dark}`, sign("#fff", int(18, 28)) + caption, "mid row panel bare"),
    () =>
      div(
        `min-width:${int(90, 130)}px;padding:${int(16, 26)}px;${shape};${light}`,
        sign(pick("#333", "#888", theme.accent), int(26, 44)) + maybe(0.85, caption),
        "mid col panel bare",
      ),
  )();
}

const STROKES = {
  tick: "M8 21l8 8 17-18",
  cross: "M11 11l18 18M29 11l-18 18",
  warning: "M20 9v15M20 30v1",
  smile: "M14 14v2M26 14v2M11 24q9 9 18 0",
};

function resultSign(colour, size) {
  if (chance(0.4))
    return icon(
      size,
      colour,
      pick(
        "success",
        "success",
        "passed",
        "checked",
        "cross",
        "close",
        "clear",
        "fail",
        "warning",
        "warning-o",
        "info-o",
        "info",
        pick(...ICONS),
      ),
    );
  const stroke = pick(STROKES.tick, STROKES.tick, ...Object.values(STROKES));
  const ringed = chance(0.45);
  const mark = `<path d="${stroke}" transform-origin="20 20" transform="scale(${ringed ? 0.7 : 1.15})"/>`;
  const ring = ringed ? '<circle cx="20" cy="20" r="18"/>' : "";
  return (
    `<svg viewBox="0 0 40 40" width="${size}" height="${size}" fill="none" stroke="${colour}" ` +
    `stroke-width="${real(1.4, 3.6)}" stroke-linecap="round">${ring}${mark}</svg>`
  );
}

const resultText = () =>
  pick(
    words(1, 3),
    words(2, 4),
    say(pick("已完成", "操作成功", "加载失败", "已加入购物车", "提交成功"), pick("Done", "Success", "Failed")),
  );
// Many real loading boxes say something other than "loading".
const waitingText = () => pick(loadingText(), loadingText(), words(1, 3), words(1, 2) + say("中...", "..."));
const progressBar = () =>
  div(
    `width:${int(110, 200)}px;height:4px;background:#8888`,
    div(`width:${int(8, 90)}%;height:100%;background:${pick("#fff", theme.accent)}`),
  );

export const BOXED_TOASTS = [
  ...list(7, () => () => anyBox(resultSign, resultText())),
  () => darkBox(div("white-space:normal;max-width:150px;text-align:center", words(2, 8)), "panel bare", int(60, 120)),
  () =>
    `<div class="weui-toast panel bare">` +
    `<i class="weui-icon-${pick("success-no-circle", "success-no-circle", "warn")} weui-icon_toast">` +
    `</i><p class="weui-toast__content">${resultText()}</p></div>`,
  () =>
    `<van-toast :show="true" class="panel bare" type="${pick("success", "fail")}" :duration="0" ` +
    `message="${resultText()}"/>`,
];

export const LOADING_BOXES = [
  ...list(6, () => () => anyBox(spinner, waitingText())),
  () => darkBox(progressBar() + waitingText() + maybe(0.5, ` ${int(1, 99)}%`), "panel bare", int(60, 90)),
  () => darkBox(spinner("#fff", int(30, 42)) + loadingText(), "panel bare", int(116, 136)),
  () => darkBox(spinner("#eee", int(26, 44)) + maybe(0.7, loadingText()), "panel bare"),
  () => darkBox(spinner(pick("#fff", theme.accent), int(26, 40)), "panel bare", int(64, 100)),
  () =>
    `<div class="weui-toast panel bare"><i class="weui-primary-loading weui-icon_toast"></i>` +
    `<p class="weui-toast__content">${loadingText()}</p></div>`,
  () =>
    `<van-toast :show="true" class="panel bare" type="loading" :duration="0" loading-type="spinner" ` +
    `message="${loadingText()}"/>`,
  () =>
    div(
      `padding:14px 20px;border-radius:8px;background:#000c;color:#fff;white-space:nowrap`,
      spinner("#fff", 26) + loadingText(),
      "mid row panel bare",
    ),
  () =>
    centred(
      maybe(0.3, div("padding:18px 22px 0", heading())) +
        row("padding:22px;gap:20px", spinner(theme.accent, int(30, 46)) + loadingText()),
    ),
  () =>
    div(
      `padding:${int(16, 30)}px;border-radius:10px;background:${theme.card};` +
        `box-shadow:0 2px 14px #0004;white-space:nowrap`,
      spinner(pick(theme.accent, theme.dim)) + maybe(0.7, dim(loadingText())),
      "mid col panel",
    ),
  () =>
    div(
      "color:#fff;white-space:nowrap",
      spinner(pick("#fff", theme.accent), int(32, 60)) + maybe(0.5, loadingText()),
      "mid col panel solo",
    ),
];
