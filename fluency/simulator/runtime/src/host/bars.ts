// The status bar, the navigation bar, the capsule and the tab bar, and the frame that lies between them.
import type { Fields, Screen } from "../contract";
import { element, styled } from "../dom";
import { resolve } from "../paths";

const NAVIGATION_BAR = 44;
const TAB_BAR = 50;

export interface Bars {
  /** These are the page's settings, as its calls have changed them. */
  config: Fields;
  leftButton?: "back" | "home";
  /** It is absent where WeChat draws none. */
  tabBar?: Fields;
  selectedTab: number;
}

export function capsuleBox({ width, statusBar }: Screen) {
  const [left, top] = [width - 94, statusBar + 6];
  return { left, top, width: 87, height: 32, right: left + 87, bottom: top + 32 };
}

/** Gives the part of the screen that is the page's own. */
export function pageArea(screen: Screen, { config, tabBar }: Bars): { top: number; height: number } {
  const top = config.navigationStyle === "custom" ? 0 : screen.statusBar + NAVIGATION_BAR;
  return { top, height: screen.height - top - (tabBar ? TAB_BAR + screen.homeBar : 0) };
}

function tab(item: Fields, selected: boolean, tabBar: Fields): HTMLElement {
  const path = (selected && item.selectedIconPath) || item.iconPath;
  const address = path && (path.includes("://") ? path : `/${resolve("", path)}`);
  const icon = address && styled(element("tab-icon"), { backgroundImage: `url(${JSON.stringify(address)})` });
  const badge = item.badge !== undefined && element("badge", String(item.badge));
  const color = selected ? (tabBar.selectedColor ?? "#07c160") : (tabBar.color ?? "#999");
  return styled(element("tab", icon || undefined, element("", String(item.text ?? "")), badge), { color });
}

export function drawBars(screen: Screen, bars: Bars): HTMLElement {
  const { config, leftButton, tabBar, selectedTab } = bars;
  const background = config.navigationBarBackgroundColor;
  // With no colours set, a phone draws a light bar with dark words.
  const ink = config.navigationBarTextStyle ?? (background ? "white" : "black");
  const title = element("title", String(config.navigationBarTitleText ?? ""));
  const navigation = styled(element("navigation", leftButton && element(leftButton), title), {
    background: background ?? (ink === "white" ? "#000" : "#ededed"),
  });
  const tabs =
    tabBar && element("tabs", ...tabBar.list.map((item: Fields, at: number) => tab(item, at === selectedTab, tabBar)));
  return element(
    ink === "white" ? "bars on-dark" : "bars",
    config.navigationStyle !== "custom" && navigation,
    element("status", element("", "9:41"), element("signal"), element("battery")),
    element("capsule", element("more"), element("divider"), element("close")),
    tabs && styled(tabs, { background: tabBar.backgroundColor ?? "#fff" }),
    screen.homeBar > 0 && element("home-bar"),
  );
}
