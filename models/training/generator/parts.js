// Small pieces that pages and overlays share. Each gives Vue template text.
import { ICONS, chance, emoji, gradient, int, maybe, pastel, pick, real, say, theme, times, words } from "./random.js";

export const div = (style, inner = "", kind = "") => `<div class="${kind}" style="${style}">${inner}</div>`;
export const row = (style, inner) => div(style, inner, "row");
export const col = (style, inner) => div(style, inner, "col");
export const at = (style, inner = "") => div(style, inner, "at");
export const grow = (inner = "", style = "") => div(style, inner, "grow");
export const dim = (inner) => div("", inner, "dim");
export const bound = (value) => JSON.stringify(value).replaceAll('"', "'");
export const icon = (size = 22, colour = "inherit", name = pick(...ICONS)) =>
  `<van-icon name="${name}" size="${size}" color="${colour}"/>`;
export const heading = (size = int(16, 21), text = words(2, 4)) =>
  div(`font-size:${size}px;font-weight:${pick(400, 600, 700)}`, text);
export const disc = (size, fill, inner = "") =>
  col(`width:${size}px;height:${size}px;border-radius:50%;background:${fill};color:#fff`, inner);
export const price = () => div(`color:${pick("#ee0a24", theme.accent)};font-weight:600`, `¥${int(3, 999)}`);

const photos = [];

// Decoded once and kept, so that no scene is caught before its pictures.
export async function loadPhotos(urls) {
  for (const src of urls) {
    photos.push(Object.assign(new Image(), { src }));
    await photos.at(-1).decode();
  }
}

export function photoFill() {
  const turn = chance(0.4) ? `filter:hue-rotate(${int(0, 360)}deg) saturate(${real(0.6, 1.6)});` : "";
  return `background:url(${pick(...photos).src}) ${int(0, 100)}% ${int(0, 100)}%/cover;${turn}`;
}

export function picture(width, height, radius = theme.radius / 2) {
  const box = `width:${width};height:${height}px;border-radius:${radius}px;overflow:hidden;`;
  if (chance(0.6)) return div(box + photoFill());
  return col(
    `${box}background:${pick(gradient(), gradient(pastel), pastel())};font-size:${Math.min(height * 0.55, 130)}px`,
    emoji(),
  );
}

export function button(text = words(1, 2), style = "", solid = chance(0.75)) {
  const paint = solid
    ? `background:${theme.accent};color:#fff`
    : pick(`border:1px solid ${theme.accent};color:${theme.accent}`, "background:#8882");
  return col(
    `height:${int(36, 48)}px;padding:0 18px;white-space:nowrap;border-radius:${theme.radius * 1.5}px;${paint};${style}`,
    text,
  );
}

export function field() {
  const paint = pick(
    `border-bottom:1px solid ${theme.dim}`,
    `border:1px solid ${theme.dim};border-radius:6px`,
    "background:#8882;border-radius:8px",
  );
  return row(`height:42px;margin:10px 0;padding:0 10px;text-align:left;${paint}`, dim(words(1, 3)));
}

export const tick = (on = chance(0.4)) =>
  div(
    `width:18px;height:18px;border-radius:9px;border:2px solid ${on ? theme.accent : theme.dim};` +
      `background:${on ? theme.accent : "none"}`,
  );
export const closer = (colour = "#fff", size = int(20, 34)) =>
  icon(size, colour, pick("close", "close", "cross", "clear"));

export function spinner(colour, size = int(20, 48)) {
  const turn = `width:${size}px;height:${size}px;flex:none;transform:rotate(${int(0, 360)}deg);`;
  const thick = int(2, 4);
  const ring =
    `${turn}border-radius:50%;border:${thick}px solid ${pick("transparent", "#8884")};` + `border-top-color:${colour};`;
  const hole = `mask:radial-gradient(closest-side,#0000 calc(100% - ${thick + 1}px),#000 calc(100% - ${thick}px))`;
  const dot = (i) =>
    at(
      `left:${42 + 42 * Math.cos(i * 0.785)}%;top:${42 + 42 * Math.sin(i * 0.785)}%`,
      div(`opacity:${0.2 + i / 9}`, disc(size / 6, colour)),
    );
  const beat = (width, radius) =>
    row(
      "gap:5px",
      times(int(3, 5), () =>
        div(
          `width:${width}px;height:${radius ? width : int(10, 30)}px;border-radius:${radius}px;` +
            `background:${colour};opacity:${real(0.4, 1)}`,
        ),
      ),
    );
  return pick(
    `<van-loading type="spinner" size="${size}" color="${colour}"/>`,
    `<van-loading type="spinner" size="${size}" color="${colour}"/>`,
    div(turn, `<t-loading size="${size}px" style="color:${colour}"/>`),
    div(`${turn}border-radius:50%;background:conic-gradient(#0000 10%,${colour});${hole}`),
    div(`${ring}border-right-color:${colour};border-bottom-color:${colour}`),
    div(`${ring}border-right-color:${colour}`),
    div(`${ring}${maybe(0.6, `border-left-color:${colour}`)}`),
    div(`${turn}position:relative`, times(8, dot)),
    pick(beat(int(7, 12), 9), beat(int(7, 12), 9), beat(4, 0)),
  );
}
export const loadingText = () =>
  say(
    pick("加载中", "加载中...", "正在加载…", "数据加载中", "请稍候", "努力加载中..."),
    pick("Loading...", "Loading", "Please wait…"),
  );

export function qrCode(size) {
  const cells = times(441, (i) => maybe(0.5, `M${i % 21} ${Math.floor(i / 21)}h1v1h-1z`));
  return (
    `<svg viewBox="-1 -1 23 23" width="${size}" height="${size}" style="background:#fff">` +
    `<path d="${cells}"/></svg>`
  );
}
