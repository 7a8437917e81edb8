// Paths start at the folder of app.json, and have no leading slash.

export const folderOf = (path: string): string => path.split("/").slice(0, -1).join("/");

export const withoutSuffix = (path: string): string => path.replace(/\.\w+$/, "");

/** Resolves `name` as the file `from` means it. As in WeChat, a path cannot climb above the root unless it may. */
export function resolve(from: string, name: string, mayLeave = false): string {
  const parts = name.startsWith("/") ? [] : from.split("/").slice(0, -1);
  for (const part of name.split("/")) {
    if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
    else if (part === ".." ? mayLeave : part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Lists the folders that hold a file, from the nearest to the root, each with a closing slash. */
export function foldersAbove(path: string): string[] {
  const parts = path.split("/");
  return parts.map((_, dropped) => [...parts.slice(0, -dropped - 1), ""].join("/"));
}

export function splitRoute(route: string): [path: string, query: string] {
  const [path = "", ...query] = route.split("?");
  return [path, query.join("?")];
}

/** A value whose decoding holds a `%` stays encoded, since a page that decodes it again would throw. */
export function decoded(value: string): string {
  try {
    const plain = decodeURIComponent(value);
    return plain.includes("%") ? value : plain;
  } catch {
    return value;
  }
}

export function parseQuery(query: string, decode = (value: string) => value): Record<string, string> {
  const pairs = query
    .split("&")
    .filter(Boolean)
    .map((pair) => pair.split("="));
  return Object.fromEntries(pairs.map(([name = "", ...value]) => [decode(name), decode(value.join("="))]));
}

export const lineAt = (text: string, index: number): number => text.slice(0, Math.max(index, 0)).split("\n").length;

/** Gives a script from this line to the end of the block that holds it, going by the indentation. */
export function restOfBlock(script: string, line: number): string {
  const [first = "", ...rest] = script.split("\n").slice(line - 1);
  const isWholeMethod = first.trimEnd().endsWith("},");
  const end = rest.findIndex((each) => each.trim() && each.search(/\S/) < first.search(/\S/));
  return isWholeMethod ? first : [first, ...(end < 0 ? rest : rest.slice(0, end))].join("\n");
}
