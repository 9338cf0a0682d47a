/** The bar at the foot of every page. */
import { html, render } from "lit-html";
import { isDoubleTap, toolButton } from "../components/index.ts";
import { say } from "../words.ts";
import { foot, uncoverOpener } from "./aside.ts";
import { openRecent } from "./recent.ts";
import { openScreen } from "./screen.ts";
import { openSearch, searchField } from "./search.ts";
import { openSettings } from "./settings.ts";
import { openTray } from "./tray.ts";

export function startFoot(): void {
  const tabs = { dice: openTray, find: openSearch, pin: openScreen, recent: openRecent, settings: openSettings };
  const buttons = (Object.keys(tabs) as (keyof typeof tabs)[]).filter((name) => searchField() || name !== "find").map((
    name,
  ) => toolButton({ name, label: say(`foot.${name}`), onTap: (event) => isDoubleTap(event) || tabs[name]() }));
  render(html`<nav class="rb-bar" aria-label=${say("foot.bar")}>${buttons}</nav>`, foot);
  // Straight under <body>, where instant navigation leaves it alone.
  document.body.append(foot);

  const root = document.documentElement;
  new ResizeObserver(([{ contentRect }]) => {
    root.style.setProperty("--rb-foot", `${contentRect.height}px`);
    uncoverOpener();
  }).observe(foot);
}
