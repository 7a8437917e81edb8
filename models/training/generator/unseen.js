// Designs that training never sees. They only measure how well regions are placed.
import { figures, goods } from "./blocks.js";
import { okText } from "./dialogs.js";
import { button, col, div, grow, heading, icon, loadingText, row, spinner, tick } from "./parts.js";
import { gradient, int, pastel, theme, times, words } from "./random.js";
import { sheet, vanSheet } from "./sheets.js";

export const UNSEEN = {
  dialog: [
    () =>
      div(
        `width:${int(70, 86)}vmin;border:3px solid ${theme.accent};border-radius:28px 4px;background:${theme.card}`,
        row("padding:20px", icon(48, theme.accent, "warning-o") + grow(heading() + words(5, 14))) +
          row(
            "padding:0 20px 20px",
            times(3, () => grow(button(words(1), "padding:0"))),
          ),
        "mid panel",
      ),
    () =>
      div(
        `width:78vmin;padding:24px;border-radius:18px;background:${gradient(pastel)};color:#222`,
        heading(20) +
          `<van-rate :model-value="4" size="30"/>` +
          div("width:100%;height:80px;background:#fff") +
          button(okText(), "width:100%"),
        "mid col panel",
      ),
  ],
  sheet: [
    () =>
      div(
        `left:14px;right:14px;bottom:${int(30, 70)}px;padding:18px;border-radius:30px;background:${theme.card}`,
        heading() + figures() + `<van-slider :model-value="40" style="margin:24px 0"/>` + button(),
        "at panel",
      ),
    () =>
      vanSheet(
        col("padding:18px", heading(18, "请输入支付密码")) +
          `<van-password-input value="12" style="margin-bottom:270px"/><van-number-keyboard :show="true"/>`,
      ),
  ],
  promo: [
    () =>
      div(
        `width:76vmin;padding:26px 0;border-radius:120px 120px 16px 16px;color:#fff;background:${gradient()}`,
        heading(24) +
          div(
            `width:200px;height:200px;border:8px solid #fd6;border-radius:50%;` +
              `background:repeating-conic-gradient(#fff 0 45deg,#fbb 0 90deg)`,
          ) +
          button(),
        "mid col panel",
      ),
  ],
  drawer: [
    () =>
      div(
        `right:0;top:12%;bottom:12%;width:68vmin;padding:16px;overflow:hidden;` +
          `border-radius:24px 0 0 24px;background:${theme.card}`,
        heading() + goods(5),
        "at panel",
      ),
  ],
  "loading-mask": [
    () =>
      div(
        "width:170px;padding:24px 18px;border-radius:20px;background:#223d;color:#fff",
        spinner("#7df", 40) +
          `<van-progress :percentage="${int(10, 90)}" :show-pivot="false" style="width:100%"/>` +
          loadingText(),
        "mid col panel bare",
      ),
  ],
  consent: [
    () =>
      sheet(
        col(
          "padding:24px",
          icon(44, theme.accent, "shield-o") +
            heading() +
            times(3, () => row("", tick(true) + words(5))) +
            button(okText(), "width:100%"),
        ),
      ),
  ],
};
