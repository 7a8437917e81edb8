// Draws one seeded scene, and says where its parts are as shares of the screen.
const GROUPS = { ok: OK, blank: BLANK, blocker: BLOCKED, unseen: UNSEEN, float: FLOATS };
let PHOTOS = [];
const scene = Vue.shallowRef({ template: "<i/>" });
Vue.createApp({ render: () => Vue.h(scene.value) }).use(vant).use(TDesign.default).mount("#stage");

function boxOf(selector) {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box && [box.left / innerWidth, box.top / innerHeight, box.right / innerWidth, box.bottom / innerHeight].map((x) => Math.min(1, Math.max(0, x)));
}

async function draw({ seed, group, kind }) {
  state = seed;
  T = theme(chance(0.2));
  const root = document.documentElement, mode = T.dark ? "dark" : "light";
  root.className = `van-theme-${mode}`;
  root.setAttribute("theme-mode", mode);
  document.body.dataset.weuiTheme = mode;
  document.body.style.cssText = `--fg:${T.fg};--dim:${T.dim};--size:${T.size}px;--font:"${T.font}"`;
  const design = int(0, GROUPS[group][kind].length - 1);
  scene.value = { template: div("", GROUPS[group][kind][design](), "fill") };
  await Vue.nextTick();
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  const scrim = ["bare", "solo", "own", "dropdown"].find((name) => document.querySelector(`.panel.${name}`)) ?? "plain";
  return { design, dark: T.dark, scrim, box: boxOf(".panel, .t-popup") ?? boxOf("#content") ?? null };
}
