/** The bar at the foot of every page. On a Play page, which has its own, the same tools stand along the tray's top. */
import { html, render } from "lit-html";
import { isDoubleTap, toolButton } from "../components/index.ts";
import { say } from "../words.ts";
import { openFind } from "./find.ts";
import { foot, uncoverOpener } from "./floating.ts";
import { openRecent } from "./recent.ts";
import { openScreen } from "./screen.ts";
import { openSettings } from "./settings.ts";
import { openTray } from "./tray.ts";

const TOOLS = { dice: () => openTray(), find: openFind, pin: openScreen, recent: openRecent, settings: openSettings };
const NAMES = Object.keys(TOOLS) as (keyof typeof TOOLS)[];

/** From anywhere in the page, this key goes to the bar. */
const SHORTCUT = "b";

function buttonFor(name: keyof typeof TOOLS) {
  return toolButton({ name, label: say(`foot.${name}`), onTap: (event) => isDoubleTap(event) || TOOLS[name]() });
}

export function startToolbar(): void {
  render(
    html`<nav class="rb-bar" aria-label=${say("foot.bar")} @keydown=${onArrow}>${NAMES.map(buttonFor)}</nav>`,
    foot,
  );
  // Straight under <body>, where a theme that swaps pages leaves it alone; and first, so that one Tab reaches it.
  document.body.prepend(foot);
  makeTabStop(foot.querySelector("button")!);
  addEventListener("keydown", onShortcut, { capture: true });
  document.addEventListener("rollbook:tools", (event) => {
    const others = html`<nav class="rb-tray-tools" aria-label=${say("foot.bar")}>${
      NAMES.slice(1).map(buttonFor)
    }</nav>`;
    openTray((event as CustomEvent).detail?.name, others);
  });
  new ResizeObserver(([{ borderBoxSize: [{ blockSize }] }]) => {
    document.documentElement.style.setProperty("--rb-foot", `${blockSize}px`);
    uncoverOpener();
  }).observe(foot, { box: "border-box" });
}

/** The bar is one stop for Tab, and the arrows move within it. */
function makeTabStop(chosen: HTMLElement): void {
  for (const button of chosen.parentElement!.querySelectorAll("button")) button.tabIndex = button === chosen ? 0 : -1;
}

function onArrow(event: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const next = buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)!;
  makeTabStop(next);
  next.focus();
}

function onShortcut({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void {
  const typing = (target as Element).closest?.("input, textarea, select, [contenteditable], dialog");
  if (key !== SHORTCUT || ctrlKey || metaKey || altKey || typing) return;
  const buttons = document.querySelectorAll<HTMLElement>(
    "playBar" in document.documentElement.dataset ? ".rb-tools button" : ".rb-bar [tabindex='0']",
  );
  buttons[0]?.focus();
}
