// The calls with which a page has WeChat draw over it.
import type { Fields } from "../contract";
import type { Dialog } from "../host/dialogs";
import { here, host } from "../realm/host";
import { asyncCalls, refuse, unanswered } from "./calls";
import { accepted, prompt } from "./consent";

const TOAST_MS = 1500;
const { phone, clock, user } = host;

const words = (value: unknown) => String(value ?? "");

function raise(dialog: Omit<Dialog, "blocks">): Promise<never> {
  phone.dialogs.push({ ...dialog, blocks: true, place: here() });
  phone.draw();
  return unanswered;
}

function setToast(toast?: Dialog): void {
  phone.toast = toast && Object.assign(toast, { place: here() });
  phone.draw();
}

function showToast({ title, icon = "success", duration = TOAST_MS, mask }: Fields): void {
  const drawn = ["success", "error", "loading"].includes(icon) ? icon : undefined;
  const toast: Dialog = { type: "showToast", form: "toast", title: words(title), icon: drawn, blocks: Boolean(mask) };
  setToast(toast);
  clock.after(duration, () => phone.toast === toast && setToast());
}

function showModal(options: Fields): Promise<never> {
  const { title, content, showCancel = true, cancelText = "取消", confirmText = "确定" } = options;
  const cancel = { text: words(cancelText), color: options.cancelColor };
  const confirm = { text: words(confirmText), color: options.confirmColor ?? "#576b95" };
  const buttons = showCancel ? [cancel, confirm] : [confirm];
  return raise({ type: "showModal", form: "modal", title: words(title), content: words(content), buttons });
}

function showActionSheet({ alertText, itemList, itemColor }: Fields): Promise<never> {
  if (!itemList?.length) refuse("parameter error: itemList should have at least 1 item");
  const items = itemList.map((item: unknown) => ({ text: words(item), color: itemColor }));
  return raise({
    type: "showActionSheet",
    form: "menu",
    title: words(alertText),
    buttons: [...items, { text: "取消" }],
  });
}

export const overlayCalls = asyncCalls({
  showModal,
  showActionSheet,
  showToast,
  showLoading: ({ title }) =>
    setToast({ type: "showLoading", form: "toast", title: words(title), icon: "loading", blocks: true }),
  hideToast: () => setToast(),
  hideLoading: () => setToast(),
  requestSubscribeMessage: (options) =>
    user.granted.includes("subscribe")
      ? accepted(options)
      : prompt({
          type: "requestSubscribeMessage",
          title: "申请发送一次以下消息",
          content: "订阅消息通知",
          scope: "subscribe",
        }),
  requestPayment: () => prompt({ type: "requestPayment", title: "微信支付", content: "请确认付款" }, "支付"),
  makePhoneCall: ({ phoneNumber }) =>
    raise({
      type: "makePhoneCall",
      form: "menu",
      title: "",
      buttons: [{ text: `呼叫 ${phoneNumber}` }, { text: "取消" }],
    }),
  navigateToMiniProgram: () =>
    raise({
      type: "navigateToMiniProgram",
      form: "modal",
      title: "即将打开另一个小程序",
      buttons: [{ text: "取消" }, { text: "允许" }],
    }),
});
