import type { Fields, Loose } from "../../contract";
import { element, styled } from "../../dom";
import { host } from "../../realm/host";
import { inPixels } from "../nodes";
import { addressIn } from "./media";
import { fill, scopedClasses, slot, type Widget } from "./widget";

/** `rich-text` drops every other tag with its content. */
const TRUSTED_TAGS = new Set(
  `a abbr address article aside b bdi bdo big blockquote br caption center cite code col colgroup dd del div dl dt em
  fieldset font footer h1 h2 h3 h4 h5 h6 header hr i img ins label legend li mark nav ol p pre q rt ruby s section small
  span strong sub sup table tbody td tfoot th thead tr tt u ul`.split(/\s+/),
);
const TRUSTED_ATTRIBUTES = ["width", "height", "colspan", "rowspan", "start", "alt"];
const ICONS: Record<string, [sign: string, color: string]> = {
  success: ["✓", "#09bb07"],
  success_no_circle: ["✓", "#09bb07"],
  info: ["i", "#10aeff"],
  warn: ["!", "#f76260"],
  waiting: ["◷", "#10aeff"],
  cancel: ["×", "#f43530"],
  download: ["↓", "#09bb07"],
  search: ["⌕", "#b2b2b2"],
  clear: ["×", "#b2b2b2"],
};

const parsed = (html: string) => new DOMParser().parseFromString(html, "text/html").body;

function describe(node: Loose): Fields {
  if (!node.localName) return { type: "text", text: node.nodeType === Node.TEXT_NODE ? node.data : "", plain: true };
  const attrs = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
  return { name: node.localName, attrs, children: [...node.childNodes].map(describe) };
}

function build(self: HTMLElement, { type, text, plain, name, attrs, children }: Fields): Node | string {
  if (type === "text") return plain ? text : parsed(`<pre>${String(text ?? "").replaceAll("<", "&lt;")}`).textContent;
  if (!TRUSTED_TAGS.has(String(name).toLowerCase())) return "";
  const made = document.createElement(name);
  made.className = scopedClasses(self, attrs?.class);
  made.style.cssText = inPixels(attrs?.style);
  for (const each of TRUSTED_ATTRIBUTES.filter((each) => attrs?.[each])) made.setAttribute(each, attrs[each]);
  if (made instanceof HTMLImageElement && attrs?.src) {
    made.src = addressIn(self, attrs.src);
    host.clock.hold(made.decode().catch(() => {}));
  }
  made.append(...(children ?? []).map((child: Fields) => build(self, child ?? {})));
  return made;
}

const richText: Widget = (self, { nodes }) => {
  const described = typeof nodes === "string" ? [...parsed(nodes).childNodes].map(describe) : nodes;
  self.replaceChildren(...(Array.isArray(described) ? described : []).map((node) => build(self, node ?? {})));
};

const icon: Widget = (self, { type, size, color }) => {
  const [sign, ownColor] = ICONS[type] ?? ["", "transparent"];
  const length = Number.isNaN(Number(size)) ? inPixels(size ?? "23px") : `${Number(size) || 23}px`;
  const bare = type === "success_no_circle" || type === "search";
  const paint = bare ? { color: color || ownColor } : { color: "#fff", background: color || ownColor };
  fill(self, styled(element("icon", element("", sign)), { fontSize: length, ...paint }));
};

const swiper: Widget = (self, properties) => {
  const { current = 0, vertical, indicatorDots, previousMargin, nextMargin, displayMultipleItems = 1 } = properties;
  const count = self.querySelectorAll(":scope > wx-swiper-item, :scope > * > wx-swiper-item").length;
  const shown = Math.min(Math.max(Number(current) || 0, 0), Math.max(count - 1, 0));
  const [before, after] = [previousMargin, nextMargin].map((margin) =>
    inPixels(margin || "0").replace(/^[\d.]+$/, "$&px"),
  );
  const shift = `${(-100 * shown) / displayMultipleItems}%`;
  const track = styled(element("track", slot()), {
    flexDirection: vertical ? "column" : "row",
    inset: vertical ? `${before} 0 ${after}` : `0 ${after} 0 ${before}`,
    translate: vertical ? `0 ${shift}` : shift,
  });
  track.style.setProperty("--items", String(displayMultipleItems));
  const colorOf = (at: number) =>
    at === shown ? properties.indicatorActiveColor || "#000" : properties.indicatorColor || "#0004";
  const dots = Array.from({ length: count }, (_, at) => styled(element("dot"), { background: colorOf(at) }));
  fill(self, element("window", track, Boolean(indicatorDots) && element("dots", ...dots)));
  self.shadowRoot?.querySelector("slot")?.addEventListener("slotchange", () => {
    if (self.querySelectorAll(":scope > wx-swiper-item, :scope > * > wx-swiper-item").length !== count)
      swiper(self, properties);
  });
};

const scrollView: Widget = (self, { scrollTop, scrollLeft, scrollIntoView }) => {
  if (!scrollTop && !scrollLeft && !scrollIntoView) return;
  host.clock.after(0, () => {
    const target = scrollIntoView && self.querySelector(`#${CSS.escape(scrollIntoView)}`)?.getBoundingClientRect();
    const own = self.getBoundingClientRect();
    if (target) self.scrollBy(target.left - own.left, target.top - own.top);
    else self.scrollTo(Number.parseFloat(scrollLeft) || 0, Number.parseFloat(scrollTop) || 0);
    host.touch();
  });
};

const pageContainer: Widget = (
  self,
  { overlay = true, position = "bottom", round, customStyle, overlayStyle, zIndex = 100 },
) => {
  const [scrim, panel] = [element("scrim"), element(`panel ${position} ${round ? "round" : ""}`, slot())];
  scrim.style.cssText = `z-index: ${zIndex}; ${inPixels(overlayStyle)}`;
  panel.style.cssText = `z-index: ${zIndex}; ${inPixels(customStyle)}`;
  fill(self, Boolean(overlay) && scrim, panel);
};

const pageMeta: Widget = (_, { pageStyle, rootFontSize }) => {
  document.body.style.cssText = inPixels(pageStyle);
  document.documentElement.style.fontSize = inPixels(rootFontSize);
};

const navigationBar: Widget = (_, { title, backgroundColor, frontColor }) => {
  const { config } = host.phone.bars;
  config.navigationBarTitleText = title ?? config.navigationBarTitleText;
  config.navigationBarBackgroundColor = backgroundColor ?? config.navigationBarBackgroundColor;
  if (frontColor) config.navigationBarTextStyle = /^#f/i.test(frontColor) ? "white" : "black";
  host.phone.draw();
};

export const contentWidgets: Record<string, Widget> = {
  "rich-text": richText,
  icon,
  swiper,
  "scroll-view": scrollView,
  "page-container": pageContainer,
  "page-meta": pageMeta,
  "navigation-bar": navigationBar,
  "movable-view": (self, { x = 0, y = 0 }) => {
    const lengths = [x, y].map((each) => `${Number.parseFloat(inPixels(each)) || 0}px`);
    self.style.translate = lengths.join(" ");
  },
  "open-data": (self, { type }) => self.replaceChildren(type === "userNickName" ? "微信用户" : ""),
};
