// Asks of each text, picture and control on the screen whether a tap would reach it. masks.py weighs the answers.
// Gives `targets`, each with its `blocker` or null; `whole`, a blocker of everything, or null; and `paint`.
// Boxes are in shares of the screen.
() => {
  const CONTROLS = `a[href], button, input, select, textarea, summary, iframe, [onclick], [role=button], [role=link],
    [role=tab], taro-button-core, uni-button, wx-button, wx-input, wx-textarea, wx-navigator, wx-picker, wx-switch,
    wx-checkbox, wx-radio, wx-slider`;
  const SWITCHED_OFF = ":disabled, [disabled], [aria-disabled=true], [class*=disabled]";
  const PICTURES = "img, svg, canvas, video, embed, object";
  const LARGE = 0.5; // As a share of the screen. Anything smaller is a part of the page, such as a card or a bar.
  const FAINTEST = 0.1; // An element that has faded further does not show.
  const FEW_WORDS = 4; // A watermark repeats no more than a name, a number, a date and a notice.
  const MAX_TARGETS = 1000;
  const GRID = 24; // Points a side, for finding a layer that has no box of its own.
  // Without a viewport tag, the page is laid out wider than the screen.
  const { width, height } = visualViewport;
  const SCREEN = new DOMRect(0, 0, width, height);

  // The tree, with shadow roots opened. masks.py has put each closed one under this symbol.
  const shadowOf = (element) => element.shadowRoot ?? element[Symbol.for("fluency.shadowRoot")];
  const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;
  const lineage = (element) => (element ? [element, ...lineage(parentOf(element))] : []);
  const holds = (outer, inner) => lineage(inner).includes(outer);
  const everything = (root) =>
    [...root.querySelectorAll("*")].flatMap((each) => (shadowOf(each) ? [each, ...everything(shadowOf(each))] : each));
  const isRoot = (element) => element === document.body || element === document.documentElement;
  const sharedParent = (one, other) => lineage(one).find((each) => holds(each, other));
  // The element and its ancestors, up to but without `parent`.
  const below = (parent, element) => lineage(element).slice(0, -lineage(parent).length || undefined);

  // The elements that can take a tap at a point, topmost first.
  const stackAt = (x, y, root = document) =>
    root
      .elementsFromPoint(x, y)
      .filter((each) => each.getRootNode() === root)
      .flatMap((each) => (shadowOf(each) ? [...stackAt(x, y, shadowOf(each)), each] : each));

  function visiblePart(box) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [right, bottom] = [Math.min(box.right, width), Math.min(box.bottom, height)];
    return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
  }
  const boxOf = (element) => visiblePart(element.getBoundingClientRect());
  const isLarge = (box) => box.width * box.height >= LARGE * width * height;
  const within = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const inShares = (box) => [box.x / width, box.y / height, box.width / width, box.height / height];

  const style = (element) => getComputedStyle(element);
  const fading = (element) => lineage(element).reduce((all, each) => all * style(each).opacity, 1);
  const floats = (element) => /fixed|absolute/.test(style(element).position);
  const isSolid = (element) => style(element).backgroundColor.startsWith("rgb(");
  const isInert = (element) => lineage(element).some((each) => each.inert || style(each).interactivity === "inert");
  const isUntouchable = (element) => style(element).pointerEvents === "none" || isInert(element);
  const inControl = (element) => lineage(element).some((each) => each.matches(`${CONTROLS}, label`));

  function blockerOf(element, box, how = "") {
    const classes = [...element.classList].slice(0, 3).map((name) => `.${name}`);
    const name = [element.localName, element.id && `#${element.id}`, ...classes].join("").slice(0, 200);
    return { element: name + how, box: inShares(box) };
  }

  // What a user would aim at in an element, or null if it has nothing of its own.
  function aimAt(element) {
    if (element.matches(CONTROLS)) return { kind: "control", box: boxOf(element) };
    if (element.matches(PICTURES)) return { kind: "picture", box: boxOf(element) };
    const text = [...element.childNodes].find((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (text) {
      const range = document.createRange();
      range.selectNode(text);
      return { kind: "text", box: visiblePart(range.getClientRects()[0] ?? new DOMRect()), words: text.data.trim() };
    }
    const pictured = !element.children.length && style(element).backgroundImage.startsWith("url");
    return pictured && !isLarge(boxOf(element)) ? { kind: "picture", box: boxOf(element) } : null;
  }

  function findTargets() {
    const found = [];
    for (const element of everything(document)) {
      const aim = aimAt(element);
      if (!aim?.box.width || !aim.box.height || element.matches(SWITCHED_OFF)) continue;
      if (style(element).visibility !== "visible" || fading(element) < FAINTEST) continue;
      const [x, y] = [aim.box.x + aim.box.width / 2, aim.box.y + aim.box.height / 2];
      const stack = stackAt(x, y);
      const hit = stack[0] ?? document.documentElement;
      const untouchable = isUntouchable(element);
      // An element that could take the tap, and is not under the point at all, is clipped out of sight.
      if (!untouchable && !stack.some((each) => holds(element, each))) continue;
      const target = { ...aim, element, x, y, hit, untouchable, reached: holds(element, hit) };
      if (found.push(target) >= MAX_TARGETS) break;
    }
    return found;
  }

  const targets = findTargets();
  const reached = targets.filter((target) => target.reached);
  const holdsAll = (element) => targets.every((target) => holds(element, target.element));

  // The outermost element that is untouchable along with this one.
  function untouchableRoot(element) {
    const parent = parentOf(element);
    return parent && isUntouchable(parent) ? untouchableRoot(parent) : element;
  }

  // Pages make decoration untouchable on purpose, so that the tap goes on to what matters.
  function passesTapsOn({ element, kind, hit }) {
    if (kind === "control") return false;
    const root = untouchableRoot(element);
    // This is how a page keeps a long press from saving its pictures.
    if (kind === "picture" && root === element && !isInert(element)) return true;
    if (everything(root).some((each) => each.matches(CONTROLS))) return false;
    const onItsCard = holds(hit, element) && !isRoot(hit) && !isLarge(boxOf(hit)) && !holdsAll(hit);
    if (onItsCard || !reached.length) return onItsCard;
    const oneLabel = root === element && !isInert(element);
    const onOtherContent = reached.some((target) => target.element === hit);
    const watermark = floats(root) && !below(parentOf(root), element).some(isSolid);
    return oneLabel || onOtherContent || watermark;
  }

  // Where an element takes taps. A ::before or an ::after can reach far beyond the element's own box.
  let grid;
  function reachOf(hit, target) {
    if (!holds(hit, target.element) && within(boxOf(hit), target)) return boxOf(hit);
    grid ??= Array.from({ length: GRID * GRID }, (_, at) => {
      const [column, row] = [at % GRID, Math.floor(at / GRID)];
      return { column, row, hit: stackAt(((column + 0.5) * width) / GRID, ((row + 0.5) * height) / GRID)[0] };
    });
    const cells = grid.filter((cell) => cell.hit === hit);
    if (!cells.length) return target.box;
    const [columns, rows] = [cells.map((cell) => cell.column), cells.map((cell) => cell.row)];
    const [left, top] = [Math.min(...columns), Math.min(...rows)];
    const [across, down] = [Math.max(...columns) + 1 - left, Math.max(...rows) + 1 - top];
    return new DOMRect((left * width) / GRID, (top * height) / GRID, (across * width) / GRID, (down * height) / GRID);
  }

  // A card may take taps for its own words and picture, through a stretched link or a ripple.
  function isOwnCard({ element, kind, hit }, reach) {
    const card = sharedParent(hit, element);
    if (isRoot(card) || isLarge(boxOf(card)) || isLarge(reach)) return false;
    return inControl(hit) || (kind !== "control" && !holdsAll(card));
  }

  // A map or a player lays a gesture layer over its picture and its labels, and a poster may be one large link.
  function isOwnSurface({ element, kind, box, hit }) {
    if (kind === "control") return false;
    if (kind === "picture" && isLarge(box) && hit.matches("a[href], button")) return true;
    const widget = sharedParent(hit, element);
    const pinned = below(widget, element).some((each) => floats(each) && !isLarge(boxOf(each)));
    if (!pinned && !element.matches("canvas, video") && !(kind === "picture" && floats(element))) return false;
    if (/grab|move/.test(style(hit).cursor)) return true;
    const drawn = [...widget.querySelectorAll("canvas, video")].some((each) => each !== hit && isLarge(boxOf(each)));
    return !isRoot(widget) && (drawn || style(hit).touchAction === "none");
  }

  // A list that scrolls is the page itself, whatever lies behind it.
  function isBehindList({ element, hit }) {
    const scrolls = (each) => /auto|scroll/.test(style(each).overflowY) && each.scrollHeight > each.clientHeight;
    const list = below(sharedParent(hit, element), hit).find(scrolls);
    return Boolean(list) && new Set(list.innerText.split(/\s+/)).size > FEW_WORDS;
  }

  // What keeps the tap from a target. Null where the page means the tap to go elsewhere.
  function findBlocker(target) {
    if (target.untouchable) {
      const root = untouchableRoot(target.element);
      const how = isInert(root) ? " [inert]" : " {pointer-events: none}";
      return passesTapsOn(target) ? null : blockerOf(root, isRoot(root) ? SCREEN : boxOf(root), how);
    }
    const reach = reachOf(target.hit, target);
    const meant = isOwnCard(target, reach) || isOwnSurface(target) || isBehindList(target);
    return meant ? null : blockerOf(target.hit, reach);
  }

  // A script can stop every click on its way down. The trial is sent to an element of our own, and goes no further.
  function swallowingClicks() {
    const controls = reached.filter((target) => target.kind === "control");
    const elements = (controls.length ? controls : reached).map((target) => target.element);
    if (!elements.length) return null;
    const holder = lineage(elements.reduce(sharedParent)).find((each) => !inControl(each) && !each.matches(PICTURES));
    const probe = holder.appendChild(document.createElement("template"));
    let arrived = false;
    probe.addEventListener("click", (event) => {
      arrived = true;
      event.stopPropagation();
    });
    probe.click();
    probe.remove();
    return arrived ? null : blockerOf(holder, SCREEN, " (click: stopPropagation)");
  }

  // A modal dialog makes all else inert, though no attribute says so.
  function smallModal() {
    const modal = everything(document).find((each) => each.matches("dialog:modal"));
    const isThePage = modal && isLarge(boxOf(modal)) && fading(modal) >= FAINTEST;
    return modal && !isThePage ? { ...blockerOf(modal, SCREEN), opacity: fading(modal) } : null;
  }

  // A layer is no evidence that the page works: it does not count itself, and its words count once each.
  function withoutLayers(lost) {
    const covered = lost.filter((target) => !target.untouchable);
    const layers = new Set(covered.map(({ element, hit }) => below(sharedParent(hit, element), hit).at(-1)));
    const hits = new Set(covered.map((target) => target.hit));
    const seen = new Set();
    return reached.filter(({ element, kind, words }) => {
      if (!lineage(element).some((each) => layers.has(each))) return true;
      if (kind === "control") return !hits.has(element) || Boolean(element.textContent.trim());
      const key = words ?? element.currentSrc ?? style(element).backgroundImage;
      return (kind === "text" || !hits.has(element)) && !seen.has(key) && seen.add(key);
    });
  }

  for (const target of targets) target.blocker = target.reached ? null : findBlocker(target);
  const lost = targets.filter((target) => target.blocker);

  // Fills the lost targets with one colour, or with none. An animation does it, so no observer of the page is told.
  let painted = [];
  function paint(colour) {
    painted.forEach((animation) => animation.cancel());
    const look = { appearance: "none", background: colour, color: "transparent", objectPosition: "-99999px" };
    painted = colour ? lost.map(({ element }) => element.animate([look, look], { fill: "forwards" })) : [];
  }

  return {
    paint,
    whole: smallModal() ?? swallowingClicks(),
    targets: [...lost, ...withoutLayers(lost)].map(({ element, kind, box, blocker, untouchable }) => ({
      control: kind === "control",
      box: inShares(box),
      fading: fading(element),
      untouchable,
      blocker,
    })),
  };
};
