// Both of WeChat's canvas interfaces, on the browser's own canvas.
import type { Fields, Loose } from "../contract";
import { attempt, host, later } from "../realm/host";
import { pictureAddress } from "../wx/network";

const surfaces = new WeakMap<Element, HTMLCanvasElement>();

export function surfaceOf(element: Element): HTMLCanvasElement {
  const surface = surfaces.get(element) ?? document.createElement("canvas");
  surfaces.set(element, surface);
  return surface;
}

/** Drawing changes nothing in the DOM, so the host is told of every use of a context. */
function watched<T extends object>(context: T): T {
  return new Proxy(context, {
    get(target, name) {
      host.touch();
      const value = Reflect.get(target, name);
      return typeof value === "function" ? value.bind(target) : value;
    },
    set: (target, name, value) => Reflect.set(target, name, value),
  });
}

/** The clock waits for the picture, and `onload` is called on the clock. */
function createImage(): HTMLImageElement {
  const image = new Image();
  Object.defineProperties(image, {
    onload: { writable: true },
    onerror: { writable: true },
    src: {
      get: () => image.getAttribute("src"),
      set(source) {
        image.setAttribute("src", pictureAddress(String(source)));
        const tell = (name: "onload" | "onerror") => () => later(() => attempt(image[name], image, {}));
        host.clock.hold(image.decode()).then(tell("onload"), tell("onerror"));
      },
    },
  });
  return image;
}

function withWeChatMembers(surface: HTMLCanvasElement): HTMLCanvasElement {
  return Object.assign(surface, {
    createImage,
    createPath2D: (path?: string) => new Path2D(path),
    createImageData: (width: number, height: number) => new ImageData(width, height),
    requestAnimationFrame: (work: () => void) => requestAnimationFrame(work),
    cancelAnimationFrame: (id: number) => cancelAnimationFrame(id),
    getContext(kind: string) {
      if (kind !== "2d") throw new host.Lacking(`<canvas> of type ${kind}`);
      return watched(HTMLCanvasElement.prototype.getContext.call(surface, "2d") as object);
    },
  });
}

export const canvasNode = (element: Element): HTMLCanvasElement => withWeChatMembers(surfaceOf(element));

export const createOffscreenCanvas = ({ width = 300, height = 150 }: Fields = {}): HTMLCanvasElement =>
  withWeChatMembers(Object.assign(document.createElement("canvas"), { width, height }));

type Step = (context: Loose) => void;

/** The older interface gathers its steps, and paints them at `draw`. */
export function createCanvasContext(id: string): Fields {
  const measuring = document.createElement("canvas").getContext("2d") as Loose;
  const pictures: Promise<unknown>[] = [];
  const steps: Step[] = [];
  const both = (step: Step) => {
    step(measuring);
    steps.push(step);
  };

  function paint(batch: Step[], keep: boolean): void {
    const element = document.querySelector(`wx-canvas[canvas-id="${CSS.escape(id)}"]`);
    if (!element) return;
    const surface = surfaceOf(element);
    const size = { width: element.clientWidth * devicePixelRatio, height: element.clientHeight * devicePixelRatio };
    if (!keep || surface.width !== size.width) Object.assign(surface, size);
    const context = surface.getContext("2d");
    context?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    for (const step of batch) attempt(step, null, context);
    host.touch();
  }

  const own: Fields = {
    measureText: (text: string) => measuring.measureText(text),
    createLinearGradient: (...line: number[]) => measuring.createLinearGradient(...line),
    createCircularGradient: (x: number, y: number, radius: number) =>
      measuring.createRadialGradient(x, y, 0, x, y, radius),
    setFontSize: (size: number) =>
      both((context) => Object.assign(context, { font: context.font.replace(/[\d.]+px/, `${size}px`) })),
    setLineDash: (pattern: number[]) => both((context) => context.setLineDash(pattern ?? [])),
    setTransform: (...matrix: number[]) =>
      both((context) => context.setTransform(...matrix.map((each) => each * devicePixelRatio))),
    setShadow: (shadowOffsetX: number, shadowOffsetY: number, shadowBlur: number, shadowColor: string) =>
      both((context) => Object.assign(context, { shadowOffsetX, shadowOffsetY, shadowBlur, shadowColor })),
    drawImage(source: string, ...place: number[]) {
      const image = Object.assign(new Image(), { src: pictureAddress(String(source)) });
      pictures.push(image.decode());
      steps.push((context) => image.naturalWidth && context.drawImage(image, ...place));
    },
    draw(keep = false, done?: unknown) {
      const batch = steps.splice(0);
      host.clock.hold(Promise.allSettled(pictures.splice(0))).then(() =>
        later(() => {
          paint(batch, keep);
          attempt(done, null, { errMsg: "drawCanvas:ok" });
        }),
      );
    },
  };
  const assign = (name: string, value: unknown) => both((context) => Reflect.set(context, name, value));
  return new Proxy(own, {
    get(_, name) {
      if (typeof name !== "string" || name in own) return own[name as string];
      if (/^set[A-Z]/.test(name))
        return (value: unknown) => assign(name.charAt(3).toLowerCase() + name.slice(4), value);
      if (typeof measuring[name] !== "function") return measuring[name];
      return (...parameters: unknown[]) => void steps.push((context) => context[name](...parameters));
    },
    set(_, name: string, value) {
      if (name in measuring && typeof value !== "function") assign(name, value);
      else own[name] = value;
      return true;
    },
  });
}
