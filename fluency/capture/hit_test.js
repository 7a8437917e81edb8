// Finds a layer that takes the taps meant for the text and controls showing through it. Gives null if there is none.
() => {
  const CONTROLS = "a[href], button, input, select, textarea, summary, [onclick], [role=button], [role=link], [role=tab]";
  const PICTURES = "canvas, img, video, svg, iframe, embed, object";
  const OPAQUE = 0.95;
  const MIN_SCREEN_SHARE = 0.5;
  const MIN_SHARE_TAKEN = 0.6;
  const MAX_TARGETS = 300;
  // Without a viewport tag, the page is laid out wider than the screen.
  const { width, height } = visualViewport;

  const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;
  const lineage = (element) => (element ? [element, ...lineage(parentOf(element))] : []);
  const everything = (root) =>
    [...root.querySelectorAll("*")].flatMap((each) => (each.shadowRoot ? [each, ...everything(each.shadowRoot)] : each));

  function visiblePart(box) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [right, bottom] = [Math.min(box.right, width), Math.min(box.bottom, height)];
    return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
  }

  function screenShare(element) {
    const part = visiblePart(element.getBoundingClientRect());
    return (part.width * part.height) / (width * height);
  }

  const alphaOf = (colour) => Number(colour.match(/(?:rgba\(.*,|\/) *([\d.]+)\)$/)?.[1] ?? 1);
  const fading = (element) => lineage(element).reduce((all, each) => all * getComputedStyle(each).opacity, 1);

  // How much of what lies under it an element hides, from 0 to 1.
  function opacityOf(element, pseudo) {
    const style = getComputedStyle(element, pseudo);
    const painted = style.backgroundImage !== "none" || element.matches(PICTURES);
    return (painted ? 1 : alphaOf(style.backgroundColor)) * fading(element) * (pseudo ? style.opacity : 1);
  }

  // An ancestor can lie over its own content only as its ::before or ::after.
  function opacityOver(layer, target) {
    if (!lineage(target).includes(layer)) return opacityOf(layer);
    const drawn = ["::before", "::after"].filter((pseudo) => getComputedStyle(layer, pseudo).position.match(/fixed|absolute/));
    return drawn.length ? Math.max(...drawn.map((pseudo) => opacityOf(layer, pseudo))) : 1;
  }

  function boxToTap(element) {
    if (element.matches(CONTROLS)) return element.getBoundingClientRect();
    const text = [...element.childNodes].find((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!text) return null;
    const range = document.createRange();
    range.selectNode(text);
    return range.getClientRects()[0];
  }

  // Each text and control that shows, with the layer that takes its taps, if any does.
  const targets = [];
  for (const element of everything(document)) {
    const box = boxToTap(element);
    const part = box && visiblePart(box);
    if (!part?.width || !part.height || fading(element) < 0.1) continue;
    const [x, y] = [part.x + part.width / 2, part.y + part.height / 2];
    const stack = element.getRootNode().elementsFromPoint(x, y);
    const depth = stack.findIndex((each) => lineage(each).includes(element));
    const opacities = stack.slice(0, Math.max(depth, 0)).map((layer) => opacityOver(layer, element));
    if (depth < 0 || opacities.some((opacity) => opacity >= OPAQUE)) continue;
    const layer = stack.slice(0, depth).find((each) => screenShare(each) >= MIN_SCREEN_SHARE);
    const control = lineage(element).some((each) => each.matches(CONTROLS));
    if (targets.push({ element, x, y, layer, control, opacity: Math.max(0, ...opacities) }) >= MAX_TARGETS) break;
  }

  // A scroll container is the page itself, whatever lies behind it.
  function scrolls(layer, under) {
    const scroller = lineage(layer).find(
      (each) => /auto|scroll/.test(getComputedStyle(each).overflowY) && each.scrollHeight > each.clientHeight,
    );
    return scroller && !under.some((target) => lineage(target.element).includes(scroller));
  }

  // A map or a player lays its own gesture layer over its picture and its labels.
  function takesGestures(layer) {
    if (/grab|move/.test(getComputedStyle(layer).cursor)) return true;
    const surfaces = [...(parentOf(layer)?.querySelectorAll(PICTURES) ?? [])];
    return surfaces.reduce((sum, each) => sum + screenShare(each), 0) >= 0.8 * screenShare(layer);
  }

  for (const layer of new Set(targets.map((target) => target.layer).filter(Boolean))) {
    const part = visiblePart(layer.getBoundingClientRect());
    const within = ({ x, y }) => x >= part.left && x <= part.right && y >= part.top && y <= part.bottom;
    const gestures = takesGestures(layer);
    const counted = targets.filter((target) => within(target) && (target.control || !gestures));
    const taken = counted.filter((target) => target.layer === layer);
    if (!taken.length || taken.length < MIN_SHARE_TAKEN * counted.length || scrolls(layer, taken)) continue;
    const classes = [...layer.classList].slice(0, 3).map((name) => `.${name}`);
    return {
      element: [layer.localName, layer.id && `#${layer.id}`, ...classes].join("").slice(0, 200),
      opacity: Math.round(100 * Math.min(...taken.map((target) => target.opacity))) / 100,
      share: [part.x / width, part.y / height, part.width / width, part.height / height],
    };
  }
  return null;
}
