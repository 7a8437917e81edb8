// Seeded choices, words and colours.

let state = 1;
// The colours, font and language of the scene being drawn.
export let theme = {};

export function beginScene(seed, alwaysDark) {
  state = seed;
  theme = randomTheme(chance(0.25) || alwaysDark);
}

// SplitMix32.
function rand() {
  state = (state + 0x9e3779b9) | 0;
  let x = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return ((x ^ (x >>> 15)) >>> 0) / 2 ** 32;
}
export const real = (low, high) => +(low + rand() * (high - low)).toFixed(3);
export const int = (low, high) => low + Math.floor(rand() * (high - low + 1));
export const chance = (p) => rand() < p;
export const pick = (...options) => options[int(0, options.length - 1)];
export const maybe = (p, text) => (chance(p) ? text : "");
export const list = (n, make) => Array.from({ length: n }, (_, i) => make(i));
export const times = (n, make) => list(n, make).join("");

const ZH =
  `订单 会员 首页 门店 咖啡 拿铁 配送 地址 优惠 积分 预约 挂号 车票 航班 酒店 快递 余额 账单 设置 消息 收藏 评价 详情 服务
  推荐 附近 今日 新品 套餐 支付 退款 发票 课程 报名 查询 记录 帮助 客服 我的 全部 时间 数量 名称 手机 号码 活动 规则 已经 可以 请 的 在
  为你 使用 选择 完成 信息 提交 管理 通知 分类 城市 天气 一 三 个人 中心 停车 缴费 外卖 自取`.split(/\s+/);
const EN =
  `order account home store coffee delivery address offer points booking ticket flight hotel parcel balance settings
  message saved review details service nearby today new menu pay refund class search history help all time amount name
  phone the to your of and is you can with for a select done device network privacy update`.split(/\s+/);
const EMOJI = [..."☕🍔🍰🍜🍎🍇🥤🎁🎉🧧💰🏆🚗🚕🚀🏠🏥🌈🌸🌵🐼🐱🐶🦊👟👗👜📱💻🎧📷📦📚🎮🏀🔔🔒📍🛒💎🎯🧸🍕🍣🌍🔥"];
export const ICONS =
  `home-o search friends-o setting-o cart-o user-o star-o like-o chat-o location-o gift-o coupon-o clock-o bell
  phone-o photo-o scan shop-o orders-o balance-o bag-o fire-o gem-o music-o records service-o apps-o wap-home manager
  shop gift star like chat location smile-o todo-list-o envelop-o edit delete-o share-o bar-chart-o`.split(/\s+/);

export function words(low, high = low) {
  const text = list(int(low, high), () => pick(...(theme.english ? EN : ZH))).join(theme.english ? " " : "");
  return text[0].toUpperCase() + text.slice(1);
}
export const say = (zh, en) => (theme.english ? en : zh);
export const emoji = () => pick(...EMOJI);
export const hsl = (h, s, l) => `hsl(${h} ${s}% ${l}%)`;
export const grey = (low, high) => hsl(0, 0, real(low / 2.55, high / 2.55));
export const vivid = () => hsl(int(0, 360), int(50, 100), int(38, 62));
export const pastel = () => hsl(int(0, 360), int(25, 90), int(86, 97));
export const deep = () => hsl(int(0, 360), int(15, 70), int(8, 28));
export const gradient = (colour = vivid) =>
  `linear-gradient(${pick(180, 180, 135, 90, int(0, 360))}deg,${colour()},${colour()})`;

function randomTheme(dark) {
  const hue = pick(int(0, 360), int(200, 240));
  const tint = pick(0, 0, int(5, 35));
  const level = pick(0, int(4, 12), int(8, 22));
  return {
    dark,
    english: chance(0.3),
    accent: pick("#07c160", "#1989fa", "#0052d9", "#ee0a24", "#ff6a00", vivid(), vivid(), vivid()),
    bg: dark
      ? hsl(hue, tint, level)
      : pick("#fff", "#fff", "#f7f7f7", "#f5f5f5", "#ededed", "#f7f8fa", grey(215, 250), pastel()),
    card: dark ? hsl(hue, tint, level + int(4, 12)) : pick("#fff", "#fff", "#fff", "#fff", "#fafafa"),
    fg: dark ? grey(190, 255) : grey(0, 75),
    dim: dark ? grey(115, 170) : grey(105, 175),
    line: dark ? "#ffffff1c" : pick("#00000012", "#00000022"),
    radius: pick(0, 4, 8, 12, 16, 22),
    size: int(13, 17),
    font: pick("Roboto", "Roboto", "Noto Sans CJK SC", "WenQuanYi Micro Hei"),
  };
}
