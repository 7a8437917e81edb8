// `createSelectorQuery`. The adapter's own cannot give a canvas or a computed style.
import type { Fields, Loose } from "../contract";
import { attempt, copy, later } from "../realm/host";
import { inert } from "../realm/lacking";
import { propertiesOf } from "./builtins";
import { canvasNode } from "./canvas";
import { domOf } from "./nodes";

const FRAME_MS = 16;
const VIEWPORT = Symbol("viewport");

function describe(node: Loose, wanted: Fields): Fields {
  const element = node === VIEWPORT ? document.documentElement : domOf(node);
  const box = node === VIEWPORT ? new DOMRect(0, 0, innerWidth, innerHeight) : element.getBoundingClientRect();
  const { left, top, right, bottom, width, height } = box;
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = element;
  const picked = (list: string[] | undefined, from: () => Loose) => (list ?? []).map((name) => [name, from()[name]]);
  return {
    ...(wanted.id && { id: node.id ?? "" }),
    ...(wanted.dataset && { dataset: copy(node.dataset ?? {}) }),
    ...(wanted.rect && { left, top, right, bottom }),
    ...(wanted.size && { width, height }),
    ...(wanted.scrollOffset && { scrollLeft, scrollTop, scrollWidth, scrollHeight }),
    ...(wanted.node && { node: element.localName === "wx-canvas" ? canvasNode(element) : inert() }),
    ...(wanted.context && { context: inert() }),
    ...(wanted.ref && { ref: inert() }),
    ...Object.fromEntries(picked(wanted.properties, () => propertiesOf(element))),
    ...Object.fromEntries(picked(wanted.computedStyle, () => getComputedStyle(element))),
  };
}

export class SelectorQuery {
  private readonly requests: { answer: () => unknown; callback: unknown }[] = [];

  constructor(private owner: Loose) {}

  in(component: Loose): this {
    this.owner = component?._$ ? component : this.owner;
    return this;
  }

  select(selector: string): Fields {
    const root = this.root();
    return this.reference(() => root?.querySelector(selector));
  }

  selectAll(selector: string): Fields {
    const root = this.root();
    return this.reference(() => root?.querySelectorAll(selector) ?? []);
  }

  selectViewport(): Fields {
    return this.reference(() => VIEWPORT);
  }

  exec(done?: unknown): this {
    const requests = [...this.requests];
    later(() => {
      const answers = requests.map(({ answer }) => answer());
      for (const [at, { callback }] of requests.entries()) attempt(callback, this, answers[at]);
      attempt(done, this, answers);
    }, FRAME_MS);
    return this;
  }

  private root(): Loose {
    return this.owner?._$.getShadowRoot();
  }

  private reference(find: () => Loose): Fields {
    const fields = (wanted: Fields, callback?: unknown) => {
      const answer = () => {
        const found = find();
        if (Array.isArray(found)) return found.map((node) => describe(node, wanted));
        return found ? describe(found, wanted) : null;
      };
      this.requests.push({ answer, callback });
      return this;
    };
    const asking = (wanted: Fields) => (callback?: unknown) => fields(wanted, callback);
    return {
      fields,
      boundingClientRect: asking({ id: true, dataset: true, rect: true, size: true }),
      scrollOffset: asking({ id: true, dataset: true, scrollOffset: true }),
      node: asking({ node: true }),
      context: asking({ context: true }),
      ref: asking({ ref: true }),
    };
  }
}
