// What went wrong in one turn, sorted by whose fault it is.
import type { Failure, Frame, Loose } from "../contract";

export const SOURCE_SCHEME = "app:///";
const STACK_FRAME = /app:\/\/\/([^\s:]+):(\d+):\d+/g;
const UNKNOWN_CALL = /\b(wx\.[\w.]+) is not a function/;
const SLIP_IN_ENGINE = /^TypeError.*\n.*[ (]app\.js:/;
const MAX_ERRORS = 20;

/** The project does not compile or load, on a phone no more than here. */
export class Broken extends Error {
  constructor(
    message: string,
    readonly file: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** The simulator lacks what the message names. */
export class Lacking extends Error {}

function framesOf(error: Loose): Frame[] {
  const found = [...String(error?.stack).matchAll(STACK_FRAME)];
  return found.map(([, file = "", line]) => ({ file: decodeURI(file), line: Number(line) }));
}

/** Places an error at the innermost line of the project's own code, or else of a library. */
export function failureOf(error: Loose): Failure {
  if (error instanceof Broken) return { message: error.message, file: error.file, line: error.line };
  const frames = framesOf(error);
  const frame = frames.find(({ file }) => !/miniprogram_npm|node_modules/.test(file)) ?? frames[0];
  const message = error?.stack ? String(error) : (error?.errMsg ?? error?.message ?? inWords(error));
  return { message: String(message), ...frame };
}

function inWords(value: unknown): string {
  try {
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  } catch {
    return String(value);
  }
}

export class Log {
  errors: (Failure & { frames: Frame[] })[] = [];
  missing: string[] = [];
  /** These errors arose outside the app's code, so they may be ours. */
  doubts: string[] = [];
  fault?: Failure & { code: string };
  /** It names an ignored request, while the app is handling its empty answer. */
  justIgnored?: string;
  /** The app threw on the empty answers to these ignored requests. */
  neededAnswers: string[] = [];

  lack(name: string): void {
    if (!this.missing.includes(name)) this.missing.push(name);
  }

  /** The first fault stands, since later ones follow from it. */
  blame(code: string, failure: Failure): void {
    this.fault ??= { ...failure, code };
  }

  error(error: unknown): void {
    if (error instanceof Lacking) this.lack(error.message);
    else if (error instanceof Broken) this.blame("broken-page", failureOf(error));
    else this.scriptError(error);
  }

  private scriptError(error: unknown): void {
    const failure = failureOf(error);
    if (this.errors.length < MAX_ERRORS) this.errors.push({ ...failure, frames: framesOf(error) });
    if (this.justIgnored) this.neededAnswers.push(this.justIgnored);
    const stack = (error as Loose)?.stack;
    if (stack && (!failure.file || SLIP_IN_ENGINE.test(stack))) this.doubts = [failure.message];
    // A call that WeChat does not document may be newer than our list of them.
    const call = UNKNOWN_CALL.exec(failure.message)?.[1];
    if (call && !DOCUMENTED_CALLS.includes(call.slice("wx.".length))) this.lack(call);
  }
}
