// The project's files, as the driver serves them. Reading is synchronous, because `require` is.
import { folderOf } from "../paths";

/** Small source files come with their folder's listing, and the others are null until they are read. */
type Listing = Record<string, string | null>;

const listings = new Map<string, Map<string, string | null>>();

export function get(address: string): string {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.send();
  return request.responseText;
}

function listing(folder: string): Map<string, string | null> {
  let found = listings.get(folder);
  if (!found) {
    const mayExist = !folder || folder.endsWith("..") || listing(folderOf(folder)).has(`${nameOf(folder)}/`);
    const entries: Listing = mayExist ? JSON.parse(get(`/__folder?${encodeURIComponent(folder)}`)) : {};
    found = new Map(Object.entries(entries));
    listings.set(folder, found);
  }
  return found;
}

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const isFile = (path: string): boolean => listing(folderOf(path)).has(nameOf(path));

export const isFolder = (path: string): boolean => listing(path).size > 0;

export function read(path: string): string {
  const files = listing(folderOf(path));
  const text = files.get(nameOf(path)) ?? get(`/__text?${encodeURIComponent(path)}`);
  files.set(nameOf(path), text);
  return text;
}

/** Keeps each result for as long as the tab lives, since the project does not change during a run. */
export function remembered<Arguments extends unknown[], T>(work: (...all: Arguments) => T): (...all: Arguments) => T {
  const results = new Map<string, T>();
  return (...all) => {
    const key = JSON.stringify(all);
    if (!results.has(key)) results.set(key, work(...all));
    return results.get(key) as T;
  };
}
