// Each of the app's two JavaScript contexts is a frame, which is handed the host as it starts.
import type { Clock } from "../clock";
import type { Answer, Question, User } from "../contract";
import * as files from "./files";
import type { Log } from "./log";
import * as errors from "./log";
import { realFrame } from "./motion";
import type { Phone } from "./phone";
import * as project from "./project";
import * as scripts from "./scripts";
import * as styles from "./styles";
import * as templates from "./templates";

const services = { ...errors, ...files, ...project, ...scripts, ...styles, ...templates, ask, realFrame };

export interface Surroundings {
  clock: Clock;
  seed: number;
  user: User;
  phone: Phone;
  /** Gives the current turn's log. */
  log(): Log;
  /** Says that the screen has changed in a way that the DOM does not show. */
  touch(): void;
}

export type Host = typeof services & Surroundings;

/** The driver decides what becomes of a request. The browser itself can reach nothing. */
async function ask(question: Question): Promise<Answer> {
  return (await fetch("/__ask", { method: "POST", body: JSON.stringify(question) })).json();
}

const bundle = files.remembered((name: string) => `${files.get(`/__bundle/${name}.js`)}\n//# sourceURL=${name}.js`);

export function newFrame(name: "app" | "skills"): HTMLIFrameElement {
  const frame = Object.assign(document.createElement("iframe"), { name, hidden: name === "skills" });
  document.body.append(frame);
  // An empty frame is in quirks mode, and a page is not.
  frame.contentDocument?.write('<!doctype html><html lang="zh-CN"><body>');
  frame.contentDocument?.close();
  return frame;
}

/** Runs the frame's bundle, which replaces `handover` with its own interface. */
export function startRealm<Realm>(frame: HTMLIFrameElement, surroundings: Surroundings): Realm {
  const realm = frame.contentWindow as Window & typeof globalThis & { handover?: unknown };
  realm.handover = { ...services, ...surroundings };
  realm.eval(bundle(frame.name));
  const started = realm.handover as Realm;
  delete realm.handover;
  return started;
}
