// Ties CSS animations and transitions to the page's clock, and notices when the screen has changed.
import type { Clock } from "../clock";

const FRAME_MS = 16;
const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };

/** The browser sends animation events and observers' news as it draws a frame. */
export const realFrame = (): Promise<void> => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

export class Motion {
  /** It grows whenever the screen may look different. */
  version = 0;
  private readonly starts = new WeakMap<Animation, number>();
  private syncedAt = 0;
  private syncedVersion = -1;
  private readonly observer = new MutationObserver(() => this.touch());

  constructor(
    private readonly page: Document,
    private readonly clock: Clock,
  ) {
    this.observer.observe(page, EVERYTHING);
    this.observer.observe(document, EVERYTHING);
  }

  touch(): void {
    this.version += 1;
  }

  stop(): void {
    this.observer.disconnect();
  }

  /** Takes over the animations that began in the last task, at most once a frame. */
  afterTask(): void {
    if (this.version !== this.syncedVersion && this.clock.now - this.syncedAt >= FRAME_MS) this.sync();
  }

  /** An endless animation stays at its start, so that a spinner alone never asks for a new picture. */
  sync(): void {
    const { now } = this.clock;
    for (const animation of this.page.getAnimations()) {
      if (animation.playState === "finished") continue;
      const end = Number(animation.effect?.getComputedTiming().endTime);
      const start = this.starts.get(animation);
      if (start === undefined) {
        this.starts.set(animation, now);
        animation.pause();
        animation.currentTime = 0;
        if (Number.isFinite(end)) this.clock.after(end, () => this.finish(animation));
      } else if (Number.isFinite(end)) {
        animation.currentTime = Math.min(now - start, end);
        this.touch();
      }
    }
    this.syncedAt = now;
    this.syncedVersion = this.version;
  }

  private finish(animation: Animation): void {
    if (animation.playState !== "paused") return;
    animation.finish();
    this.touch();
    const target = (animation.effect as KeyframeEffect | null)?.target;
    if (target?.closest("[data-awaits-end]")) this.clock.hold(realFrame());
  }
}
