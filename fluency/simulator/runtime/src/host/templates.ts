// Compiles WXML with WeChat's own compiler.
import type { TmplGroup } from "glass-easel-template-compiler";
import { lineAt, withoutSuffix } from "../paths";
import { forGlassEasel } from "../wxml";
import { isFile, read, remembered } from "./files";
import { Broken } from "./log";
import { find, notFound } from "./project";

/** The default compiler refuses these, and glass-easel only warns of them. */
const UNBALANCED = ["missing end tag", "invalid end tag"];

interface Diagnostic {
  isError: boolean;
  message: string;
  startLine: number;
}

export interface Template {
  /** It is an expression for the templates by path. It needs the functions `loadWxs`, `guarded` and `asText`. */
  code: string;
  /** This is all the WXML that went into it. */
  source: string;
}

let Group: typeof TmplGroup;

export async function loadTemplateCompiler(): Promise<void> {
  const templateCompilerBytes = await (await fetch("/__bundle/templates.wasm")).arrayBuffer();
  Object.assign(globalThis, { templateCompilerBytes });
  Group = (await import("glass-easel-template-compiler")).TmplGroup;
}

const wxsModule = (...parts: string[]) => `module.exports = loadWxs(...${JSON.stringify(parts)})`;

/** Finds a file that the compiler has named by its whole path. */
function required(from: string, path: string, suffix: string): string {
  const found = find(from, `/${path}`, [suffix, ""]);
  if (!found) throw notFound(from, (path.split("/").at(-1) ?? "") + suffix);
  return found;
}

export const template = remembered((path: string, forgiving: boolean): Template => {
  const group = new Group();
  // The compiled code passes each function through `P` before it calls it, and each value through `Y` to print it.
  group.setExtraRuntimeScript("P = guarded; Y = asText;");
  const sources = new Map<string, string>();

  function add(name: string, file: string): void {
    if (sources.has(name)) return;
    const source = forGlassEasel(read(file));
    sources.set(name, source);
    const diagnostics: Diagnostic[] = group.addTmpl(name, source);
    const fatal = diagnostics.find(({ isError, message }) => isError || (!forgiving && UNBALANCED.includes(message)));
    if (fatal) throw new Broken(`WXML: ${fatal.message}`, file, fatal.startLine + 1);
    for (const module of group.getInlineScriptModuleNames(name)) {
      const code = group.getInlineScript(name, module);
      group.setInlineScript(
        name,
        module,
        wxsModule(file, "\n".repeat(lineAt(source, source.indexOf(code)) - 1) + code),
      );
    }
    for (const script of group.getScriptDependencies(name))
      group.addScript(script, wxsModule(required(file, script, ".wxs")));
    for (const other of group.getDirectDependencies(name)) {
      // WeChat passes over an import that leads nowhere.
      const found = find(file, `/${other}`, [".wxml", ""]);
      if (found) add(other, found);
    }
  }

  try {
    if (!isFile(path)) throw new Broken("the file does not exist", path);
    add(withoutSuffix(path), path);
    return { code: group.getTmplGenObjectGroups(), source: [...sources.values()].join("\n") };
  } finally {
    group.free();
  }
});
