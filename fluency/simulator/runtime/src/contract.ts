// What passes between the Python driver, the host in the top window, and the two realms that run the app's code.

/** The app's own objects have no shape that we could rely on. */
// biome-ignore lint/suspicious/noExplicitAny: This is the one name for values that come from the app.
export type Loose = any;
export type Fields = Record<string, Loose>;

/** All lengths are in CSS pixels. */
export interface Screen {
  model: string;
  ios: boolean;
  width: number;
  height: number;
  statusBar: number;
  homeBar: number;
}

/** This is all that the pages and the skills share, and all that outlives a crash. */
export interface User {
  /** Each value is JSON. */
  storage: Record<string, string>;
  granted: string[];
}

export interface Start extends User {
  screen: Screen;
  now: number;
  seed: number;
}

export interface Question {
  kind: "url" | "socket" | "cloud_function" | "cloud_database";
  target: string;
  method?: string;
  headers?: Record<string, string>;
  data?: unknown;
  body?: string;
}

/** An answer has `error`, or else `result` for a cloud call and the rest for a request. */
export interface Answer {
  error?: string;
  /** The answer is empty, because the plan ignores the request that this names. */
  ignored?: string;
  delayMs: number;
  status: number;
  headers: Record<string, string>;
  base64: string;
  result: Loose;
}

/** This is one call in a stack trace. */
export interface Frame {
  file: string;
  line: number;
}

export interface Failure {
  message: string;
  file?: string;
  line?: number;
}

/** This says why a page shows its frame without its data. */
export interface Unshown extends Failure {
  cause: "load-threw" | "payload-ignored" | "payload-unused";
}

export interface Card {
  route: string;
  scene: number;
  /** A page that is opened without a handoff has none. */
  handoff?: { payload: unknown } | null;
}

export interface CallRecord {
  api: string;
  arguments: unknown;
  ms: number;
  result?: unknown;
  pagePath?: string;
  fault?: "api-threw" | "api-hung" | "api-refused";
  failure?: Failure;
}

export interface AppRealm {
  open(card: Card): void;
  hide(): void;
  /** Gives the top page's route with its query. */
  route(): string | undefined;
  unshown(): Unshown | undefined;
}

export interface SkillsRealm {
  /** `ifHung` is given the place where the API is registered. */
  call(api: string, parameters: unknown, ifHung: Failure): Promise<CallRecord>;
}
