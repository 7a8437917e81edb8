// Gathers a component's style sheet from WXSS, Less or Sass.
import { lineAt, resolve, withoutSuffix } from "../paths";
import { forScreen, scoped, unclosedBlock, withoutComments } from "../wxss";
import { get, isFile, read, remembered } from "./files";
import { Broken } from "./log";
import { find, notFound, usesPlugin } from "./project";

const IMPORT = /@import\s*(?:url\(\s*)?['"]([^'"]+)['"]\s*\)?\s*;?/g;
const PLUGINS: Record<string, string> = { ".less": "less", ".scss": "sass", ".sass": "sass" };

export interface Sources {
  read(path: string): string;
  /** Gives the file that an import means, if there is one. */
  find(from: string, name: string): string | undefined;
  fail(message: string, path: string, line?: number): never;
}
export type Preprocessor = (path: string, sources: Sources) => string;

const suffixes = () => [...Object.keys(PLUGINS).filter((suffix) => usesPlugin(PLUGINS[suffix] ?? "")), ".wxss"];

/** Each is large, so it is loaded only by a project that needs it. Its script leaves it under its own name. */
const preprocessor = remembered((name: string): Preprocessor => {
  new Function(`${get(`/__bundle/${name}.js`)}\n//# sourceURL=${name}.js`)();
  return Reflect.get(globalThis, `${name}Preprocessor`);
});

const sources: Sources = {
  read,
  find(from, name) {
    const endings = ["", ...suffixes(), ".css", "/index.scss", "/_index.scss", "/index.less"];
    const names = [name, name.replace(/[^/]+$/, "_$&")];
    const beside = names.flatMap((each) => endings.map((ending) => resolve(from, each, true) + ending));
    return beside.find(isFile) ?? find(from, name.replace(/^~(?!\/)/, ""), endings);
  },
  fail(message, path, line) {
    throw new Broken(message, path, line);
  },
};

const compiled = remembered((path: string): string => {
  const plugin = PLUGINS[path.slice(withoutSuffix(path).length)];
  const css = withoutComments(plugin ? preprocessor(plugin)(path, sources) : read(path));
  const unclosed = unclosedBlock(css);
  if (unclosed !== undefined) throw new Broken("WXSS: this block is never closed", path, lineAt(css, unclosed));
  return css;
});

function withImports(path: string, importers: string[]): string {
  if (importers.includes(path)) return "";
  return compiled(path).replace(IMPORT, (_, name: string) => {
    if (/^(https?:)?\/\//.test(name)) return "";
    // With its suffix gone, the name of a file in this folder would read as that of a package.
    const stem = name.replace(/\.wxss$/, "");
    const names = name.includes("/") ? [stem] : [`./${stem}`, name];
    const found = names.map((each) => find(path, each, [...suffixes(), ""])).find(Boolean);
    if (!found) throw notFound(path, name);
    return withImports(found, [...importers, path]);
  });
}

/** `component` is a path with no suffix. */
export const styleSheet = remembered((component: string, scope: string, width: number): string => {
  const path = suffixes()
    .map((suffix) => component + suffix)
    .find(isFile);
  return path ? forScreen(scoped(withImports(path, []), scope), width) : "";
});
