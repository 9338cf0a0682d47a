/** The result of dice that have no table to stand under. It floats at the foot of the page until it is closed. */
import { element, iconButton, topLayer } from "../components/index.ts";
import { CONTENT } from "../theme/index.ts";
import { say } from "../words.ts";
import { setOutcome } from "./history.ts";
import { markNewest, StandalonePanel } from "./panel.ts";
import type { What } from "./rolling.ts";

/** Holds the floating result, and under it the toolbar. */
export const foot = element("rb-foot rb-ui");

class FloatingPanel extends StandalonePanel {
  constructor(what: What = { dice: "" }) {
    super(`aside:${location.pathname}${location.search}`, what);
    this.root.classList.add("rb-floating");
    this.root.setAttribute("role", "region");
    this.root.setAttribute("aria-label", say("foot.aside"));
    this.root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.close();
    });
  }

  close(): void {
    setOutcome(this.name, undefined);
    this.dropQuestion();
    this.root.remove();
    markNewest();
    opener?.focus({ preventScroll: true });
  }

  override draw(): void {
    this.takesModifier = !("dice" in this.what && this.what.dice.includes("-in-"));
    this.root.hidden = !this.shown && !this.question;
    super.draw();
    // It stands far from its opener in the order of tabbing, so a question must fetch the focus.
    if (this.question && document.activeElement === opener) this.focus();
  }

  protected override extrasView(): unknown {
    return [iconButton({ name: "close", label: say("sheet.close"), onTap: () => this.close() }), super.extrasView()];
  }
}

let floating: FloatingPanel | undefined;
let opener: HTMLElement | undefined;

/** Roll `what` for a button in the prose, in a result or among the search's hits. */
export function rollFloating(what: What, button: HTMLElement): void {
  opener = button;
  const wasInside = floating?.root.contains(button);
  if (JSON.stringify(what) !== JSON.stringify(floating?.what) || !floating?.root.isConnected) {
    floating?.root.remove();
    floating = new FloatingPanel(what);
  }
  const layer = topLayer();
  if (layer !== document.body) layer.append(floating.root);
  else if (floating.root.parentElement !== foot) foot.prepend(floating.root);
  floating.roll();
  if (wasInside) floating.focus();
}

/** Bring back the result that this page was left with. */
export function mountFloating(): void {
  floating?.root.remove();
  floating = new FloatingPanel();
  floating.show();
  if (floating.shown && !floating.question) floating.change({ what: floating.shown.tap.what });
  if (floating.shown || floating.question) foot.prepend(floating.root);
}

/** Scroll the page if the result has come to cover the dice that were tapped. */
export function uncoverOpener(): void {
  if (!opener?.closest(CONTENT) || !foot.contains(floating!.root)) return;
  const { top, bottom } = opener.getBoundingClientRect();
  if (top < innerHeight) scrollBy(0, Math.max(0, bottom - foot.getBoundingClientRect().top));
}
