// Blockers that come in from an edge, WeChat's own prompts among them.
import { actionBar, block, blocks, calendar, cells, chips, goods, iconGrid, prose, tabStrip } from "./blocks.js";
import { choices, noText, okText, terms } from "./dialogs.js";
import { keyboard } from "./floats.js";
import { headerFill, profile } from "./pages.js";
import {
  at,
  bound,
  button,
  closer,
  col,
  dim,
  div,
  field,
  grow,
  heading,
  icon,
  picture,
  price,
  row,
  tick,
} from "./parts.js";
import { chance, int, list, maybe, pick, say, theme, times, words } from "./random.js";

export function sheet(inner, style = "") {
  const radius = pick(0, 12, 12, 16, 24);
  return div(
    `left:0;right:0;bottom:0;max-height:92%;overflow:hidden;padding-bottom:${pick(0, 12, 34)}px;` +
      `border-radius:${radius}px ${radius}px 0 0;background:${theme.card};${style}`,
    inner,
    "at panel",
  );
}
const sheetTitle = () =>
  pick(
    col("height:22px", div("width:38px;height:4px;border-radius:2px;background:#8886")),
    row("padding:14px 16px", grow(heading(17), `text-align:${pick("left", "center")}`) + closer(theme.dim, 20)),
    row("padding:12px 16px", dim(noText()) + grow() + div(`color:${theme.accent}`, okText())),
  );
const options = (key, n = int(2, 6)) => bound(list(n, () => ({ [key]: words(1, 2), value: int(0, 1e6) })));
export const vanSheet = (inner) =>
  `<van-popup :show="true" class="panel" position="bottom" :round="${chance(0.7)}">${inner}</van-popup>`;

function wechatPrompt(ask, middle, labels) {
  const app = row(
    "",
    picture("24px", 24, 12) +
      div("font-weight:600;font-size:15px", words(2) + " 申请") +
      grow() +
      icon(20, theme.dim, "info-o"),
  );
  const answer = (text, i) =>
    col(
      `width:120px;height:42px;border-radius:6px;font-weight:600;` +
        (i ? "background:#07c160;color:#fff" : `background:#8882;color:${pick("#07c160", theme.fg)}`),
      text,
    );
  const inner =
    app +
    div("margin:20px 0 8px;font-size:18px;font-weight:600", ask) +
    middle +
    row("justify-content:center;gap:16px;margin:30px 0 22px", labels.map(answer).join(""));
  return sheet(div("padding:22px 24px", inner), "border-radius:12px 12px 0 0");
}
const promptRow = (inner) => row(`padding:14px 0;border-bottom:1px solid ${theme.line}`, inner);
const allow = ["拒绝", "允许"];

function optionSheet() {
  const product = row(
    "padding:14px 0;align-items:start",
    picture("90px", 90) + grow(price() + dim(words(2, 5))) + closer(theme.dim, 20),
  );
  const amount = row("padding:12px 0", grow(words(1)) + '<van-stepper :model-value="1"/>');
  const buy = at(
    "left:16px;right:16px;bottom:14px",
    row(
      "",
      times(int(1, 2), () => grow(button(words(2), "", true))),
    ),
  );
  return sheet(
    div("padding:0 16px", product + times(int(1, 3), () => words(1) + chips()) + amount) + buy,
    `height:${int(48, 82)}%`,
  );
}

export const SHEETS = [
  optionSheet,
  optionSheet,
  () =>
    `<div class="weui-actionsheet weui-actionsheet_toggle panel"><div class="weui-actionsheet__menu">` +
    `${times(int(1, 5), () => `<div class="weui-actionsheet__cell">${words(1, 3)}</div>`)}</div>` +
    `<div class="weui-actionsheet__action"><div class="weui-actionsheet__cell">${noText()}</div>` +
    `</div></div>`,
  () =>
    `<van-action-sheet :show="true" class="panel" :actions="${options("name")}" ` +
    `cancel-text="${maybe(0.7, noText())}" title="${maybe(0.4, words(2))}"/>`,
  () => `<t-action-sheet :visible="true" :items="${options("label")}"/>`,
  () => vanSheet(`<van-picker title="${words(2)}" :columns="[${list(int(1, 3), () => options("text", 6))}]"/>`),
  () =>
    vanSheet(
      `<van-date-picker :min-date="new Date(2020,0,1)" :max-date="new Date(2030,0,1)" ` +
        `:model-value="['2025','06','${int(10, 28)}']"/>`,
    ),
  () =>
    sheet(
      sheetTitle() +
        div("padding:14px", iconGrid(int(1, 2), int(4, 5))) +
        maybe(0.7, col(`height:50px;border-top:6px solid ${theme.line}`, noText())),
    ),
  () => sheet(sheetTitle() + div("padding:0 16px", goods(1) + times(int(1, 3), () => words(1) + chips()) + button())),
  () => sheet(sheetTitle() + blocks(4) + maybe(0.4, actionBar()), `height:${int(30, 75)}%`),
  () =>
    sheet(
      sheetTitle() + blocks(int(1, 6)) + maybe(0.4, actionBar()),
      `height:${int(76, 92)}%;background:${pick(theme.card, theme.bg)}`,
    ),
  () =>
    sheet(
      sheetTitle() + div("padding:0 20px 14px", pick(calendar(), heading() + prose(1), field() + field()) + button()),
    ),
  () => sheet(row("padding:8px 14px", grow(field()) + button()) + div("height:250px;position:relative", keyboard())),
  () =>
    div(
      "left:9px;right:9px;bottom:20px",
      div(
        `border-radius:14px;background:${theme.card}`,
        times(int(1, 5), () =>
          col(`height:54px;color:${theme.accent};border-bottom:1px solid ${theme.line}`, words(1, 3)),
        ),
      ) + col(`height:54px;margin-top:8px;border-radius:14px;background:${theme.card}`, noText()),
      "at panel",
    ),
  // A dropdown: the scrim starts below it.
  () =>
    div(
      `left:0;right:0;top:${int(9, 22)}%;max-height:62%;overflow:hidden;background:${theme.card}`,
      maybe(0.7, tabStrip()) + pick(cells(int(2, 6)), div("padding:8px 14px", chips() + chips()) + choices()),
      "at panel dropdown",
    ),
  () =>
    div(
      `left:0;right:0;top:0;max-height:60%;min-height:18%;overflow:hidden;padding-top:40px;background:${theme.card}`,
      block(),
      "at panel",
    ),
  () =>
    div(
      `${pick("right", "right", "left")}:${int(8, 40)}px;top:${pick(int(8, 14), int(10, 60))}%;` +
        `width:${int(130, 220)}px;padding:6px 14px;border-radius:8px;background:${theme.card}`,
      times(int(2, 6), () => row("height:42px", icon(18) + words(1, 2))),
      "at panel",
    ),
];

function drawer(inner) {
  return div(
    `top:${pick(0, 0, 0, 24, 80)}px;bottom:0;${pick("left", "left", "right")}:0;` +
      `width:${int(55, 87)}vmin;max-width:400px;overflow:hidden;background:${theme.card};` +
      `box-shadow:0 0 16px #0005`,
    inner,
    "at panel",
  );
}
const menu = () => times(int(3, 11), () => row("padding:12px 18px;gap:22px", icon(22, theme.dim) + words(1, 2)));
export const DRAWERS = [
  () =>
    drawer(
      div(`position:relative;height:${int(130, 200)}px`, div(headerFill(), "", "fill") + at("bottom:0", profile())) +
        menu(),
    ),
  () => drawer(div("height:50px") + heading(20, "&emsp;" + words(2)) + menu()),
  () =>
    drawer(
      div(
        "padding:40px 14px",
        times(int(2, 5), () => words(1) + chips()),
      ) + at("left:0;right:0;bottom:0", choices()),
    ),
];

export const CONSENT_SHEETS = [
  () => wechatPrompt("用户隐私保护提示", div("font-size:15px", terms()), ["拒绝", "同意"]),
  () =>
    `<div class="weui-half-screen-dialog panel"><div class="weui-half-screen-dialog__hd">` +
    `<div class="weui-half-screen-dialog__hd__main"><strong class="weui-half-screen-dialog__title">` +
    `隐私保护指引</strong></div></div><div class="weui-half-screen-dialog__bd">${terms()}</div>` +
    `<div class="weui-half-screen-dialog__ft"><div class="weui-half-screen-dialog__btn-area">` +
    `<a class="weui-btn weui-btn_default">拒绝</a><a class="weui-btn weui-btn_primary">同意</a></div>` +
    `</div></div>`,
];
export const PERMISSION_SHEETS = [
  () => wechatPrompt(pick("获取你的位置信息", "使用你的摄像头", "保存图片到你的相册"), dim(words(4, 12)), allow),
  () =>
    wechatPrompt(
      "发送一次以下消息",
      times(int(1, 3), () =>
        promptRow(grow(words(2, 3)) + `<van-switch :model-value="true" size="22" active-color="#07c160"/>`),
      ) + row("margin-top:14px", tick() + dim("总是保持以上选择")),
      ["取消", "允许"],
    ),
];
export const LOGIN_SHEETS = [
  () =>
    wechatPrompt(
      "获取你的昵称、头像",
      promptRow(picture("44px", 44, 4) + grow(words(2) + dim("微信个人信息")) + icon(20, "#07c160", "success")) +
        div("margin-top:14px;color:#576b95", "使用其他头像和昵称"),
      allow,
    ),
  () =>
    wechatPrompt(
      "获取并验证你的手机号",
      dim(words(5, 9)) +
        promptRow(
          grow(`1${int(30, 99)}****${int(1000, 9999)}` + dim("微信绑定号码")) + icon(20, "#07c160", "success"),
        ) +
        div("margin-top:14px;color:#576b95", "使用其他号码"),
      allow,
    ),
  () =>
    sheet(
      sheetTitle() +
        div(
          "padding:10px 26px 20px",
          col("margin-bottom:20px", picture("60px", 60, 30) + heading(18, say("登录后享更多权益", "Sign in"))) +
            maybe(0.4, field()) +
            button(say("手机号快捷登录", "Continue"), "", true) +
            row("margin-top:16px", tick(false) + dim(words(5))),
        ),
    ),
];
