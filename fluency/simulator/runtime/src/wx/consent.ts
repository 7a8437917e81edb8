// Calls that need the user's consent. A first-time user has given none, so WeChat asks.
import type { Fields } from "../contract";
import type { Dialog } from "../host/dialogs";
import { here, host, lack } from "../realm/host";
import { asyncCalls, Listeners, names, refuse, unanswered } from "./calls";

const PRIVACY = "privacy";
const CONTRACT = "《用户隐私保护指引》";
const REQUESTS: Record<string, string> = {
  "scope.userLocation": "获取你的位置信息",
  "scope.userFuzzyLocation": "获取你的模糊位置信息",
  "scope.userLocationBackground": "在后台获取你的位置信息",
  "scope.record": "使用你的麦克风",
  "scope.camera": "使用你的摄像头",
  "scope.bluetooth": "使用你的蓝牙",
  "scope.writePhotosAlbum": "保存图片或视频到你的相册",
  "scope.addPhoneContact": "添加联系人到你的通讯录",
  "scope.addPhoneCalendar": "添加日程到你的日历",
  "scope.werun": "获取你的微信运动步数",
};
const PLACE = { latitude: 39.9042, longitude: 116.4074, speed: 0, accuracy: 30, altitude: 0, horizontalAccuracy: 30 };
const ANONYMOUS = { nickName: "微信用户", avatarUrl: "", gender: 0, language: "", city: "", province: "", country: "" };
/** Once their prompt is answered, these need a device that we do not have. */
const DEVICE_CALLS: Record<string, string> = {
  "scope.record": "startRecord",
  "scope.bluetooth": "openBluetoothAdapter createBLEPeripheralServer",
  "scope.werun": "getWeRunData",
  "scope.userLocationBackground": "startLocationUpdateBackground",
  [PRIVACY]:
    "chooseImage chooseMedia chooseVideo chooseMessageFile chooseLocation choosePoi chooseAddress chooseInvoiceTitle",
};

const { granted } = host.user;
const privacyListeners = new Listeners();

/** WeChat asks for no scope before the privacy contract is agreed, so having a scope implies that. */
const agreedToPrivacy = () => granted.some((each) => each === PRIVACY || each.startsWith("scope."));

export function prompt(wording: Pick<Dialog, "type" | "title" | "content" | "scope">, agree = "允许"): Promise<never> {
  const { phone } = host;
  if (!phone.dialogs.some((dialog) => dialog.title === wording.title)) {
    phone.dialogs.push({
      ...wording,
      form: "prompt",
      buttons: [{ text: "拒绝" }, { text: agree }],
      blocks: true,
      place: here(),
    });
    phone.draw();
  }
  return unanswered;
}

/** An app that listens draws its own prompt, and WeChat draws one for the others. */
function askForPrivacy(call: string): Promise<void> {
  if (!privacyListeners.all.size) {
    const content = `在使用本小程序前，请阅读${CONTRACT}。点击“同意”即表示你接受其中的条款。`;
    return prompt({ type: "privacy", title: "用户隐私保护提示", content, scope: PRIVACY }, "同意");
  }
  return new Promise((agreed, declined) => {
    const resolve = ({ event }: Fields = {}) => {
      if (event === "agree") agreed(void granted.push(PRIVACY));
      if (event === "disagree") declined(new Error("privacy permission is not authorized"));
    };
    privacyListeners.tell(resolve, { referrer: call });
  });
}

/** Waits on a page for a consent that is not yet given. */
export async function askOnPage(scope: string, call: string): Promise<void> {
  const checksPrivacy = scope === PRIVACY || privacyListeners.all.size || host.app().__usePrivacyCheck__;
  if (checksPrivacy && !agreedToPrivacy()) await askForPrivacy(call);
  if (scope in REQUESTS && !granted.includes(scope)) {
    const content = host.app().permission?.[scope]?.desc;
    await prompt({ type: "authorize", title: `申请${REQUESTS[scope]}`, content, scope });
  }
}

/** A skill's prompt appears in the chat, where it covers no page, and the user is taken to agree. */
export async function askInChat(scope: string): Promise<void> {
  if (!granted.includes(scope)) granted.push(scope);
}

export function consentCalls(ask: (scope: string, call: string) => Promise<void>): Fields {
  const needing = (scope: string, call: string, answer: () => unknown = () => {}) => ({
    [call]: () => ask(scope, call).then(answer),
  });
  const deviceCalls = Object.entries(DEVICE_CALLS).flatMap(([scope, calls]) =>
    names(calls).map((call) =>
      needing(scope, call, () => {
        lack(`wx.${call}`);
        refuse("not simulated");
      }),
    ),
  );
  const scopes = () => granted.filter((each) => each.startsWith("scope."));
  return {
    ...privacyListeners.calls("NeedPrivacyAuthorization"),
    ...asyncCalls({
      ...Object.assign({}, ...deviceCalls),
      ...needing("scope.userLocation", "getLocation", () => PLACE),
      ...needing("scope.userLocation", "startLocationUpdate"),
      ...needing("scope.userFuzzyLocation", "getFuzzyLocation", () => PLACE),
      ...needing("scope.writePhotosAlbum", "saveImageToPhotosAlbum"),
      ...needing("scope.writePhotosAlbum", "saveVideoToPhotosAlbum"),
      ...needing("scope.addPhoneContact", "addPhoneContact"),
      ...needing("scope.addPhoneCalendar", "addPhoneCalendar"),
      ...needing(PRIVACY, "requirePrivacyAuthorize"),
      ...needing(PRIVACY, "getClipboardData", () => ({ data: "" })),
      ...needing(PRIVACY, "setClipboardData"),
      authorize: ({ scope }) => ask(String(scope), "authorize"),
      stopLocationUpdate: () => {},
      getSetting: () => ({
        authSetting: Object.fromEntries(scopes().map((scope) => [scope, true])),
        subscriptionsSetting: { mainSwitch: true },
      }),
      getPrivacySetting: () => ({ needAuthorization: !agreedToPrivacy(), privacyContractName: CONTRACT }),
      getUserInfo: () => ({
        userInfo: { ...ANONYMOUS },
        rawData: JSON.stringify(ANONYMOUS),
        signature: "",
        encryptedData: "",
        iv: "",
      }),
      getUserProfile: () => refuse("can only be invoked by user TAP gesture."),
      openSetting: () => refuse("can only be invoked by user TAP gesture."),
    }),
  };
}

export const accepted = ({ tmplIds = [] }: Fields): Fields =>
  Object.fromEntries(tmplIds.map((id: string) => [id, "accept"]));
