// Turns JavaScript and TypeScript modules into CommonJS, with every line where it was.
import { transform } from "sucrase";
import type { Loose } from "../contract";
import { read, remembered } from "./files";
import { Broken, Lacking } from "./log";
import { find, usesPlugin } from "./project";

/** Sucrase drops a namespace, where TypeScript makes an object of it. */
const NAMESPACE = /^(export\s+)?namespace\s+\w+\s*\{[\s\S]*?\bexport\s+(const|let|function|class|enum)\b/m;

export function findScript(from: string, name: string): string | undefined {
  const suffixes = usesPlugin("typescript") ? [".ts", ".js"] : [".js", ".ts"];
  const endings = [...suffixes, "", ".json", ...suffixes.map((suffix) => `/index${suffix}`)];
  return find(from, name, endings) ?? find(from, name.replace(/\.js$/, ""), [".ts"]);
}

function syntaxError(code: string): string | undefined {
  try {
    new Function(code);
    return undefined;
  } catch (error) {
    return String(error);
  }
}

/** The engine tells the line of a syntax error only to the window's listeners. */
export function lineOfSyntaxError(code: string): number | undefined {
  let line: number | undefined;
  const listener = (event: ErrorEvent) => {
    line = event.lineno;
  };
  addEventListener("error", listener);
  // The script is known not to compile, so none of it runs.
  document.head
    .appendChild(Object.assign(document.createElement("script"), { text: `throw 0; () => {${code}\n}` }))
    .remove();
  removeEventListener("error", listener);
  return line;
}

export const commonJs = remembered((path: string): string => {
  const source = read(path);
  const typed = path.endsWith(".ts");
  if (path.endsWith(".json")) return `module.exports = ${source}`;
  if (!typed && !syntaxError(source)) return source;
  let code: string;
  try {
    code = transform(source, {
      transforms: typed ? ["typescript", "imports"] : ["imports"],
      disableESTransforms: true,
    }).code;
  } catch (thrown) {
    const error: Loose = thrown;
    throw new Broken(`SyntaxError: ${error.message.replace(/ \(\d+:\d+\)$/, "")}`, path, error.loc?.line);
  }
  if (typed && NAMESPACE.test(source)) throw new Lacking(`TypeScript namespace in ${path}`);
  if (syntaxError(code) && /^\s*@\w/m.test(code)) throw new Lacking(`decorator in ${path}`);
  return code;
});
