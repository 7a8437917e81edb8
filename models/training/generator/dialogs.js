// Blockers in the middle of the screen, by kind. `.panel` marks the blocker's box.
import { blocks, calendar, iconGrid, prose } from "./blocks.js";
import { keyboard } from "./floats.js";
import { loginForm } from "./pages.js";
import { at, button, closer, col, dim, disc, div, field, grow, heading, icon, picture, row, tick } from "./parts.js";
import {
  chance,
  deep,
  emoji,
  gradient,
  grey,
  hsl,
  int,
  maybe,
  pick,
  say,
  theme,
  times,
  vivid,
  words,
} from "./random.js";

export const okText = () => say(pick("确定", "确认", "我知道了", "好的"), pick("OK", "Confirm", "Yes"));
export const noText = () => say("取消", "Cancel");

export function centred(inner, style = "", below = "") {
  const paint =
    `border-radius:${pick(theme.radius, 4, 12, 14)}px;overflow:hidden;background:${theme.card};` +
    `box-shadow:0 4px ${int(8, 30)}px #0004`;
  return div(
    `width:${int(66, 92)}vmin;max-width:${int(340, 480)}px;top:${pick(50, 50, int(38, 56))}%`,
    div(`position:relative;max-height:88vh;${paint};${style}`, inner, "panel") + below,
    "mid",
  );
}

export function choices(labels = chance(0.7) ? [noText(), okText()] : [okText()]) {
  const last = labels.length - 1;
  return pick(
    () =>
      row(
        `gap:0;border-top:1px solid ${theme.line}`,
        labels
          .map((text, i) =>
            grow(
              text,
              `padding:12px;text-align:center;` +
                (i == last ? `color:${theme.accent}` : `border-right:1px solid ${theme.line}`),
            ),
          )
          .join(""),
      ),
    () =>
      row(
        `justify-content:flex-end;gap:28px;padding:14px 22px;color:${theme.accent};font-weight:600`,
        labels.map((text) => div("", text)).join(""),
      ),
    () => row("padding:8px 18px 18px", labels.map((text, i) => grow(button(text, "", i == last))).join("")),
    () => div("padding:0 20px 12px", labels.map((text, i) => button(text, "margin:8px 0", i == 0)).join("")),
  )();
}

const body = (inner) => div(`padding:${int(16, 26)}px;text-align:${pick("left", "center")}`, inner);
const underClose = () => col("margin-top:20px", closer());
const cornerClose = (colour = theme.dim) => at("right:10px;top:10px", closer(colour, 20));
export const terms = () =>
  words(8, 22) +
  `<span style="color:${pick(theme.accent, "#576b95")}">${say("《用户协议》和《隐私政策》", " Terms and Privacy Policy ")}</span>` +
  words(14, 50);

function weuiDialog(title, text, labels) {
  const links = labels
    .map(
      (label, i) =>
        `<a class="weui-dialog__btn weui-dialog__btn_${i == labels.length - 1 ? "primary" : "default"}">${label}</a>`,
    )
    .join("");
  return (
    `<div class="weui-dialog panel"><div class="weui-dialog__hd"><strong class="weui-dialog__title">` +
    `${title}</strong></div><div class="weui-dialog__bd">${text}</div><div class="weui-dialog__ft">` +
    `${links}</div></div>`
  );
}

function systemPrompt() {
  const ask = heading(
    17,
    say(
      `允许“${words(2)}”使用你的${pick("位置", "相机", "麦克风")}？`,
      `Allow ${words(1)} to access your ${pick("location", "camera", "photos")}?`,
    ),
  );
  const answers = [
    say("仅在使用中允许", "While using the app"),
    say("仅本次允许", "Only this time"),
    say("不允许", "Don't allow"),
  ].slice(pick(0, 0, 1));
  const paint = pick(
    "background:#8882;border-radius:22px;margin:6px 18px",
    `border-top:1px solid ${theme.line};color:${theme.accent}`,
    `background:${theme.accent};color:#fff;border-radius:8px;margin:4px 20px`,
  );
  const inner =
    col(
      "padding:20px;text-align:center",
      icon(30, theme.accent, pick("location-o", "photograph", "bell", "photo-o")) + ask,
    ) + answers.map((text) => col(`height:46px;${paint}`, text)).join("");
  return chance(0.7)
    ? centred(inner, "padding-bottom:10px;border-radius:24px")
    : div(
        `left:12px;right:12px;bottom:20px;padding-bottom:14px;border-radius:26px;background:${theme.card}`,
        inner,
        "at panel",
      );
}

function redPacket() {
  const flap = at(
    `left:-20%;right:-20%;top:-30%;height:${int(75, 100)}%;border-radius:50%;background:#fff2;` +
      `box-shadow:0 2px 5px #0003`,
  );
  const face = col(
    `position:relative;height:${int(300, 430)}px;color:#ffe2a8;justify-content:space-evenly`,
    heading(22) + heading(int(34, 56), `¥${int(1, 188)}`) + disc(84, "#f3cd86", div("color:#733;font-size:34px", "開")),
  );
  return centred(
    flap + face,
    `background:linear-gradient(${hsl(int(-8, 22), 92, 58)},${hsl(int(-10, 8), 82, 48)})`,
    maybe(0.85, underClose()),
  );
}

function coupons() {
  const coupon = () =>
    row(
      "margin:8px 0;padding:12px;border-radius:8px;background:#fff8f0;color:#533",
      div("font-size:26px;color:#e33;font-weight:700", `¥${int(2, 99)}`) + grow(words(2) + dim(words(2))),
    );
  return centred(
    div(
      "padding:16px",
      col("color:#fff", heading(26, words(2, 3))) +
        times(int(1, 4), coupon) +
        button(say("立即领取", "Claim"), "background:#ffdf80;color:#a30;border:0"),
    ),
    `background:${pick("linear-gradient(#ff6a3c,#f0212f)", gradient())}`,
    maybe(0.85, underClose()),
  );
}

// Cut-out artwork with no rectangle behind it.
function artwork() {
  const title = div(
    `font-size:${int(26, 40)}px;font-weight:900;color:${pick("#ffe36b", "#fff", vivid())};` +
      `text-shadow:0 2px 3px #a00;white-space:nowrap`,
    words(2, 3),
  );
  return div(
    "",
    div(
      "",
      col(
        "gap:0",
        title +
          div(`font-size:${int(120, 210)}px;line-height:1.2`, emoji()) +
          button(words(2), `background:${gradient()};color:#fff;width:200px;border-radius:30px`),
      ),
      "panel",
    ) + underClose(),
    "mid",
  );
}

export const CENTRED = {
  dialog: [
    () => weuiDialog(maybe(0.8, words(1, 3)), words(3, 20), chance(0.7) ? [noText(), okText()] : [okText()]),
    () =>
      `<van-dialog :show="true" class="panel" title="${maybe(0.8, words(1, 3))}" ` +
      `message="${words(3, 22)}" :show-cancel-button="${chance(0.6)}" ` +
      `theme="${pick("default", "default", "round-button")}"/>`,
    () =>
      `<t-dialog :visible="true" title="${words(1, 3)}" content="${words(3, 22)}" ` +
      `confirm-btn="${okText()}" cancel-btn="${maybe(0.6, noText())}"/>`,
    () => centred(body(maybe(0.8, heading()) + div("margin-top:8px", words(3, 26))) + choices()),
    () =>
      centred(
        body(heading(17) + words(3, 14)) + choices(),
        `max-width:270px;margin:auto;background:${theme.dark ? "#2a2a2ae8" : "#f4f4f4e0"}`,
      ),
    () => centred(body(heading() + times(int(1, 3), field)) + choices()),
    () =>
      centred(
        body(
          maybe(0.7, heading()) + times(int(2, 8), () => row("padding:9px 0;text-align:left", tick() + words(1, 3))),
        ) + maybe(0.6, choices()),
      ),
    () =>
      centred(
        col("padding-top:22px", pick(icon(56, vivid()), picture("70px", 70, 35))) +
          body(heading() + words(3, 14)) +
          choices() +
          maybe(0.3, cornerClose()),
      ),
    () =>
      centred(
        col(`height:${int(50, 130)}px;color:#fff;background:${pick(theme.accent, gradient())}`, heading(22)) +
          body(
            pick(
              prose(1),
              calendar(),
              times(3, () => dim(words(3, 5))),
            ),
          ) +
          choices(),
        "",
        maybe(0.3, underClose()),
      ),
    () =>
      centred(
        div(`max-height:${int(30, 72)}vh;overflow:hidden`, body(heading()) + blocks(2)) +
          maybe(0.7, choices()) +
          maybe(0.4, cornerClose()),
      ),
    () =>
      centred(body(heading() + prose(1)) + choices(), `color:#fff;background:${pick(deep(), grey(35, 75), vivid())}`),
    () => centred(body(words(2, 6)) + maybe(0.8, choices([okText()]))) + maybe(0.5, keyboard()),
  ],
  consent: [
    () =>
      centred(
        body(heading(18, say("用户隐私保护提示", "Your privacy"))) +
          div("padding:0 22px 14px;font-size:14px", terms()) +
          choices([say("不同意", "Decline"), say("同意并继续", "Agree")]),
      ),
    () =>
      weuiDialog(
        say("隐私政策", "Privacy policy"),
        div("text-align:left;font-size:14px;max-height:50vh;overflow:hidden", terms()),
        [say("拒绝", "Decline"), say("同意", "Agree")],
      ),
  ],
  permission: [systemPrompt],
  login: [() => centred(body(loginForm()) + cornerClose())],
  promo: [
    redPacket,
    coupons,
    artwork,
    () =>
      centred(
        picture("100%", int(240, 440), 0) +
          maybe(0.7, at("left:15%;right:15%;bottom:20px;color:#fff;text-align:center", heading(28) + button())) +
          maybe(0.4, cornerClose("#fff")),
        "",
        maybe(0.7, underClose()),
      ),
    () =>
      centred(
        picture("100%", int(130, 220), 0) +
          body(heading(20) + pick(dim(words(4, 10)), iconGrid(2, 4, 36)) + button(words(2), "margin-top:14px")),
        "",
        underClose(),
      ),
  ],
};
