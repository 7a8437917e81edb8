// The `wx` object of the pages.
import type { Fields, Loose } from "../contract";
import { host } from "../realm/host";
import { inert, lackingObject } from "../realm/lacking";
import { asyncCalls, quietCalls } from "../wx/calls";
import { commonCalls } from "../wx/common";
import { askOnPage, consentCalls } from "../wx/consent";
import { overlayCalls } from "../wx/overlays";
import { createAnimation } from "./animation";
import { createCanvasContext, createOffscreenCanvas } from "./canvas";
import { navigationCalls } from "./navigation";
import { stack } from "./pages";
import { SelectorQuery } from "./query";
import { worklet } from "./worklet";

const topPage = () => stack.at(-1)?.instance;

/** Sound and playback change nothing on the screen. Their properties keep what they are given. */
const silentPlayer = () =>
  new Proxy({ paused: true, duration: 0, currentTime: 0, src: "" } as Fields, {
    get: (known, name: string) => (name in known || name === "then" ? known[name] : inert()),
  });

export const pageCalls: Fields = {
  ...commonCalls,
  ...consentCalls(askOnPage),
  ...overlayCalls,
  ...navigationCalls,
  createAnimation,
  createCanvasContext,
  createOffscreenCanvas,
  createSelectorQuery: () => new SelectorQuery(topPage()),
  createIntersectionObserver: (owner: Loose, options?: Fields) =>
    (owner?._$ ? owner : topPage()).createIntersectionObserver(options),
  createInnerAudioContext: silentPlayer,
  createAudioContext: silentPlayer,
  createVideoContext: silentPlayer,
  createMapContext: silentPlayer,
  getBackgroundAudioManager: silentPlayer,
  // A rewarded video opens only at `show`, which would cover the page.
  createRewardedVideoAd: () => advert("wx.createRewardedVideoAd"),
  createInterstitialAd: () => advert("wx.createInterstitialAd"),
  getRecorderManager: () =>
    new Proxy({ start: () => askOnPage("scope.record", "RecorderManager.start") } as Fields, {
      get: (known, name: string) => (name === "then" ? undefined : (known[name] ?? inert())),
    }),
  worklet,
  router: inert(),
  modelContext: lackingObject("wx.modelContext on a page"),
  ...asyncCalls({
    pageScrollTo: ({ scrollTop }) => {
      if (scrollTop !== undefined) scrollTo(0, scrollTop);
      host.touch();
    },
  }),
  ...quietCalls(`showShareMenu hideShareMenu updateShareMenu startPullDownRefresh stopPullDownRefresh
    showNavigationBarLoading hideNavigationBarLoading hideHomeButton setBackgroundColor setBackgroundTextStyle
    setTopBarText hideKeyboard loadFontFace vibrateShort vibrateLong setKeepScreenOn setScreenBrightness
    setVisualEffectOnCapture setInnerAudioOption enableAlertBeforeUnload disableAlertBeforeUnload preloadAssets
    preloadWebview preloadSkylineView startAccelerometer stopAccelerometer startCompass stopCompass startGyroscope
    stopGyroscope startDeviceMotionListening stopDeviceMotionListening`),
};

function advert(name: string): Fields {
  const events = ["Load", "Error", "Close"].flatMap((event) => [`on${event}`, `off${event}`]);
  const show = async () => host.log().lack(name);
  return { ...Object.fromEntries(events.map((event) => [event, () => {}])), load: async () => {}, destroy() {}, show };
}
