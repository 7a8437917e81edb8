// What the phone, WeChat and the account say of themselves.
import type { Fields } from "../contract";
import { attempt, copy, host } from "../realm/host";
import { inert } from "../realm/lacking";
import { asyncCalls, quietCalls, refuse } from "./calls";

const APP_ID = "wx0000000000000000";
const { phone } = host;
const { screen } = phone;

const deviceInfo = () => ({
  brand: screen.ios ? "iPhone" : "Android",
  model: screen.model,
  system: screen.ios ? "iOS 17.5" : "Android 14",
  platform: screen.ios ? "ios" : "android",
  benchmarkLevel: -1,
  memorySize: 6144,
});

const appBaseInfo = () => ({
  SDKVersion: "3.16.2",
  version: "8.0.75",
  language: "zh_CN",
  theme: "light",
  enableDebug: false,
  fontSizeSetting: 16,
  fontSizeScaleFactor: 1,
  host: { env: "WeChat" },
});

function windowInfo() {
  const { width, height, statusBar, homeBar } = screen;
  const bottom = height - homeBar;
  return {
    pixelRatio: devicePixelRatio,
    screenWidth: width,
    screenHeight: height,
    windowWidth: width,
    windowHeight: phone.area.height,
    screenTop: phone.area.top,
    statusBarHeight: statusBar,
    safeArea: { left: 0, right: width, top: statusBar, bottom, width, height: bottom - statusBar },
  };
}

const systemSetting = () => ({
  bluetoothEnabled: false,
  locationEnabled: true,
  wifiEnabled: true,
  deviceOrientation: "portrait",
});
const systemInfo = () => ({ ...deviceInfo(), ...appBaseInfo(), ...windowInfo(), ...systemSetting() });
const battery = () => ({ level: 100, isCharging: false });
const skyline = () => ({ isSupported: true, version: "1.4.0" });
const extConfig = () => copy(host.json("ext.json").ext ?? {});
const authorized = ["album", "bluetooth", "camera", "location", "microphone", "notification"];

/** It has the form of an asynchronous call but answers at once, and apps rely on that as they start. */
function getSystemInfo(options: Fields = {}): Promise<Fields> {
  const answer = { errMsg: "getSystemInfo:ok", ...systemInfo() };
  for (const callback of [options.success, options.complete]) attempt(callback, options, answer);
  return Promise.resolve(answer);
}

export const systemCalls = {
  getDeviceInfo: deviceInfo,
  getAppBaseInfo: appBaseInfo,
  getWindowInfo: windowInfo,
  getSystemSetting: systemSetting,
  getSystemInfoSync: systemInfo,
  getSystemInfo,
  getBatteryInfoSync: battery,
  getSkylineInfoSync: skyline,
  getAppAuthorizeSetting: () => Object.fromEntries(authorized.map((name) => [`${name}Authorized`, "authorized"])),
  getMenuButtonBoundingClientRect: () => ({ ...phone.capsule }),
  getAccountInfoSync: () => ({ miniProgram: { appId: APP_ID, envVersion: "release", version: "1.0.0" } }),
  getExtConfigSync: extConfig,
  getExptInfoSync: () => ({}),
  getApiCategory: () => "default",
  // No update is ever ready, and nobody reads the logs.
  getUpdateManager: () => inert(),
  getLogManager: () => inert(),
  getRealtimeLogManager: () => inert(),
  getPerformance: () => ({
    now: () => Date.now(),
    createObserver: () => inert(),
    setBufferSize() {},
    getEntries: () => [],
    getEntriesByName: () => [],
    getEntriesByType: () => [],
  }),
  canIUse: (schema: string) => !/^[a-z]+[A-Z]\w*$/.test(schema) || DOCUMENTED_CALLS.includes(schema),
  nextTick: (work: () => void) => void setTimeout(work),
  arrayBufferToBase64: (buffer: ArrayBuffer) =>
    btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join("")),
  base64ToArrayBuffer: (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer,
  ...asyncCalls({
    getSystemInfoAsync: systemInfo,
    getBatteryInfo: battery,
    getSkylineInfo: skyline,
    getDeviceBenchmarkInfo: () => ({ benchmarkLevel: 30, modelLevel: 1 }),
    getExtConfig: () => ({ extConfig: extConfig() }),
    getNetworkType: () => ({ networkType: "wifi", hasSystemProxy: false }),
    getScreenBrightness: () => ({ value: 0.5 }),
    getRandomValues: ({ length }) => ({ randomValues: Uint8Array.from({ length }, () => 256 * Math.random()).buffer }),
    getBackgroundFetchData: () => refuse("data not found"),
    checkIsAddedToMyMiniProgram: () => ({ added: false }),
    login: () => ({ code: "simulated-login-code" }),
  }),
  ...quietCalls(`checkSession reportAnalytics reportEvent reportMonitor reportPerformance setBackgroundFetchToken
    setEnableDebug triggerGC`),
};
