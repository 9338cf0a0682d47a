/** What stands beside a Roll button: the modifier, real dice, and a drawer for the rest. */
import { html, nothing, type TemplateResult } from "lit-html";
import {
  button,
  copyText,
  iconButton,
  type Result,
  shareText,
  stepper,
  tell,
  toggle,
  toolButton,
} from "../components/index.ts";
import { say } from "../words.ts";
import { inPlayerView } from "./history.ts";
import type { RollPanel } from "./panel.ts";
import { isPinned, togglePin } from "./pins.ts";
import { discards, shuffle } from "./rolling.ts";
import { lineOf } from "./text.ts";

const MOST_RESULTS = 100;

export function toolsView(panel: RollPanel): TemplateResult {
  const { question, modifier, more } = panel;
  const real = Boolean(question?.tap.real);
  // Once a chain's first throw is in, its row has been found with this modifier.
  const fixed = question?.tap.faces?.length ? { low: modifier, high: modifier } : {};
  return html`
    ${iconButton({
      name: "more",
      label: say("tools.more"),
      expanded: more,
      onTap: () => panel.change({ more: !more }),
    })}
    ${iconButton({
      name: "real",
      label: say(panel.drawsCards ? "tools.real_card" : "tools.real"),
      expanded: real,
      onTap: () => real ? panel.change({ more: false }) : panel.roll({ real: true }),
    })}
    ${panel.takesModifier
      ? stepper({
        label: say("tools.modifier"),
        value: modifier,
        signs: true,
        ...fixed,
        onChange: (modifier) => panel.change({ modifier }),
      })
      : nothing}
  `;
}

export function drawerView(panel: RollPanel): TemplateResult {
  return html`${deckView(panel)}${panel.more ? moreView(panel) : nothing}`;
}

function drewCard(result: Result): boolean {
  return result.dice === "card" || result.then.some(drewCard);
}

function deckView(panel: RollPanel) {
  const { shown } = panel;
  if (!(shown && "results" in shown && shown.results.some(drewCard)) && !(panel.drawsCards && panel.more)) {
    return nothing;
  }
  const shuffleDeck = () => {
    shuffle();
    tell(say("deck.shuffled"));
    panel.draw();
  };
  return html`
    <div class="rb-line rb-deck">
      <span class="rb-note">${say("deck.drawn", { count: discards().length })}</span>
      ${inPlayerView() ? nothing : button(say("deck.shuffle"), shuffleDeck, "quiet")}
    </div>
  `;
}

function moreView(panel: RollPanel): TemplateResult {
  const { what, shown, link } = panel;
  const text = shown && "text" in shown ? lineOf(shown) : undefined;
  const showing = panel.chances !== undefined;
  const pin = (roller: string) => {
    togglePin(roller);
    panel.draw();
  };
  const tools = [
    toolButton({
      name: "chances",
      label: say("tools.chances"),
      pressed: showing,
      onTap: () => panel.change({ chances: showing ? undefined : null }),
    }),
    "roller" in what && panel.canPin &&
    toolButton({ name: "pin", label: say("tools.pin"), pressed: isPinned(what.roller), onTap: () => pin(what.roller) }),
    link && toolButton({ name: "link", label: say("tools.link"), onTap: () => copyText(link) }),
    text && toolButton({ name: "copy", label: say("tools.copy"), onTap: () => copyText(text) }),
    text && "share" in navigator &&
    toolButton({ name: "share", label: say("tools.share"), onTap: () => shareText(text) }),
  ];
  const label = say("tools.count");
  return html`
    <div class="rb-drawer">
      <div class="rb-line">
        ${label} ${stepper({
          label,
          value: panel.count,
          low: 1,
          high: MOST_RESULTS,
          onChange: (count) => panel.change({ count }),
        })}
      </div>
      ${"roller" in what && panel.count > 1
        ? toggle(say("tools.distinct"), panel.distinct, (distinct) => panel.change({ distinct }))
        : nothing}
      ${panel.columnsView()}
      <div class="rb-line">${tools.map((tool) => tool || nothing)}</div>
    </div>
  `;
}
