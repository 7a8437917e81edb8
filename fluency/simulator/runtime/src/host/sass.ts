import { compileString, type Importer, Logger } from "sass";
import type { Loose } from "../contract";
import type { Preprocessor } from "./styles";

const SCHEME = "project:";
// The path is encoded whole, so that Sass leaves every import for us to resolve.
const urlOf = (path: string) => new URL(SCHEME + encodeURIComponent(path));
const pathOf = (url: URL) => decodeURIComponent(url.pathname);
const syntaxOf = (path: string) => (path.endsWith(".sass") ? "indented" : "scss");

const sassPreprocessor: Preprocessor = (path, sources) => {
  let lacking: unknown;
  const importer: Importer<"sync"> = {
    canonicalize(name, { containingUrl }) {
      try {
        const found = containingUrl && sources.find(pathOf(containingUrl), decodeURI(name));
        return found ? urlOf(found) : null;
      } catch (error) {
        lacking = error;
        return null;
      }
    },
    load: (url) => ({ contents: sources.read(pathOf(url)), syntax: syntaxOf(pathOf(url)) }),
  };
  // DevTools lets every file use what global.scss declares.
  const shares = path.endsWith(".scss") && path !== "global.scss" && sources.find("", "/global.scss");
  const shared = shares && !/@use\s+['"][^'"]*\bglobal\b/.test(sources.read(path)) ? '@use "/global.scss";' : "";
  try {
    const options = { url: urlOf(path), importers: [importer], logger: Logger.silent, charset: false };
    return compileString(shared + sources.read(path), { ...options, syntax: syntaxOf(path) }).css;
  } catch (thrown) {
    const error: Loose = thrown;
    if (lacking || !error.span) throw lacking ?? error;
    const { url, start } = error.span;
    return sources.fail(`Sass: ${error.sassMessage}`, url ? pathOf(url) : path, start.line + 1);
  }
};

Object.assign(globalThis, { sassPreprocessor });
