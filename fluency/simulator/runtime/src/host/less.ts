import createLess from "less/lib/less/index.js";
import type { Loose } from "../contract";
import type { Preprocessor } from "./styles";

const less: Loose = createLess({}, []);
// Less asks this of its host even when there are no plug-ins.
less.PluginLoader = class {};

const lessPreprocessor: Preprocessor = (path, sources) => {
  let lacking: unknown;
  const manager = Object.assign(new less.AbstractFileManager(), {
    supports: () => true,
    supportsSync: () => true,
    loadFileSync(name: string, folder: string) {
      try {
        const filename = sources.find(`${folder}_`, name);
        return filename
          ? { filename, contents: sources.read(filename) }
          : { error: { message: `${name} does not exist` } };
      } catch (error) {
        lacking = error;
        return { error };
      }
    },
  });
  const plugins = [{ install: (_: unknown, host: Loose) => host.addFileManager(manager) }];
  let outcome: Loose;
  // DevTools lets every file use what app.less declares.
  const shared = path !== "app.less" && sources.find("", "/app.less") ? '@import (reference) "/app.less";' : "";
  less.render(
    shared + sources.read(path),
    { filename: path, syncImport: true, plugins },
    (error: Loose, output: Loose) => {
      outcome = { error, output };
    },
  );
  if (lacking) throw lacking;
  const { error, output } = outcome;
  return error ? sources.fail(`Less: ${error.message}`, error.filename ?? path, error.line) : output.css;
};

Object.assign(globalThis, { lessPreprocessor });
