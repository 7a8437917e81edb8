// Loads the project's scripts as CommonJS modules.
import type { Fields, Loose } from "../contract";
import { host } from "./host";
import { lackingObject } from "./lacking";

/** WeChat hides these in the same way, as parameters that are given no value. */
const HIDDEN = `window, document, frames, self, location, navigator, localStorage, sessionStorage, history, caches,
  screen, alert, confirm, prompt, print, parent, top, indexedDB`.replace(/\s+/g, "");

const modules = new Map<string, { exports: Loose }>();
// biome-ignore lint/security/noGlobalEval: Running the project's code is what the simulator is for.
const evaluate = globalThis.eval;

/** The path of the script that is being run, which is how `Page` and `Component` know what they define. */
export let running = "";

/** The code starts on the first line, so that stack traces give true line numbers. */
export function run(path: string, code: string, names: Fields): void {
  const header = `(function (${Object.keys(names)},${HIDDEN}) { return function () {`;
  let compiled: Loose;
  try {
    compiled = evaluate(`${header}${code}\n}})\n//# sourceURL=${host.SOURCE_SCHEME}${encodeURI(path)}`);
  } catch (error) {
    throw new host.Broken(String(error), path, host.lineOfSyntaxError(code));
  }
  compiled(...Object.values(names)).call(names.exports);
}

/** What we lack or cannot compile is noted even if the app catches the error. */
function noting<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof host.Lacking || error instanceof host.Broken) host.log().error(error);
    throw error;
  }
}

function requireFrom(from: string) {
  const now = (name: string) => {
    const path = noting(() => host.findScript(from, name));
    if (!path) throw new Error(`module '${name}' is not defined`);
    return load(path);
  };
  const soon = async (name: string) => now(name);
  const require = (name: string, done?: (exports: unknown) => void, failed?: () => void) =>
    done ? void soon(name).then(done, failed) : now(name);
  return Object.assign(require, { async: soon });
}

export function load(path: string): Loose {
  const known = modules.get(path);
  if (known) return known.exports;
  const module = { exports: {} };
  const outer = running;
  modules.set(path, module);
  running = path;
  // DevTools' npm build gives packages this much of Node.
  const fromNode = path.includes("node_modules/") ? { process: { env: { NODE_ENV: "production" } } } : {};
  try {
    noting(() =>
      run(path, host.commonJs(path), { require: requireFrom(path), module, exports: module.exports, ...fromNode }),
    );
  } catch (error) {
    modules.delete(path);
    throw error;
  } finally {
    running = outer;
  }
  return module.exports;
}

const requirePlugin = (name: string) => lackingObject(`plugin ${name}`);

Object.assign(globalThis, {
  requirePlugin: Object.assign(requirePlugin, { async: async (name: string) => requirePlugin(name) }),
});
