// Turns WXSS into CSS. The browser parses the result, and is as forgiving as a phone is.

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const URL = String.raw`url\((?:\s*(?:${STRING})\s*|[^)]*)\)`;
const COMMENT = new RegExp(String.raw`${STRING}|${URL}|(/\*[^]*?\*/)`, "g");
const BOUNDARY = new RegExp(`${STRING}|${URL}|([{};])`, "g");
const RPX = new RegExp(String.raw`${STRING}|${URL}|(?<![\w.])(\d*\.?\d+)rpx\b`, "gi");
const INSET = /(?:env|constant)\(\s*safe-area-inset-(\w+)/g;
/** Attribute selectors and counting arguments are matched only to be passed over. */
const SELECTOR_PART = /\[[^\]]*\]|:(?:nth-[\w-]+|lang|dir)\([^)]*\)|([.#:]*)((?:[\w-]|[^\0-\x7f]|\\.)+)(\s*>)?/g;
const DESIGN_WIDTH = 750;

/** The lines of a comment stay, so that later ones keep their numbers. */
export const withoutComments = (text: string): string =>
  text.replace(COMMENT, (all, comment?: string) => (comment ? comment.replace(/[^\n]/g, "") : all));

/** Gives the index of a brace that is never closed. A browser would close it, but WeChat's compiler refuses the file. */
export function unclosedBlock(wxss: string): number | undefined {
  const open: number[] = [];
  for (const { 1: boundary, index } of wxss.matchAll(BOUNDARY)) {
    if (boundary === "{") open.push(index);
    if (boundary === "}") open.pop();
  }
  return open[0];
}

/** Converts `rpx` and the safe area's insets. A phone rounds lengths down, but keeps a hairline. */
export function forScreen(css: string, width: number): string {
  return css.replace(INSET, "var(--safe-area-$1").replace(RPX, (all, length?: string) => {
    if (length === undefined) return all;
    const pixels = (Number(length) * width) / DESIGN_WIDTH;
    return `${pixels && (Math.floor(pixels + 1e-4) || 0.5)}px`;
  });
}

/** Gives tags their names in the DOM, and ties the rules to `scope` unless it is empty. */
export function scoped(wxss: string, scope: string): string {
  const blocks: string[] = [];
  let css = "";
  let done = 0;
  for (const { 1: boundary, index } of wxss.matchAll(BOUNDARY)) {
    if (!boundary) continue;
    const before = wxss.slice(done, index);
    const selects = boundary === "{" && !before.trim().startsWith("@") && !/@.*keyframes/.test(blocks.at(-1) ?? "");
    css += (selects ? scopedSelectors(before, scope) : before) + boundary;
    done = index + 1;
    if (boundary === "{") blocks.push(before);
    if (boundary === "}") blocks.pop();
  }
  return css + wxss.slice(done);
}

function scopedSelectors(list: string, scope: string): string {
  const selectors = list.split(/,(?![^([]*[)\]])/).map((selector) => {
    const renamed = selector.replace(SELECTOR_PART, (all, mark: string | undefined, name: string, child = "") => {
      if (mark === "") return tagInDom(name, Boolean(child)) + child;
      if (mark === "." && scope) return `.${scope}--${name}${child}`;
      return mark === ":" && name === "host" ? `[wx-host="${scope}"]${child}` : all;
    });
    const staysInside = !scope || renamed.includes(scope) || /\bbody\b/.test(renamed);
    return staysInside ? renamed : `:where([wx-host="${scope}"]) ${renamed.trim()}`;
  });
  return selectors.join(",");
}

/** The page is the body, whose background fills the screen. Its children stand in `wx-page`, which has no box. */
function tagInDom(tag: string, asParent: boolean): string {
  if (tag === "page" || tag === "body") return asParent ? "wx-page" : "body";
  return tag.startsWith("wx-") || tag === "html" ? tag : `wx-${tag}`;
}
