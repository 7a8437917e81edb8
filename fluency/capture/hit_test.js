// Finds a layer that takes the taps meant for the text and controls showing through it. Gives null if there is none.
() => {
  const CONTROLS = `a[href], button, input, select, textarea, summary, [onclick], [role=button], [role=link], [role=tab],
    taro-button-core, uni-button`;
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
    [...root.querySelectorAll("*")].flatMap((each) =>
      each.shadowRoot ? [each, ...everything(each.shadowRoot)] : each,
    );

  function visiblePart(box) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [right, bottom] = [Math.min(box.right, width), Math.min(box.bottom, height)];
    return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
  }

  const shareOf = (box) => (visiblePart(box).width * visiblePart(box).height) / (width * height);
  const screenShare = (element) => shareOf(element.getBoundingClientRect());

  const alphaOf = (colour) => Number(colour.match(/(?:rgba\(.*,|\/) *([\d.]+)\)$/)?.[1] ?? 1);
  const fading = (element) => lineage(element).reduce((all, each) => all * getComputedStyle(each).opacity, 1);

  // How much of what lies under it an element hides, from 0 to 1.
  function opacityOf(element, pseudo) {
    const style = getComputedStyle(element, pseudo);
    const painted = style.backgroundImage !== "none" || element.matches(PICTURES);
    return (painted ? 1 : alphaOf(style.backgroundColor)) * fading(element) * (pseudo ? style.opacity : 1);
  }

  // An ancestor can lie over its own content only as its ::before or ::after.
  function coverOf(layer, target) {
    if (!lineage(target).includes(layer))
      return { layer, box: layer.getBoundingClientRect(), opacity: opacityOf(layer) };
    const pseudo = ["::after", "::before"].find((each) =>
      /fixed|absolute/.test(getComputedStyle(layer, each).position),
    );
    if (!pseudo) return { layer, box: new DOMRect(), opacity: 1 };
    const style = getComputedStyle(layer, pseudo);
    const box = new DOMRect(...[style.left, style.top, style.width, style.height].map(parseFloat));
    return { layer, box, opacity: opacityOf(layer, pseudo) };
  }

  // The elements at a point, topmost first, with each shadow root opened.
  const stackAt = (root, x, y) =>
    root
      .elementsFromPoint(x, y)
      .filter((each) => each.getRootNode() === root)
      .flatMap((each) => (each.shadowRoot ? [...stackAt(each.shadowRoot, x, y), each] : each));

  function boxToTap(element) {
    if (element.matches(`${CONTROLS}, img`)) return element.getBoundingClientRect();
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
    const stack = stackAt(document, x, y);
    const depth = stack.findIndex((each) => lineage(each).includes(element));
    const covers = stack.slice(0, Math.max(depth, 0)).map((layer) => coverOf(layer, element));
    const opacity = Math.max(0, ...covers.map((cover) => cover.opacity));
    if (depth < 0 || opacity >= OPAQUE) continue;
    const cover = covers.find((each) => shareOf(each.box) >= MIN_SCREEN_SHARE);
    const control = lineage(element).some((each) => each.matches(CONTROLS));
    if (targets.push({ element, x, y, cover, control, opacity }) >= MAX_TARGETS) break;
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
    const { cursor, touchAction } = getComputedStyle(layer);
    if (/grab|move/.test(cursor) || (touchAction === "none" && parentOf(layer) !== document.body)) return true;
    const surfaces = [...(parentOf(layer)?.querySelectorAll(PICTURES) ?? [])];
    return (
      surfaces.reduce((sum, each) => sum + screenShare(each), 0) > 0.8 * Math.max(screenShare(layer), MIN_SCREEN_SHARE)
    );
  }

  function describe(layer, part, opacity) {
    const classes = [...layer.classList].slice(0, 3).map((name) => `.${name}`);
    return {
      element: [layer.localName, layer.id && `#${layer.id}`, ...classes].join("").slice(0, 200),
      opacity: Math.round(100 * opacity) / 100,
      share: [part.x / width, part.y / height, part.width / width, part.height / height],
    };
  }

  // A modal dialog makes the page inert, so nothing of the page is hit at all.
  const modal = document.querySelector("dialog:modal");
  if (modal && screenShare(modal) * fading(modal) < MIN_SCREEN_SHARE) {
    return describe(modal, new DOMRect(0, 0, width, height), fading(modal));
  }
  // Some libraries mask a page by turning off every element's pointer events.
  const background = [document.documentElement, document.body].includes(
    document.elementFromPoint(width / 2, height / 2),
  );
  const turnedOff = (each) => screenShare(each) > 0 && getComputedStyle(each).pointerEvents === "none";
  if (background && !targets.length && [...document.querySelectorAll(CONTROLS)].some(turnedOff)) {
    return describe(document.body, new DOMRect(0, 0, width, height), 0);
  }
  const boxes = new Map(targets.flatMap(({ cover }) => (cover ? [[cover.layer, cover.box]] : [])));
  for (const [layer, box] of boxes) {
    const within = ({ x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    const gestures = takesGestures(layer);
    const counted = targets.filter((target) => within(target) && (target.control || !gestures));
    const taken = counted.filter((target) => target.cover?.layer === layer);
    if (taken.length && taken.length >= MIN_SHARE_TAKEN * counted.length && !scrolls(layer, taken)) {
      return describe(layer, visiblePart(box), Math.min(...taken.map((target) => target.opacity)));
    }
  }
  return null;
};
