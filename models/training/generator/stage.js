// Draws one seeded scene, and says where its parts are as shares of the screen.
import { ADVERTS, POSTERS } from "./adverts.js";
import { BLANK } from "./blanks.js";
import { BOXED_TOASTS, LOADING_BOXES } from "./boxes.js";
import { CENTRED } from "./dialogs.js";
import { FIELD } from "./field.js";
import { FLOATS } from "./floats.js";
import { COACH_MARKS } from "./guides.js";
import { HARD } from "./hard.js";
import { MEDIA } from "./media.js";
import { PAGES, PRODUCTS } from "./pages.js";
import { div, loadPhotos } from "./parts.js";
import { beginScene, int, theme } from "./random.js";
import { CONSENT_SHEETS, DRAWERS, LOGIN_SHEETS, PERMISSION_SHEETS, SHEETS } from "./sheets.js";
import { UNSEEN } from "./unseen.js";

const BLOCKERS = {
  dialog: CENTRED.dialog,
  promo: CENTRED.promo,
  sheet: SHEETS,
  drawer: DRAWERS,
  consent: [...CENTRED.consent, ...CONSENT_SHEETS],
  permission: [...CENTRED.permission, ...PERMISSION_SHEETS],
  login: [...CENTRED.login, ...LOGIN_SHEETS],
  "loading-mask": LOADING_BOXES,
  guide: COACH_MARKS,
  "fullscreen-ad": ADVERTS,
};
const GROUPS = {
  ok: { ...PAGES, media: MEDIA, poster: POSTERS, product: PRODUCTS },
  blank: BLANK,
  blocker: BLOCKERS,
  unseen: UNSEEN,
  float: { ...FLOATS, boxed: BOXED_TOASTS },
  field: FIELD,
  hard: HARD,
  dark: { page: PAGES.page, cards: HARD.cards, dialog: BLOCKERS.dialog, sheet: SHEETS },
};

const scene = Vue.shallowRef({ template: "<i/>" });
Vue.createApp({ render: () => Vue.h(scene.value) })
  .use(vant)
  .use(TDesign.default)
  .mount("#stage");

function boxOf(selector) {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return (
    box &&
    [box.left / innerWidth, box.top / innerHeight, box.right / innerWidth, box.bottom / innerHeight].map((x) =>
      Math.min(1, Math.max(0, x)),
    )
  );
}

async function draw({ seed, group, kind }) {
  beginScene(seed, group == "dark");
  const root = document.documentElement;
  const mode = theme.dark ? "dark" : "light";
  root.className = `van-theme-${mode}`;
  root.setAttribute("theme-mode", mode);
  document.body.dataset.weuiTheme = mode;
  document.body.style.cssText = `--fg:${theme.fg};--dim:${theme.dim};--size:${theme.size}px;--font:"${theme.font}"`;
  const design = int(0, GROUPS[group][kind].length - 1);
  scene.value = { template: div("", GROUPS[group][kind][design](), "fill") };
  await Vue.nextTick();
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  // A panel's class says what scrim it gets in training: `bare` needs none, `solo` needs a strong one,
  // `own` brings its own, and a `dropdown`'s starts below it.
  const scrim = ["bare", "solo", "own", "dropdown"].find((name) => document.querySelector(`.panel.${name}`)) ?? "plain";
  return { design, dark: theme.dark, scrim, box: boxOf(".panel, .t-popup") ?? boxOf("#content") ?? null };
}

Object.assign(window, { draw, loadPhotos });
