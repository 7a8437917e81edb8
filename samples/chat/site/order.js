// The handoff page. Each planted fault is followed by its healthy twin.
const DRINKS = [
  ["拿铁", "浓缩咖啡配鲜牛奶", 26],
  ["美式", "中深烘焙，口感干净", 20],
  ["燕麦拿铁", "植物奶，不加糖", 29],
  ["桂花冷萃", "低温慢萃十二小时", 28],
  ["摩卡", "黑巧克力与奶油", 30],
  ["可颂", "每日现烤", 14],
];

const add = (html, where = "beforeend") => document.querySelector("body").insertAdjacentHTML(where, html);

function paint() {
  const rows = DRINKS.map(
    ([name, note, price]) =>
      `<div class="row"><i>${name[0]}</i><div>${name}<small>${note}</small><em>¥${price}</em></div><button>选规格</button></div>`,
  );
  add(`<main>${rows.join("")}</main><footer><span>已选 1 件，合计 ¥26</span><button>去结算</button></footer>`);
}

const popUp = () =>
  add(`<div class="layer scrim"><div class="dialog"><h2>新人专享礼包</h2><p>开通会员即可领取三张五折咖啡券</p>
    <nav><span>暂不</span><span>立即领取</span></nav></div></div>`);

const banner = (text) =>
  document.querySelector("main").insertAdjacentHTML("afterbegin", `<div class="banner">${text}</div>`);

const notice = (title, note, action) =>
  add(`<div class="notice"><i>雀</i><h2>${title}</h2><p>${note}</p><button>${action}</button></div>`);

const CASES = {
  "white-screen": () => fetch("api/menu.json").then((reply) => reply.ok && paint()),
  "slow-paint": () => setTimeout(paint, 2000),

  "black-screen": () => add('<div class="layer" style="top: 48px; background: #000"></div>'),
  "dark-theme": () => {
    document.body.className = "dark";
    paint();
  },

  "late-popup": () => {
    paint();
    setTimeout(popUp, 2000);
  },
  "late-banner": () => {
    paint();
    setTimeout(banner, 2000, "新人专享：三张五折咖啡券");
  },

  "transparent-mask": () => {
    paint();
    add('<div class="layer leftover-mask"></div>');
  },
  "click-through-layer": () => {
    paint();
    add('<div class="layer" style="pointer-events: none"></div>');
  },

  "native-alert": () => {
    paint();
    setTimeout(alert, 0, "门店即将打烊");
  },
  "inline-notice": () => {
    paint();
    banner("门店即将打烊");
  },

  "script-error": () => JSON.parse(localStorage.getItem("order")).items.forEach(paint),
  "harmless-error": () => {
    paint();
    window.analytics.send("order");
  },

  "error-page": () => notice("网络异常", "请检查网络后重试", "重新加载"),
  "empty-state": () => notice("暂无订单", "点一杯咖啡，开始新的一天", "去点单"),

  "login-wall": () => notice("请先登录", "登录后即可点单", "立即登录"),
  "login-offer": () => {
    paint();
    banner("登录可享会员价 <button>登录</button>");
  },

  "broken-data": () => {
    DRINKS[0].pop();
    paint();
  },
  "whole-data": paint,

  "sent-home": () => location.replace("index.html"),
  "same-page": () => location.replace("order.html?store=1"),

  "missing-words": () => {
    DRINKS.splice(3, 1);
    paint();
  },
  "expected-words": paint,
};

(CASES[new URLSearchParams(location.search).get("case")] ?? paint)();
