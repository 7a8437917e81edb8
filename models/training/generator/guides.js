// Coach marks, with a scrim and without.
import { at, col, div, grow, heading, icon, row } from "./parts.js";
import { int, maybe, pick, real, say, theme, times, words } from "./random.js";

function coachMark(tip) {
  const width = pick(int(44, 110), int(120, 340));
  const height = width < 110 ? width : int(40, 130);
  const x = int(8, innerWidth - width - 8);
  const y = int(40, innerHeight - height - 20);
  const hole = at(
    `left:${x}px;top:${y}px;width:${width}px;height:${height}px;border-radius:${pick(6, 10, 60)}px;` +
      `box-shadow:0 0 0 2000px rgb(0 0 0/${real(0.45, 0.82)});${maybe(0.3, "outline:2px dashed #fff")}`,
  );
  const side = y > innerHeight / 2 ? `bottom:${innerHeight - y + 14}px` : `top:${y + height + 14}px`;
  return (
    hole +
    div(
      `${side};left:${Math.max(12, Math.min(x - 40, innerWidth - 262))}px;width:${int(190, 250)}px`,
      tip,
      "at panel own",
    )
  );
}
const gotIt = () =>
  col("width:110px;height:36px;border:1px solid;border-radius:18px", say(pick("我知道了", "下一步"), "Got it"));
const pointer = () => div("font-size:46px;line-height:1", pick("👆", "👇", "⤴", "⤵", "↖", "↗"));

// Material Design's feature discovery: a large disc around one control.
function tapTarget() {
  const x = pick(30, innerWidth - 44, int(30, innerWidth - 30));
  const y = pick(int(50, 120), innerHeight - int(50, 120));
  const radius = int(240, 380);
  const around = (reach) =>
    `left:${x - reach}px;top:${y - reach}px;width:${2 * reach}px;height:${2 * reach}px;border-radius:50%`;
  const veil = maybe(0.4, div(`background:rgb(0 0 0/${real(0.1, 0.5)})`, "", "fill"));
  const halo = div(`${around(radius)};background:${theme.accent};opacity:${real(0.88, 0.98)}`, "", "at panel own");
  const control = div(`${around(int(36, 48))};background:#fff`, icon(26, theme.accent), "at col");
  const text = at(
    `left:${x > innerWidth / 2 ? innerWidth - 270 : 30}px;width:240px;` +
      `top:${y > innerHeight / 2 ? y - 180 : y + 70}px;color:#fff`,
    heading(20) + words(5, 12),
  );
  return veil + halo + control + text;
}

// One step of a tour: a ring around a control, and a card that must be answered.
function tourStep() {
  const top = int(60, innerHeight - 280);
  const left = int(10, innerWidth - 290);
  const paint = pick(`background:${theme.card}`, `background:${theme.accent};color:#fff`, "background:#222;color:#fff");
  const ring = at(
    `left:${left + int(0, 120)}px;top:${top}px;width:${int(50, 150)}px;height:48px;` +
      `border-radius:10px;border:3px solid ${theme.accent}`,
  );
  const answers = row("margin-top:12px", grow(`${int(1, 3)}/${int(3, 6)}`) + say("跳过", "Skip") + gotIt());
  return (
    ring +
    div(
      `left:${left}px;top:${top + 62}px;width:${int(240, 280)}px;padding:16px;border-radius:10px;` +
        `box-shadow:0 4px 24px #0007;${paint}`,
      heading(17) + words(6, 16) + answers,
      "at panel own",
    )
  );
}

export const COACH_MARKS = [
  tapTarget,
  tourStep,
  () => coachMark(col("color:#fff;font-size:16px", words(3, 8) + maybe(0.5, gotIt()))),
  () => coachMark(col("color:#fff;font-size:17px;text-align:center", pointer() + words(3, 10) + maybe(0.7, gotIt()))),
  () =>
    coachMark(
      div(
        `padding:14px;border-radius:10px;${pick(`background:${theme.card}`, `background:${theme.accent};color:#fff`)}`,
        heading(16) + words(3, 10) + row("justify-content:flex-end;margin-top:8px", gotIt()),
      ),
    ),
  () =>
    div(
      `left:12%;right:12%;top:${int(10, 45)}%;color:#fff;font-size:18px;text-align:center`,
      times(int(1, 2), () => pointer() + div("", words(3, 9))) + gotIt(),
      "at col panel solo",
    ),
];
