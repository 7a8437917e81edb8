// `Page`, `Component` and `Behavior`, and the loading of a component with all that it uses.
import type { Fields, Loose } from "../contract";
import { withoutSuffix } from "../paths";
import { bound, host, lack, later } from "../realm/host";
import { load, running } from "../realm/modules";
import { templateOf } from "./bindings";
import { space } from "./engine";

const FRAME_MS = 16;
const WEUI_STYLES = "node_modules/weui-miniprogram/weui-wxss/dist/style/weui";

interface Known {
  config: Fields;
  uses: string[];
  /** These are set once the component is registered. */
  scope?: string;
  isolation?: string;
}

const known = new Map<string, Known>();
const adapter = space.componentEnv("", (constructors) => constructors) as Loose;
let defining = "";

const BUILT_IN_BEHAVIORS: Fields = {
  "wx://form-field": adapter.Behavior({ properties: { name: String, value: null } }),
};

const TYPES: unknown[] = [String, Number, Boolean, Object, Array, Function, null];

/** A property whose type is no type, such as `[String, Number]`, takes any value. */
function withKnownType(property: Loose): unknown {
  if (TYPES.includes(property)) return property;
  const fields = property?.constructor === Object ? property : {};
  return TYPES.includes(fields.type) ? fields : { ...fields, type: null };
}

/** Mends what WeChat passes over in a definition, and glass-easel would refuse. */
function tolerant(definition: Fields): Fields {
  const entries = (key: string) => Object.entries(definition[key] ?? {});
  const functions = (key: string) =>
    Object.fromEntries(entries(key).filter(([, value]) => typeof value === "function"));
  const behaviors = [definition.behaviors ?? []].flat();
  return {
    ...definition,
    data: definition.data ?? {},
    behaviors: behaviors
      .map((each) => (typeof each === "string" ? BUILT_IN_BEHAVIORS[each] : each))
      .filter((each) => each?._$),
    properties: Object.fromEntries(entries("properties").map(([name, property]) => [name, withKnownType(property)])),
    lifetimes: functions("lifetimes"),
    pageLifetimes: functions("pageLifetimes"),
    observers: Array.isArray(definition.observers) ? definition.observers : functions("observers"),
  };
}

/** Starts the definition of the component whose script is running. */
function builder(options: Fields = {}): Loose {
  const path = known.has(withoutSuffix(running)) ? withoutSuffix(running) : defining;
  const component = known.get(path);
  if (!component || component.isolation) return space.component("");
  const { config } = component;
  const sharesGlobal = options.addGlobalClass ?? config.addGlobalClass;
  const isPage = host.pages().includes(path);
  const byDefault = isPage ? "shared" : sharesGlobal ? "apply-shared" : "isolated";
  const styleIsolation = config.styleIsolation ?? options.styleIsolation ?? byDefault;
  component.isolation = styleIsolation;
  component.scope = /^(page-)?shared$/.test(styleIsolation) ? "" : scopeOf(path);
  space.addComponentStaticConfig(path, { ...config, styleIsolation });
  space.addStyleSheet(path, undefined, component.scope);
  return space.component(path).lifetime("attached", function (this: Loose) {
    later(() => this._$._$attached && this._$.triggerLifetime("ready", []), FRAME_MS);
  });
}

/** The name is the same in every session, so that the host can keep the compiled style sheet. */
function scopeOf(path: string): string {
  const hash = [...path].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0);
  return `c${hash.toString(36)}`;
}

const isPlain = (value: Loose) => value && [Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value));

/** Each page gets its own copy of plain data, but shares an instance of a class. */
function ownCopy(value: Loose, seen = new Map<unknown, unknown>()): unknown {
  if (!isPlain(value)) return value;
  if (seen.has(value)) return seen.get(value);
  const made: Loose = Array.isArray(value) ? [] : {};
  seen.set(value, made);
  for (const key of Object.keys(value)) made[key] = ownCopy(value[key], seen);
  return made;
}

export const constructors = {
  Page(definition: Fields): void {
    const { data, behaviors, options, observers, ...rest } = definition;
    const entries = Object.entries(rest);
    const methods = Object.fromEntries(entries.filter(([, value]) => typeof value === "function"));
    const fields = Object.fromEntries(entries.filter(([, value]) => typeof value !== "function"));
    // A behaviour such as `computed` reads its own fields of the definition.
    builder(options)
      .definition(tolerant({ ...fields, data, behaviors, options, observers, methods, properties: {} }))
      .init(function (this: Loose) {
        Object.assign(this, ownCopy(fields));
        for (const name of Object.keys(methods)) this[name] = bound(this[name], this);
      })
      .register();
  },
  Component: (definition?: Fields) =>
    definition ? builder(definition.options).definition(tolerant(definition)).register() : builder(),
  Behavior: Object.assign((definition?: Fields) => adapter.Behavior(definition && tolerant(definition)), {
    trait: adapter.Behavior.trait,
  }),
};

/** A component that we cannot load matters only if the page really uses it. */
function standIn(name: string): string {
  const path = `lacking/${encodeURIComponent(name)}`;
  if (!known.has(path))
    space
      .component(path)
      .lifetime("attached", () => lack(name))
      .register();
  known.set(path, { config: {}, uses: [] });
  return path;
}

function locate(configFile: string, name: string): string {
  if (/^plugin(-private)?:/.test(name)) return standIn(name);
  try {
    const found = host.find(configFile, name, [".wxml", "/index.wxml"]);
    if (!found) throw host.notFound(configFile, name);
    return withoutSuffix(found);
  } catch (error) {
    if (error instanceof host.Lacking) return standIn(error.message);
    throw error;
  }
}

/** Registers a page or a component, after those that its template names. */
export function define(path: string, forgiving: boolean): void {
  if (known.has(path)) return;
  const config = host.json(`${path}.json`);
  const { code, source } = host.template(`${path}.wxml`, forgiving);
  const usingComponents: Record<string, string> = {};
  for (const file of ["app.json", `${path}.json`]) {
    for (const [tag, name] of Object.entries<string>(host.json(file).usingComponents ?? {})) {
      if ([`<${tag}`, `"${tag}"`, `'${tag}'`].some((use) => source.includes(use)))
        usingComponents[tag] = `/${locate(file, name)}`;
    }
  }
  const generics = Object.entries<Loose>(config.componentGenerics ?? {}).map(([tag, generic]) => [
    tag,
    generic?.default ? { default: `/${locate(`${path}.json`, generic.default)}` } : true,
  ]);
  const targets = [...Object.values(usingComponents), ...generics.flatMap(([, each]: Loose) => each.default ?? [])];
  const uses = targets.map((target) => target.slice(1));
  const componentGenerics = Object.fromEntries(generics);
  const component: Known = {
    config: { ...config, usingComponents, componentGenerics, componentPlaceholder: undefined },
    uses,
  };
  known.set(path, component);
  for (const other of uses) define(other, forgiving);
  space.addCompiledTemplate(path, templateOf(path, code));
  defining = path;
  try {
    const script = host.findScript("", `/${path}`);
    if (!script) throw new host.Broken("the file does not exist", `${path}.js`);
    load(script);
  } catch (error) {
    host.log().error(error);
    if (!component.isolation) host.log().blame("broken-page", { file: `${path}.js`, ...host.failureOf(error) });
  }
  if (!component.isolation) builder().register();
}

/** Gives the CSS of these components and all that they use, with the app's first and each user after what it uses. */
export function stylesOf(roots: string[], withApp: boolean): string[] {
  const ordered = new Set<string>();
  const visited = new Set<string>();
  function visit(path: string): void {
    if (visited.has(path)) return;
    visited.add(path);
    known.get(path)?.uses.forEach(visit);
    ordered.add(path);
  }
  roots.forEach(visit);
  const { width } = host.phone.screen;
  const sheets = [...ordered].map((path) => host.styleSheet(path, known.get(path)?.scope ?? "", width));
  const isolated = known.get(roots.at(-1) ?? "")?.isolation?.startsWith("page-");
  const global = host.app().useExtendedLib?.weui ? [WEUI_STYLES, "app"] : ["app"];
  return withApp && !isolated ? [...global.map((path) => host.styleSheet(path, "", width)), ...sheets] : sheets;
}
