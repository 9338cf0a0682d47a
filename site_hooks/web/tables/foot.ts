/** The foot of every page: the bar, and above it the result of dice that have no table to stand under. */
import { html, render } from "lit-html";
import { iconButton, isDoubleTap, toolButton, topLayer } from "../components/index.ts";
import { say } from "../words.ts";
import { openRecent } from "./recent.ts";
import { openScreen } from "./screen.ts";
import { openSettings } from "./settings.ts";
import { LooseSpot, markNewest } from "./spot.ts";
import { forget, type What } from "./taps.ts";
import { openTray } from "./tray.ts";

const foot = Object.assign(document.createElement("div"), { className: "rb-foot md-typeset" });

class Aside extends LooseSpot {
  constructor() {
    super(`aside:${location.pathname}`, { dice: "" });
    this.dock.classList.add("rb-aside");
    this.dock.setAttribute("role", "region");
    this.dock.setAttribute("aria-label", say("foot.aside"));
  }

  protected override extrasView(): unknown {
    const close = () => {
      forget(this.name);
      this.dock.remove();
      markNewest();
      opener?.focus({ preventScroll: true });
    };
    return [iconButton({ name: "close", label: say("sheet.close"), onTap: close }), super.extrasView()];
  }
}

let aside: Aside | undefined;
let opener: HTMLElement | undefined;

/** Roll `what` for a button in the prose, in a result or among the search's hits. */
export function rollAside(what: What, button: HTMLElement): void {
  opener = button;
  if (JSON.stringify(what) !== JSON.stringify(aside?.what) || !aside?.dock.isConnected) {
    aside?.dock.remove();
    aside = new Aside();
    aside.what = what;
  }
  const layer = topLayer();
  if (layer === document.body) foot.prepend(aside.dock);
  else layer.append(aside.dock);
  aside.roll();
}

/** Bring back the result that this page was left with. */
export function mountFoot(): void {
  aside?.dock.remove();
  aside = new Aside();
  aside.show();
  if (!aside.shown) return;
  aside.change({ what: aside.shown.tap.what });
  foot.prepend(aside.dock);
}

function openSearch(): void {
  const toggle = document.querySelector<HTMLInputElement>("[data-md-toggle=search]")!;
  toggle.click();
  if (toggle.checked) document.querySelector<HTMLElement>("[data-md-component=search-query]")!.focus();
}

export function startFoot(): void {
  const tabs = { dice: openTray, find: openSearch, pin: openScreen, recent: openRecent, settings: openSettings };
  const hasSearch = document.querySelector("[data-md-component=search-query]");
  const buttons = (Object.keys(tabs) as (keyof typeof tabs)[]).filter((name) => hasSearch || name !== "find").map((
    name,
  ) => toolButton({ name, label: say(`foot.${name}`), onTap: (event) => isDoubleTap(event) || tabs[name]() }));
  render(html`<nav class="rb-bar" aria-label=${say("foot.bar")}>${buttons}</nav>`, foot);
  // Straight under <body>, where instant navigation leaves it alone.
  document.body.append(foot);

  const root = document.documentElement;
  new ResizeObserver(([{ contentRect }]) => {
    root.style.setProperty("--rb-foot", `${contentRect.height}px`);
    if (!opener || !foot.contains(aside!.dock) || !opener.closest(".md-content")) return;
    scrollBy(0, Math.max(0, opener.getBoundingClientRect().bottom - foot.getBoundingClientRect().top));
  }).observe(foot);
}
