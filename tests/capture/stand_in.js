// A stand-in for the mini-program in DevTools' simulator. It answers the automator's requests, one JSON line each.
// A page's route says what it does as it opens. A screenshot's `data` names a picture for the server to fill in.
const vm = require("node:vm");

const send = (message) => console.log(JSON.stringify(message));
const shown = [];
let current = { pageId: 1, path: "pages/home", query: {} };
let picture = "ok";
let looks = 0;
let busy = 2;
let unready = 0;

const PAGES = {
  "pages/home": () => {},
  "pages/white": () => (picture = "blank"),
  "pages/slow": () => (picture = "slow"),
  "pages/modal": () => wx.showModal({ title: "提示", content: "请先登录" }),
  "pages/sheet": () => wx.showActionSheet({ itemList: ["自提", "外送"] }),
  "pages/loading": () => wx.showLoading({ title: "加载中", mask: true }),
  "pages/loaded": () => [wx.showLoading({ title: "加载中", mask: true }), (picture = "loading")],
  "pages/toast": () => wx.showToast({ title: "已加入", duration: 600000 }),
  "pages/masked-toast": () => wx.showToast({ title: "请稍候", mask: true, duration: 600000 }),
  "pages/redirect": () => (current.path = "pages/home"),
  "pages/busy": () => {
    if (busy-- > 0) throw new Error("timeout");
  },
  "pages/unready": () => (unready = 2),
  "pages/refused": () => {
    throw new Error("Uncaught [object Object]");
  },
  "pages/flaky-capture": () => (picture = "flaky"),
  "pages/covered-window": () => (picture = "hang"),
  "pages/crash": () => {
    picture = "blank";
    send({ method: "App.logAdded", params: { type: "error", args: ["no order", 7] } });
    send({ method: "App.exceptionThrown", params: { message: "TypeError: order is undefined", stack: "" } });
  },
};

const METHODS = {
  getSystemInfoSync: () => ({ model: "iPhone 12/13 (Pro)", windowWidth: 390, windowHeight: 671 }),
  getAccountInfoSync: () => ({ miniProgram: { appId: "wx0000000000000000" } }),
  reLaunch({ url }) {
    const { pathname, searchParams } = new URL(url, "app://x");
    const path = pathname.slice(1);
    if (!PAGES[path]) throw new Error(`reLaunch:fail page "${path}" is not found`);
    [current, picture, looks] = [
      { pageId: current.pageId + 1, path, query: Object.fromEntries(searchParams) },
      "ok",
      0,
    ];
    PAGES[path]();
    return { errMsg: "reLaunch:ok" };
  },
};
for (const name of ["showModal", "showActionSheet", "showLoading", "hideLoading", "showToast", "hideToast"]) {
  METHODS[name] = () => void shown.push(name);
}

// As in the base library, the methods are getters, so assigning to them does nothing.
const wx = {};
for (const [name, method] of Object.entries(METHODS)) {
  Object.defineProperty(wx, name, { get: () => method, configurable: true, enumerable: true });
}
const wrapped = () => Object.keys(METHODS).filter((name) => wx[name] !== METHODS[name]);
const app = vm.createContext({ wx, wrapped, shown });

const REQUESTS = {
  "Tool.getInfo": () => ({ SDKVersion: "3.16.2", version: "2.01.2510290" }),
  "App.enableLog": () => ({}),
  "App.getCurrentPage": () => {
    if (unready-- > 0) throw new Error("Cannot destructure property 'rawPath' of 't.getPageMetaByWebviewId(...)'");
    return current;
  },
  "App.callWxMethod": ({ method, args }) => ({ result: wx[method](...args) }),
  "App.callFunction": ({ functionDeclaration, args }) => ({
    result: vm.runInContext(`(${functionDeclaration})`, app)(...args),
  }),
  "App.captureScreenshot": () => {
    looks += 1;
    if (picture === "flaky" && looks === 1) throw new Error("fail to capture screenshot");
    if (picture === "loading" && looks === 1) wx.hideLoading();
    if (picture === "slow") return { data: looks < 2 ? "blank" : "ok" };
    return { data: ["blank", "hang"].includes(picture) ? picture : "ok" };
  },
};

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    try {
      if (!REQUESTS[method]) throw new Error(`${method} unimplemented`);
      send({ id, result: REQUESTS[method](params) });
    } catch (error) {
      send({ id, error: { message: error.message } });
    }
  });
