// The realm in which a project's APIs run. It shares only storage with the pages.
import type { CallRecord, Failure, Fields, Loose, SkillsRealm } from "../contract";
import { resolve } from "../paths";
import { installGlobals } from "../realm/globals";
import { copy, handBack, here, host } from "../realm/host";
import { load } from "../realm/modules";
import { asyncCalls, completed } from "../wx/calls";
import { commonCalls } from "../wx/common";
import { accepted, askInChat, consentCalls } from "../wx/consent";

/** WeChat gives an API no screen, so it has none of the calls that draw, navigate, choose or pay. */
const NEEDS_SCREEN =
  /^(show|hide|navigate|redirect|reLaunch|switchTab|choose|preview|scan|vibrate|makePhone)|Payment$|TabBar|NavigationBar/;

type Handler = (...parameters: Loose[]) => unknown;

const handlers = new Map<string, { handler: Handler; skillPath: string; place: Failure }>();
const middleware = new Map<string, Handler[]>();
const loaded = new Set<string>();
const realNow = Performance.prototype.now.bind(performance);
let loading = "";

function createSkill(path: string) {
  const skillPath = resolve("", path ?? loading);
  const skill = {
    use(step: Handler) {
      middleware.set(skillPath, [...(middleware.get(skillPath) ?? []), step]);
      return skill;
    },
    registerAPI(name: string, handler: Handler) {
      handlers.set(name, { handler, skillPath, place: here() });
      return skill;
    },
  };
  return skill;
}

function declaredIn(skillPath: string): Fields[] {
  const mcp = host.json(`${skillPath}/mcp.json`);
  return Array.isArray(mcp) ? mcp : (mcp.apis ?? mcp.tools ?? []);
}

/** A skill is loaded when one of its APIs is first called, so that a broken one costs the others nothing. */
function loadSkill(skillPath: string): void {
  if (loaded.has(skillPath)) return;
  const script = host.findScript("", `/${skillPath}/index`);
  if (!script) throw new host.Broken("the file does not exist", `${skillPath}/index.js`);
  loading = skillPath;
  const exported = load(script);
  loaded.add(skillPath);
  for (const { name } of declaredIn(skillPath)) {
    const handler = exported?.[name] ?? exported?.default?.[name];
    if (!handlers.has(name) && typeof handler === "function") createSkill(skillPath).registerAPI(name, handler);
  }
}

function findDeclaration(api: string): { skillPath: string; declared: Fields } | undefined {
  let unreadable: unknown;
  for (const skill of host.app().agent?.skills ?? []) {
    const skillPath = resolve("", skill.path ?? "");
    try {
      const declared = declaredIn(skillPath).find(({ name }) => name === api);
      if (declared) return { skillPath, declared };
    } catch (error) {
      unreadable = error;
    }
  }
  if (unreadable) throw unreadable;
}

/** What a middleware returns replaces the result. */
async function runThroughMiddleware(name: string, parameters: unknown, declaredPath: string): Promise<Loose> {
  const registered = handlers.get(name);
  if (!registered)
    throw new host.Broken(`${name} is not registered`, host.findScript("", `/${declaredPath}/index`) ?? "");
  const { handler, skillPath } = registered;
  const steps = middleware.get(skillPath) ?? [];
  const context = { name, skillPath, arguments: copy(parameters) };
  let result: unknown;
  async function runFrom(at: number): Promise<unknown> {
    const step = steps[at];
    const value = await (step ? step(context, () => runFrom(at + 1)) : handler(copy(parameters)));
    result = value ?? result;
    return result;
  }
  return runFrom(0);
}

/** A thrown value that is no `Error` has no line of its own. */
const placed = (failure: Failure, api: Failure) => (failure.file ? failure : { ...api, message: failure.message });

async function call(api: string, parameters: unknown, ifHung: Failure): Promise<CallRecord> {
  const record: CallRecord = { api, arguments: parameters, ms: 0 };
  try {
    const found = findDeclaration(api);
    if (!found) return { ...record, fault: "api-refused", failure: { message: `no skill declares ${api}` } };
    loadSkill(found.skillPath);
    const { file = host.findScript("", `/${found.skillPath}/index`), line } = handlers.get(api)?.place ?? {};
    Object.assign(ifHung, { file, line });
    record.pagePath = found.declared._meta?.ui?.pagePath ?? found.declared.pagePath;
    const [began, reallyBegan] = [host.clock.now, realNow()];
    // Waiting shows on the app's clock, and computing on the real one.
    const result = await runThroughMiddleware(api, parameters, found.skillPath).finally(() => {
      record.ms = Math.max(host.clock.now - began, realNow() - reallyBegan);
    });
    const handoff = typeof result?.handoff === "function" ? await result.handoff({ result }) : result?.handoff;
    return { ...record, result: copy(handoff ? { ...result, handoff } : result) };
  } catch (error) {
    host.log().error(error);
    return { ...record, fault: "api-threw", failure: placed(host.failureOf(error), ifHung) };
  }
}

const modelContext = {
  createSkill,
  registerAPI: (name: string, handler: Handler) => void createSkill(loading).registerAPI(name, handler),
  getSessionId: () => "simulated-session",
  ...asyncCalls({ expireAllCards: () => {} }),
};
const consent = Object.entries(consentCalls(askInChat)).filter(([name]) => !NEEDS_SCREEN.test(name));
const simulated = {
  ...commonCalls,
  ...Object.fromEntries(consent),
  ...asyncCalls({ requestSubscribeMessage: accepted }),
  modelContext,
};

installGlobals();
Object.assign(globalThis, { wx: completed(simulated, (name) => NEEDS_SCREEN.test(name)) });
handBack({ call } satisfies SkillsRealm);
