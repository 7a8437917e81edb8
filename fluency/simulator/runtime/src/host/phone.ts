// The top window is the phone. The pages lie in a frame between its bars, so that `vh` and `fixed` mean what they should.
import type { Screen } from "../contract";
import { element, styled } from "../dom";
import { type Bars, capsuleBox, drawBars, pageArea } from "./bars";
import { type Dialog, drawDialog } from "./dialogs";

export class Phone {
  bars: Bars = { config: {}, selectedTab: -1 };
  dialogs: Dialog[] = [];
  /** A toast and a loading box share one place, so each replaces the other. */
  toast?: Dialog;
  frame?: HTMLIFrameElement;
  private readonly layers = element("layers");

  constructor(readonly screen: Screen) {
    document.body.replaceChildren(this.layers);
    document.body.style.setProperty("--status-bar", `${screen.statusBar}px`);
    document.body.style.setProperty("--home-bar", `${screen.homeBar}px`);
  }

  get capsule() {
    return capsuleBox(this.screen);
  }

  get area() {
    return pageArea(this.screen, this.bars);
  }

  get overlays(): Dialog[] {
    return this.toast ? [...this.dialogs, this.toast] : this.dialogs;
  }

  draw(): void {
    const { top, height } = this.area;
    this.layers.replaceChildren(drawBars(this.screen, this.bars), ...this.overlays.map(drawDialog));
    if (!this.frame) return;
    styled(this.frame, {
      top: `${top}px`,
      height: `${height}px`,
      background: this.bars.config.backgroundColorContent ?? "",
    });
    const insets = {
      top: top ? 0 : this.screen.statusBar,
      bottom: this.bars.tabBar ? 0 : this.screen.homeBar,
      left: 0,
      right: 0,
    };
    for (const [side, inset] of Object.entries(insets)) {
      this.frame.contentDocument?.documentElement.style.setProperty(`--safe-area-${side}`, `${inset}px`);
    }
  }

  dismissAll(): void {
    this.dialogs = [];
    this.toast = undefined;
    this.draw();
  }
}
