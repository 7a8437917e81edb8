// One user's phone, for the length of a case. The driver calls these methods, and repeats a step until it is done.
import { Clock } from "../clock";
import type { AppRealm, CallRecord, Card, SkillsRealm, Start, User } from "../contract";
import { messageOf } from "./dialogs";
import { Log } from "./log";
import { lackingComponents, markMissingIcons, pictures, visibleText } from "./looking";
import { Motion, realFrame } from "./motion";
import { Phone } from "./phone";
import { newFrame, startRealm } from "./realms";
import { loadTemplateCompiler } from "./templates";

/** WeChat's evaluation counts a call that takes this long as timed out. */
const API_LIMIT_MS = 90_000;
const BETWEEN_TURNS_MS = 5000;
const MAX_PICTURE_WAITS = 50;

let compiler: Promise<void> | undefined;

/** The skills and the pages each have a clock and a seed, so that opening a page never changes what an API returns. */
export class Session {
  private log = new Log();
  private readonly user: User;
  private readonly phone: Phone;
  private readonly skillClock: Clock;
  private readonly pageClock: Clock;
  private skills?: SkillsRealm;
  private app?: AppRealm;
  private motion?: Motion;
  private calling?: { began: number; record: CallRecord; done: boolean };
  private drawnVersion = -1;

  constructor(private readonly start: Start) {
    this.user = { storage: start.storage, granted: start.granted };
    this.phone = new Phone(start.screen);
    this.skillClock = new Clock(start.now);
    this.pageClock = new Clock(start.now);
  }

  beginCall(api: string, parameters: unknown): void {
    this.log = new Log();
    this.skillClock.now = Math.floor(this.skillClock.now) + BETWEEN_TURNS_MS;
    const failure = { message: `${api} gave no answer within ${API_LIMIT_MS / 1000} s` };
    const record: CallRecord = { api, arguments: parameters, ms: API_LIMIT_MS, fault: "api-hung", failure };
    const calling = { began: this.skillClock.now, record, done: false };
    this.calling = calling;
    this.skillClock.after(0, async () => {
      this.skills ??= startRealm<SkillsRealm>(newFrame("skills"), this.surroundings(this.skillClock, 0));
      calling.record = await this.skills.call(api, parameters, failure);
      calling.done = true;
    });
  }

  /** Gives false while the call is still running. */
  async continueCall() {
    const calling = this.calling;
    if (!calling || !(await this.skillClock.run(calling.began + API_LIMIT_MS, () => calling.done))) return false;
    return { call: calling.record, log: this.log, user: this.user };
  }

  /** Sends the app to the background, and gives the time until which it runs on there. */
  leave(): number {
    this.app?.hide();
    return this.pageClock.now + BETWEEN_TURNS_MS;
  }

  /** Gives the time at which the card is tapped. */
  async open(card: Card): Promise<number> {
    compiler ??= loadTemplateCompiler();
    await compiler;
    this.log = new Log();
    this.pageClock.longestTaskMs = 0;
    this.pageClock.now = Math.ceil(Math.max(this.pageClock.now, this.skillClock.now));
    if (!this.app) {
      this.phone.frame = newFrame("app");
      this.motion = new Motion(this.view.document, this.pageClock);
      this.app = startRealm<AppRealm>(this.phone.frame, this.surroundings(this.pageClock, 1));
    }
    this.phone.dismissAll();
    this.pageClock.after(0, () => this.app?.open(card));
    return this.pageClock.now;
  }

  /** Runs the pages up to a time. Gives false if it has not got there yet. */
  async advance(until: number) {
    const { pageClock: clock, motion } = this;
    if (!(await clock.run(until, undefined, () => motion?.afterTask()))) return false;
    if (motion && this.app) {
      motion.sync();
      if (motion.version !== this.drawnVersion) await this.finishDrawing();
      this.drawnVersion = motion.version;
    }
    const loading = this.phone.overlays.some(({ form, blocks }) => form === "toast" && blocks);
    return { version: motion?.version, route: this.app?.route(), loading, log: this.log, user: this.user };
  }

  /** Says what is on the screen now. Boxes are in the picture's pixels. */
  look() {
    const inPicture = (top: number) => (words: { text: string; box: DOMRect }) => {
      const { x, y, width, height } = words.box;
      return {
        text: words.text,
        region: [x, y + top, width, height].map((each) => Math.round(each * devicePixelRatio)),
      };
    };
    const title = document.querySelector(".title");
    const named = title?.textContent ? [{ text: title.textContent, box: title.getBoundingClientRect() }] : [];
    for (const name of lackingComponents(this.view)) this.log.lack(name);
    return {
      text: [...named.map(inPicture(0)), ...visibleText(this.view).map(inPicture(this.phone.area.top))],
      dialogs: this.phone.overlays
        .filter(({ blocks }) => blocks)
        .map((each) => ({ type: each.type, message: messageOf(each), place: each.place })),
      pictures: pictures(this.view),
      unshown: this.app?.unshown(),
      frozenMs: this.pageClock.longestTaskMs,
      log: this.log,
    };
  }

  closeApp(): void {
    this.motion?.stop();
    this.phone.frame?.remove();
    this.pageClock.reset();
    this.app = undefined;
  }

  private get view(): Window {
    return this.phone.frame?.contentWindow ?? window;
  }

  private surroundings(clock: Clock, stream: number) {
    const { user, phone } = this;
    return {
      clock,
      user,
      phone,
      seed: 2 * this.start.seed + stream,
      log: () => this.log,
      touch: () => this.motion?.touch(),
    };
  }

  /** Waits for backgrounds, tab icons and fonts, of whose loading no element tells. */
  private async finishDrawing(): Promise<void> {
    const loads = [this.view, window].flatMap((view) => {
      const urls = [...new Set(pictures(view).map(({ url }) => url))].slice(0, MAX_PICTURE_WAITS);
      return urls.map((src) => Object.assign(view.document.createElement("img"), { src }).decode());
    });
    await Promise.allSettled([...loads, this.view.document.fonts.ready]);
    markMissingIcons(this.view);
    await realFrame();
  }
}
