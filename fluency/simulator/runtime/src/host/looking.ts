// Reads what the first screen of a page shows.

const FAINTEST = 0.1;
/** Pieces of text that are this close on one line are read as one. */
const WORD_GAP = 6;
const MAX_TEXTS = 500;

export interface Words {
  text: string;
  box: DOMRect;
}

export function onScreen(box: DOMRect, view: Window): DOMRect | undefined {
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [right, bottom] = [Math.min(box.right, view.innerWidth), Math.min(box.bottom, view.innerHeight)];
  return right > left && bottom > top ? new DOMRect(left, top, right - left, bottom - top) : undefined;
}

/** Gives the share of the page's area that an element takes up. */
export function shareOf(element: Element, view: Window): number {
  const shown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const box = shown && onScreen(element.getBoundingClientRect(), view);
  return box ? (box.width * box.height) / (view.innerWidth * view.innerHeight) : 0;
}

function opacityOf(element: Element | null): number {
  return element ? Number(getComputedStyle(element).opacity) * opacityOf(element.parentElement) : 1;
}

/** Tells whether text at this place is neither faded, clipped away nor under something opaque. */
function shows(holder: Element, { x, y, width, height }: DOMRect): boolean {
  const style = getComputedStyle(holder);
  if (style.visibility !== "visible" || opacityOf(holder) < FAINTEST) return false;
  if (style.pointerEvents === "none") return true;
  const stack = holder.ownerDocument.elementsFromPoint(x + width / 2, y + height / 2);
  const depth = stack.findIndex((each) => holder.contains(each));
  const isOpaque = (each: Element) =>
    getComputedStyle(each).backgroundColor.startsWith("rgb(") && opacityOf(each) === 1;
  return depth >= 0 && !stack.slice(0, depth).some(isOpaque);
}

function around(boxes: DOMRect[]): DOMRect {
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
  return new DOMRect(left, top, right - left, bottom - top);
}

function continues(before: DOMRect, after: DOMRect): boolean {
  return Math.abs(after.left - before.right) < WORD_GAP && after.top < before.bottom && before.top < after.bottom;
}

export function visibleText(view: Window): Words[] {
  const found: Words[] = [];
  const walker = view.document.createTreeWalker(view.document.body, NodeFilter.SHOW_TEXT);
  const range = view.document.createRange();
  while (walker.nextNode() && found.length < MAX_TEXTS) {
    const { parentElement: holder, textContent } = walker.currentNode;
    const text = (textContent ?? "").replace(/\s+/g, " ");
    if (!holder || !text.trim()) continue;
    range.selectNode(walker.currentNode);
    const lines = [...range.getClientRects()]
      .flatMap((line) => onScreen(line, view) ?? [])
      .filter((line) => shows(holder, line));
    if (!lines.length) continue;
    const [box, last] = [around(lines), found.at(-1)];
    if (last && continues(last.box, box)) Object.assign(last, { text: last.text + text, box: around([last.box, box]) });
    else found.push({ text, box });
  }
  return found.map(({ text, box }) => ({ text: text.trim(), box }));
}

/** Lists the pictures on the screen, backgrounds included, each with its share of the page. */
export function pictures(view: Window): { url: string; share: number }[] {
  return [...view.document.querySelectorAll("body, body *")].flatMap((element) => {
    const share = shareOf(element, view);
    if (!share) return [];
    const url =
      element.shadowRoot?.querySelector("img")?.src ??
      /url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1];
    return url && !url.startsWith("data:") ? [{ url, share }] : [];
  });
}

/** Names the built-in components on the screen that we cannot draw. A stand-in may serve up to some size. */
export function lackingComponents(view: Window): string[] {
  const marked = [...view.document.querySelectorAll<HTMLElement>("[data-stand-in-up-to]")];
  const needed = marked.filter((element) => shareOf(element, view) > Number(element.dataset.standInUpTo));
  return needed.map((element) => `<${element.localName.slice("wx-".length)}>`);
}

/** An icon from a remote font would be drawn as a crossed box, which looks broken. The styles make it a dot. */
export function markMissingIcons(view: Window): void {
  const failed = [...view.document.fonts].filter(({ status }) => status === "error").map(({ family }) => family);
  if (!failed.length) return;
  for (const element of view.document.querySelectorAll("body :not([data-missing-icon])")) {
    const { content, fontFamily } = getComputedStyle(element, "::before");
    const isIcon = /\p{Private_Use}/u.test(content) && failed.some((family) => fontFamily.includes(family));
    if (isIcon) element.setAttribute("data-missing-icon", "");
  }
}
