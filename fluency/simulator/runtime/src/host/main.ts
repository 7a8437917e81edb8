// The top window's script. The driver keeps a tab for many sessions, so that the project is compiled only once.
import type { Start } from "../contract";
import phoneStyles from "./phone.css";
import { Session } from "./session";

document.head.append(Object.assign(document.createElement("style"), { textContent: phoneStyles }));

const simulator = {
  session: undefined as Session | undefined,
  start(start: Start): void {
    this.session?.closeApp();
    this.session = new Session(start);
  },
};

Object.assign(globalThis, { simulator });
