// Loading boxes, coach marks and splash adverts. `.bare` needs no scrim, `.solo` needs a strong one, `.own` brings its own.
function darkBox(inner, kind, size = int(88, 136)) {
  const paint = pick("#4c4c4c", `rgb(17 17 17/${real(0.6, 0.9)})`, `rgb(0 0 0/${real(0.55, 0.85)})`);
  return div(`min-width:${size}px;height:${size * real(0.85, 1)}px;padding:10px;top:${pick(50, 50, int(38, 52))}%;border-radius:${int(4, 14)}px;background:${paint};color:#fff;font-size:14px;white-space:nowrap`, inner, `mid col ${kind}`);
}

BLOCKED["loading-mask"] = [
  () => darkBox(spinner("#fff", int(30, 42)) + loadingText(), "panel bare", int(116, 136)),
  () => darkBox(spinner("#eee", int(26, 44)) + maybe(0.7, loadingText()), "panel bare"),
  () => darkBox(spinner(pick("#fff", T.accent), int(26, 40)), "panel bare", int(64, 100)),
  () => `<div class="weui-toast panel bare"><i class="weui-primary-loading weui-icon_toast"></i><p class="weui-toast__content">${loadingText()}</p></div>`,
  () => `<van-toast :show="true" class="panel bare" type="loading" :duration="0" loading-type="spinner" message="${loadingText()}"/>`,
  () => div(`padding:14px 20px;border-radius:8px;background:#000c;color:#fff;white-space:nowrap`, spinner("#fff", 26) + loadingText(), "mid row panel bare"),
  () => centred(maybe(0.3, div("padding:18px 22px 0", heading())) + row("padding:22px;gap:20px", spinner(T.accent, int(30, 46)) + loadingText())),
  () => div(`padding:${int(16, 30)}px;border-radius:10px;background:${T.card};box-shadow:0 2px 14px #0004;white-space:nowrap`, spinner(pick(T.accent, T.dim)) + maybe(0.7, dim(loadingText())), "mid col panel"),
  () => div("color:#fff;white-space:nowrap", spinner(pick("#fff", T.accent), int(32, 60)) + maybe(0.5, loadingText()), "mid col panel solo"),
];

function coachMark(tip) {
  const width = pick(int(44, 110), int(120, 340)), height = width < 110 ? width : int(40, 130), x = int(8, innerWidth - width - 8), y = int(40, innerHeight - height - 20);
  const hole = at(`left:${x}px;top:${y}px;width:${width}px;height:${height}px;border-radius:${pick(6, 10, 60)}px;box-shadow:0 0 0 2000px rgb(0 0 0/${real(0.45, 0.82)});${maybe(0.3, "outline:2px dashed #fff")}`);
  const side = y > innerHeight / 2 ? `bottom:${innerHeight - y + 14}px` : `top:${y + height + 14}px`;
  return hole + div(`${side};left:${Math.max(12, Math.min(x - 40, innerWidth - 262))}px;width:${int(190, 250)}px`, tip, "at panel own");
}
const gotIt = () => col("width:110px;height:36px;border:1px solid;border-radius:18px", say(pick("我知道了", "下一步"), "Got it"));
const pointer = () => div("font-size:46px;line-height:1", pick("👆", "👇", "⤴", "⤵", "↖", "↗"));
BLOCKED.guide = [
  () => coachMark(col("color:#fff;font-size:17px;text-align:center", pointer() + words(3, 10) + maybe(0.7, gotIt()))),
  () => coachMark(div(`padding:14px;border-radius:10px;${pick(`background:${T.card}`, `background:${T.accent};color:#fff`)}`, heading(16) + words(3, 10) + row("justify-content:flex-end;margin-top:8px", gotIt()))),
  () => div(`left:12%;right:12%;top:${int(10, 45)}%;color:#fff;font-size:18px;text-align:center`, times(int(1, 2), () => pointer() + div("", words(3, 9))) + gotIt(), "at col panel solo"),
];

function splash(art) {
  const skip = pick(col("padding:4px 14px;border-radius:16px;background:#0007;color:#fff;font-size:14px", say(`跳过 ${int(1, 5)}`, `Skip ${int(1, 5)}`)), disc(32, "#0009", icon(18, "#fff", "cross")));
  const brand = maybe(0.5, at("left:0;right:0;bottom:0", row(`height:${int(80, 130)}px;justify-content:center;background:#fff;color:#222`, picture("40px", 40, 9) + heading(22, words(2)))));
  return div("", art + brand + at(`${pick("right", "right", "right", "left")}:14px;top:${int(12, 56)}px`, skip) + maybe(0.5, at("left:8px;top:60px;font-size:10px;color:#ccc", say("广告", "Ad"))), "fill panel own");
}
const slogan = () => div(`font-size:${int(30, 50)}px;font-weight:900;line-height:1.2;text-align:center;color:${pick("#fff", "#fff", "#ffe36b")};text-shadow:0 2px 6px #0008`, words(2, 4));
const callToAction = () => button(say("点击查看详情 ›", "Install now"), `width:240px;height:54px;border-radius:28px;color:#fff;background:${pick("#0008", vivid())}`);
BLOCKED["fullscreen-ad"] = [
  () => splash(photoBackdrop() + at("left:0;right:0;bottom:5%;color:#fff", row("justify-content:center", picture("44px", 44, 10) + heading(24, words(2))))),
  // An app-install advert.
  () => splash(div(`background:${T.card}`, picture("100%", innerHeight * real(0.3, 0.5), 0) + col("padding:24px;text-align:center", picture("70px", 70, 14) + heading(24) + `<van-rate :model-value="4" color="#fb0"/>` + dim(words(4, 12)) + callToAction()), "fill")),
  () => splash(photoBackdrop() + col("position:absolute;inset:12% 8% 18%;justify-content:space-between", slogan() + callToAction())),
  () => splash(div(`background:${gradient()};padding:10% 8% 28%;justify-content:space-evenly`, slogan() + pick(div("font-size:170px;line-height:1", emoji()), picture("80%", 240)) + maybe(0.8, callToAction()), "fill col")),
];
