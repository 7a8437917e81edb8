// Sets glass-easel up on this frame's DOM.
import { glassEasel, MiniProgramEnv } from "glass-easel-miniprogram-adapter";
import type { Loose } from "../contract";
import { host } from "../realm/host";
import { createElement } from "./builtins";

const env = new MiniProgramEnv();
const dom = new glassEasel.CurrentWindowBackendContext();
(dom as Loose).document = {
  createElement,
  createTextNode: (text: string) => document.createTextNode(text),
  createDocumentFragment: () => document.createDocumentFragment(),
};

dom.onEvent(glassEasel.triggerEvent);

export const backend = env.associateBackend(dom);
export const space = env.createCodeSpace("", true);

// Style sheets may select by id, so ids go into the DOM as they are written. A property may have any name, so
// none is copied onto the engine's own node.
const internals: Loose = space;
const adapterOptions = internals.prepareComponentOptions.bind(space);
internals.prepareComponentOptions = (path: string, options: unknown) => {
  const [prepared, isolation] = adapterOptions(path, options);
  return [{ ...prepared, writeIdToDOM: true, idPrefixGenerator: null, writeFieldsToNode: false }, isolation];
};

glassEasel.globalOptions.throwGlobalError = false;
glassEasel.addGlobalWarningListener(() => false);
glassEasel.addGlobalErrorListener((error) => {
  host.log().error(error);
  return false;
});
