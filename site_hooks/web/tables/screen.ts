/** The GM screen: the pinned tables in one sheet. */
import { html } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { iconButton, isDoubleTap, mild, openSheet } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { say } from "../words.ts";
import { markNewest, StandalonePanel } from "./panel.ts";
import { findPinned, type Pinned, pins, removePin } from "./pins.ts";
import { type Roller, rollLabel, titleOf } from "./rollers.ts";

type Card = Pinned & { panel: StandalonePanel | null };

function pinnedPanel(roller: Roller): StandalonePanel {
  const panel = new StandalonePanel(`screen:${roller.id}`, { roller: roller.id });
  panel.drawsCards = roller.dice === "card";
  panel.takesModifier = !panel.drawsCards && !roller.sentence;
  panel.canPin = false;
  panel.button.textContent = rollLabel(roller);
  panel.show();
  return panel;
}

function cardView(card: Card, unpin: (card: Card, event: Event) => void) {
  const { pin, roller, panel } = card;
  const title = roller ? titleOf(roller) : pin.title ? mild(pin.title) : say("screen.untitled");
  return html`
    <div role="group" aria-label=${title}>
      <div class="rb-line">
        ${roller ? html`<a href=${siteUrl(roller.url).href}>${title}</a>` : html`<span>${title}</span>`}
        ${iconButton({ name: "pin", label: say("screen.unpin", { title }), onTap: (event) => unpin(card, event) })}
      </div>
      ${panel?.root ?? html`<p class="rb-note rb-gone">${say("roll.gone")}</p>`}
    </div>
  `;
}

export async function openScreen(): Promise<void> {
  let cards: Card[] | undefined = pins().length ? undefined : [];
  const unpin = (card: Card, event: Event) => {
    const dialog = (event.target as Element).closest("dialog")!;
    // The next card slides under the finger.
    if (isDoubleTap(event, dialog)) return;
    removePin(card.pin);
    cards = cards!.filter((other) => other !== card);
    dialog.querySelector("h2")!.focus({ preventScroll: true });
    sheet.redraw();
  };
  const sheet = openSheet(say("screen.title"), () => {
    if (!cards?.length) return html`<p class="rb-note">${say(cards ? "screen.empty" : "roll.loading")}</p>`;
    return html`<div class="rb-screen">${repeat(cards, (card) => card, (card) => cardView(card, unpin))}</div>`;
  });
  cards = (await findPinned()).map((pinned) => ({ ...pinned, panel: pinned.roller && pinnedPanel(pinned.roller) }));
  sheet.redraw();
  markNewest();
}
