// The project's configuration, and how a name in one file leads to another file.
import type { Fields, Loose } from "../contract";
import { foldersAbove, lineAt, resolve } from "../paths";
import { get, isFile, isFolder, read, remembered } from "./files";
import { Broken, Lacking } from "./log";

const PACKAGE = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/;

export const json = remembered((path: string): Fields => {
  const text = isFile(path) ? read(path) : "";
  try {
    return JSON.parse(text.trim() ? text : "{}") ?? {};
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    throw new Broken(String(error), path, position ? lineAt(text, Number(position)) : undefined);
  }
});

/** Tells whether the project turns on `typescript`, `less` or `sass`. */
export const usesPlugin = remembered((name: string): boolean => JSON.parse(get("/__plugins")).includes(name));

/** Gives a configuration file with each `@name` replaced by its value in the light theme. */
function themed(path: string): Fields {
  const location = json("app.json").themeLocation;
  const theme = location ? (json(resolve("", location)).light ?? {}) : {};
  const inTheme = (_: string, value: Loose) => (value?.[0] === "@" ? (theme[value.slice(1)] ?? value) : value);
  return JSON.parse(JSON.stringify(json(path)), inTheme);
}

export const app = remembered(() => themed("app.json"));

const subpackages = (): Fields[] => app().subPackages ?? app().subpackages ?? [];

export const subpackageOf = (page: string): Fields | undefined =>
  subpackages().find(({ root }) => page.startsWith(`${resolve("", root)}/`));

export const pages = remembered((): string[] => {
  const inSubpackages = subpackages().flatMap(({ root, pages }) =>
    (pages ?? []).map((page: string) => `${root}/${page}`),
  );
  return [...(app().pages ?? []), ...inSubpackages].map((page) => resolve("", page));
});

export const pageConfig = remembered((page: string): Fields => {
  const inherited = (key: string) => ({ [key]: subpackageOf(page)?.[key] ?? app()[key] });
  return { ...inherited("renderer"), ...inherited("componentFramework"), ...app().window, ...themed(`${page}.json`) };
});

export const tabIndexOf = (page: string): number =>
  (app().tabBar?.list ?? []).findIndex(
    (tab: Fields) => resolve("", tab.pagePath ?? "").replace(/\.html$/, "") === page,
  );

function aliased(name: string): string {
  const aliases = Object.entries<string>(app().resolveAlias ?? {}).sort(([a], [b]) => b.length - a.length);
  for (const [pattern, target] of aliases) {
    const prefix = pattern.replace(/\*$/, "");
    if (name.startsWith(prefix)) return `/${target.replace(/\*$/, "")}${name.slice(prefix.length)}`;
  }
  return name;
}

/** Lists where a package's file may be: as DevTools built it, or else as npm installed it. */
function* inPackages(from: string, name: string): Generator<string> {
  const [, packageName, rest = ""] = PACKAGE.exec(name) ?? [];
  for (const folder of foldersAbove(from)) yield `${folder}miniprogram_npm/${name}`;
  for (const folder of foldersAbove(from)) {
    const root = `${folder}node_modules/${packageName}`;
    if (!isFolder(root)) continue;
    const manifest = json(`${root}/package.json`);
    yield resolve(`${root}/`, `${manifest.miniprogram ?? "miniprogram_dist"}/${rest}`);
    if (!rest && manifest.main) yield resolve(`${root}/`, manifest.main);
    yield resolve(`${root}/`, rest);
  }
}

/** Finds the file that `name` means in the file `from`, and throws if it is in a package that is not installed. */
export const find = remembered((from: string, written: string, endings: string[]): string | undefined => {
  const name = aliased(written);
  const bare = !/^[./]/.test(name);
  const inBuilt = name.split("miniprogram_npm/")[1];
  // WeChat looks among the packages even for `./name`, when there is no such file.
  const inPackage = inBuilt ?? (bare ? name : /^\.\/([^.].*)/.exec(name)?.[1]);
  function* places() {
    yield resolve(from, name);
    if (inPackage) yield* inPackages(from, inPackage);
    if (bare) yield resolve("", name);
  }
  for (const place of places()) {
    const found = endings.map((ending) => place + ending).find(isFile);
    if (found) return found;
  }
  const packageName = PACKAGE.exec(inPackage ?? "")?.[1];
  if (!packageName) return undefined;
  const above = [...foldersAbove(from), "../"];
  const hasFolder = (inside: string) => above.some((folder) => isFolder(folder + inside + packageName));
  const declared = above.some((folder) => packageName in (json(`${folder}package.json`).dependencies ?? {}));
  const namesPackage = inBuilt || declared || (bare && !packageName.includes(".") && !hasFolder(""));
  if (namesPackage && !hasFolder("miniprogram_npm/") && !hasFolder("node_modules/")) {
    throw new Lacking(`npm package ${packageName}`);
  }
  return undefined;
});

/** Makes the error for a name that leads nowhere, at the line that holds it. */
export function notFound(file: string, name: string): Broken {
  const text = read(file);
  return new Broken(`${name} does not exist`, file, text.includes(name) ? lineAt(text, text.indexOf(name)) : undefined);
}
