// Things met on real devices that change no verdict: other apps' notifications, touch marks and hints.
// Also pages that look as if they held something, and hold nothing.
import { inBrowser, screen, statusBar } from "./bars.js";
import { placed } from "./pages.js";
import { at, col, dim, disc, div, grow, heading, icon, picture, row } from "./parts.js";
import { chance, gradient, grey, int, maybe, pastel, pick, real, say, theme, times, vivid, words } from "./random.js";

function notification() {
  const paint = theme.dark
    ? `background:${grey(35, 75)}`
    : `background:${pick("#fff", "#fff", grey(225, 248), pastel())}`;
  const logo = (size) =>
    col(
      `width:${size}px;height:${size}px;border-radius:${pick(8, 20)}px;background:${vivid()}`,
      icon(size / 1.6, "#fff"),
    );
  const message = div("font-weight:600", words(1, 3)) + div("font-size:.92em", words(4, 12));
  const actions = row(`gap:24px;margin-top:10px;color:${theme.accent}`, div("", words(1)) + div("", words(1, 2)));
  const inner = chance(0.5)
    ? row("", logo(int(30, 42)) + grow(message) + dim(say("现在", "now")))
    : row("", logo(int(16, 22)) + dim(`${words(1, 2)} · ${say("现在", "now")}`)) + message + maybe(0.4, actions);
  const side = int(6, 14);
  return at(
    `left:${side}px;right:${side}px;top:${int(8, 56)}px;padding:${int(10, 16)}px;border-radius:${int(8, 26)}px;` +
      `${paint};box-shadow:0 ${int(1, 6)}px ${int(6, 22)}px rgb(0 0 0/${real(0.15, 0.4)})`,
    inner,
  );
}

function touchMark() {
  const [x, y] = [pick(int(8, 92), int(42, 58)), pick(int(12, 92), int(38, 58))];
  const size = int(16, 40);
  const dot = at(
    `left:${x}%;top:${y}%;width:${size}px;height:${size}px;margin:${-size / 2}px;border-radius:50%;` +
      `background:${pick("#8886", "#ccc", "#fffc", "#0003", "#ddd")};border:${int(0, 2)}px solid ${grey(120, 200)}`,
  );
  if (chance(0.6)) return dot;
  const line = `1px solid ${pick("#05c", "#68f", "#9bf")}`;
  const cell = () => grow(`dX:${real(0, 99)}`, `background:${pick("#ccca", "#ccca", "#fff9", "#f00b")}`);
  return (
    at(`left:0;right:0;top:${int(0, 48)}px`, row("gap:1px;font-size:9px;color:#000", times(7, cell))) +
    at(`left:${x}%;height:100%;border-left:${line}`) +
    at(`top:${y}%;width:100%;border-top:${line}`) +
    maybe(0.5, dot)
  );
}

function hint() {
  const paint =
    `width:max-content;max-width:76%;padding:${int(7, 18)}px ${int(12, 24)}px;border-radius:${pick(4, 8, 12, 24)}px;` +
    `font-size:${int(12, 16)}px;color:#fff;background:${pick("#222", "#333", "#4c4c4c", "#000b", "#000d")}`;
  if (chance(0.7)) return div(`top:${pick(50, int(40, 56), int(20, 88))}%;${paint}`, words(2, 6), "mid");
  const arrow = at("right:50px;top:-14px;border:7px solid transparent;border-bottom-color:#222");
  return at(`right:${int(6, 16)}px;top:${int(64, 110)}px;${paint}`, `${words(4, 7)}  ×${arrow}`);
}

function emptyWebView() {
  const host = `${pick("m", "www", "h5", "shop", "app")}.example.${pick("com", "org", "net")}`;
  const provider = at(
    `left:0;right:0;top:${int(8, 36)}px;text-align:center;font-size:${int(11, 14)}px;color:${grey(120, 190)}`,
    say(`${pick("", "此")}网页由 ${host} 提供`, `Provided by ${host}`),
  );
  const content = provider + maybe(0.4, at(`top:0;height:2px;width:${int(10, 95)}%;background:${theme.accent}`));
  const fill = theme.dark ? theme.bg : pick("#fff", "#fff", theme.bg);
  return chance(0.85) ? screen(content, { fill, bare: false }) : inBrowser(content, fill);
}

function launchLogo() {
  const size = int(52, 96);
  const logo = pick(
    col(
      `width:${size}px;height:${size}px;border-radius:${size / 4}px;background:${gradient()}`,
      icon(size / 2, "#fff"),
    ),
    disc(size, vivid(), heading(size / 2, words(1)[0])),
    picture(`${size}px`, size, size / 4),
  );
  return div(
    `background:${theme.dark ? theme.bg : "#fff"}`,
    maybe(0.8, statusBar(int(24, 47))) + placed(logo + maybe(0.4, heading(int(16, 22), words(1, 2))), int(34, 46)),
    "fill",
  );
}

export const FIELD = {
  notification: [notification],
  touch: [touchMark],
  hint: [hint],
  "web-view": [emptyWebView],
  "launch-logo": [launchLogo],
};
