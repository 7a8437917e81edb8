// Things that float over a page and leave it usable. `.clutter` may lie on a blank page too, and leaves it blank.
import { at, button, col, dim, disc, div, grow, icon, picture, row } from "./parts.js";
import { chance, emoji, grey, int, maybe, pastel, pick, real, theme, times, vivid, words } from "./random.js";

export function keyboard() {
  const [board, key] = theme.dark
    ? ["#2b2b2d", "#6b6b6d"]
    : pick(["#d1d4da", "#fff"], ["#eceff1", "none"], ["#e8eaed", "#fff"], ["#263238", "none"]);
  const rows = chance(0.7) ? ["qwertyuiop", "asdfghjkl", "⇧zxcvbnm⌫", "#, .↵"] : ["123", "456", "789", ".0⌫"];
  const keys = rows
    .map((line) =>
      row(
        "gap:5px;margin:9px 4px",
        [...line]
          .map((c) =>
            grow(
              c,
              `height:42px;line-height:42px;text-align:center;font-size:20px;border-radius:5px;` +
                `background:${key};flex:${c == " " ? 4 : 1}`,
            ),
          )
          .join(""),
      ),
    )
    .join("");
  return at(
    `left:0;right:0;bottom:0;padding:${pick(2, 38)}px 0 ${pick(0, 30)}px;background:${board};` +
      `color:${theme.dark || board == "#263238" ? "#fff" : "#111"}`,
    keys,
  );
}
const clutter = (style, inner) => div(style, inner, "at clutter");

export const FLOATS = {
  toast: [
    () =>
      div(
        `top:${pick(50, 50, int(70, 88))}%;width:max-content;max-width:70%;padding:${int(7, 14)}px 18px;` +
          `border-radius:${pick(4, 8, 22)}px;font-size:14px;color:#fff;` +
          `background:${pick("#4c4c4c", "#000b", "#000c")}`,
        words(2, 10),
        "mid panel",
      ),
    () =>
      `<van-toast :show="true" class="panel" :duration="0" position="${pick("middle", "bottom")}" ` +
      `message="${words(2, 7)}"/>`,
    () =>
      at(
        `left:${pick(0, 10)}px;right:${pick(0, 10)}px;bottom:${int(0, 70)}px`,
        row(
          "padding:14px;border-radius:4px;background:#323232;color:#fff",
          grow(words(3, 8)) + div(`color:${theme.accent}`, words(1)),
        ),
      ),
    () =>
      at(
        `left:0;right:0;top:${int(0, 90)}px;padding:9px;text-align:center;color:#fff;` +
          `background:${pick("#fa5151", theme.accent)}`,
        words(3, 6),
      ),
    () =>
      div(
        `top:${int(75, 88)}%;white-space:nowrap;padding:11px 20px;border-radius:22px;background:#eee;` +
          `color:#222;box-shadow:0 1px 6px #0003`,
        words(2, 5),
        "mid panel",
      ),
  ],
  banner: [
    () =>
      at(
        `left:12px;right:12px;bottom:${int(20, 95)}px`,
        row(
          "padding:8px 14px;border-radius:24px;background:#000b;color:#fff",
          grow(words(3, 6)) + button(words(1), "height:30px", true),
        ),
      ),
    () =>
      at(
        "right:12px;top:92px;padding:8px 12px;border-radius:6px;background:#000b;color:#fff;font-size:13px",
        "点击「添加到我的小程序」 ×",
      ),
    () => at(`right:6px;top:${int(50, 80)}%;font-size:${int(44, 66)}px`, emoji()),
    () =>
      at(
        `left:10px;right:10px;top:${int(10, 50)}px`,
        row(
          `padding:12px;border-radius:14px;background:${theme.card};box-shadow:0 2px 12px #0004`,
          picture("36px", 36) + grow(words(2) + dim(words(5))),
        ),
      ),
  ],
  clutter: [
    // Remote debugging's pill.
    () =>
      clutter(
        `right:${int(4, 14)}px;top:${int(66, 104)}px`,
        row(
          `height:${int(32, 42)}px;padding:0 12px;border-radius:${pick(4, 8, 20)}px;font-size:14px;` +
            `color:#fff;background:rgb(0 0 0/${real(0.55, 0.8)})`,
          disc(8, "#2c5") +
            "已连接" +
            div("margin-left:14px;padding:1px 7px;border:1px solid #fffa;border-radius:4px", "展开"),
        ),
      ),
    () =>
      clutter(
        `right:${int(4, 14)}px;top:${int(66, 104)}px`,
        row(
          "padding:7px 12px;border-radius:6px;font-size:13px;color:#fff;background:#555",
          disc(7, "#2c5") + "已连接 · 展开",
        ),
      ),
    () =>
      clutter(
        `${pick("left", "right")}:4px;top:${int(12, 85)}%;opacity:${real(0.4, 0.95)}`,
        col(
          `width:58px;height:58px;border-radius:${pick(14, 29)}px;background:#222`,
          div("border:6px solid #fff6;border-radius:50%", disc(28, "#eee")),
        ),
      ),
    () =>
      clutter(
        `right:${int(8, 20)}px;bottom:${int(20, 110)}px`,
        pick(
          disc(54, theme.accent, icon(24, "#fff", "plus")),
          div("padding:6px 14px;border-radius:4px;background:#04be02;color:#fff", "vConsole"),
        ),
      ),
    () =>
      clutter(
        `${pick("left", "right")}:0;top:${int(8, 70)}%`,
        pick(
          disc(int(30, 46), vivid(), icon(20)),
          col(`width:64px;height:38px;color:#333;background:${pastel()}`, `${int(10, 99)}%`),
        ),
      ),
    // A recording's mouse pointer or touch mark.
    () =>
      clutter(
        `left:${int(10, 90)}%;top:${int(12, 90)}%`,
        pick(
          disc(int(16, 30), "#8889"),
          '<svg width="14" height="20"><path d="M1 1v15l4-4 3 7 2-1-3-6h6z" stroke="#fff"/></svg>',
        ),
      ),
    // A rig's pointer-location strip, and its input method's strip.
    () =>
      clutter(
        `left:0;right:0;top:${pick(0, 24, 30)}px`,
        row(
          "gap:1px;font-size:9px;color:#000",
          times(7, () => grow(`dX:${int(0, 999)}`, `background:${pick("#fff9", "#fff9", "#f00b")}`)),
        ),
      ) +
      maybe(
        0.5,
        at(`left:${int(10, 90)}%;height:100%;border-left:1px solid #05c`) +
          at(`top:${int(10, 90)}%;width:100%;border-top:1px solid #05c`),
      ),
    () =>
      clutter(
        `left:0;right:0;bottom:${pick(0, 0, 46)}px`,
        col(
          `height:${int(20, 44)}px;font-size:12px;color:#fff;background:${grey(40, 130)}`,
          pick("Yosemite 输入法", "ADB Keyboard {ON}"),
        ),
      ),
  ],
};
