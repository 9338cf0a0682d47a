/** The result of dice that have no table to stand under. It floats at the foot of the page until it is closed. */
import { element, iconButton, topLayer } from "../components/index.ts";
import { say } from "../words.ts";
import { LooseSpot, markNewest } from "./spot.ts";
import { forget, type What } from "./taps.ts";

export const foot = element("rb-foot md-typeset");

class Aside extends LooseSpot {
  constructor() {
    super(`aside:${location.pathname}${location.search}`, { dice: "" });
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
export function mountAside(): void {
  aside?.dock.remove();
  aside = new Aside();
  aside.show();
  if (!aside.shown) return;
  aside.change({ what: aside.shown.tap.what });
  foot.prepend(aside.dock);
}

/** Scroll the page if the aside has come to cover the dice that were tapped. */
export function uncoverOpener(): void {
  if (!opener?.closest(".md-content") || !foot.contains(aside!.dock)) return;
  const { top, bottom } = opener.getBoundingClientRect();
  if (top < innerHeight) scrollBy(0, Math.max(0, bottom - foot.getBoundingClientRect().top));
}
