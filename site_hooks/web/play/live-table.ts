/** The table that declares a game's trackers or its sheet shows their present values, with the controls for them. */
import { html, nothing, render } from "lit-html";
import { element } from "../components/index.ts";
import { hideKeysFromTheme } from "../theme/index.ts";
import { say } from "../words.ts";
import { rollButton } from "./character-sheet.ts";
import { fieldControl, fieldText } from "./fields.ts";
import { partyView } from "./party.ts";
import type { Session } from "./session.ts";

export class LiveTable {
  private party = element("rb-play");
  private cells = new Map<string, HTMLElement>();

  /** `onUse` is called before any change, so that what follows from it can be shown under the table. */
  constructor(private wrapper: HTMLElement, readonly session: Session, onUse: () => void) {
    for (const row of wrapper.querySelectorAll<HTMLTableRowElement>("tr[data-field]")) {
      const cell = element("rb-play rb-live-value");
      const start = element("rb-start-value", "span");
      start.append(...row.cells[1].childNodes);
      if (start.textContent!.trim()) start.dataset.label = say("play.at_first");
      row.cells[1].append(cell, start);
      this.cells.set(row.dataset.field!, cell);
    }
    // On a phone a row is a card, in which each later cell needs its column's name.
    const table = wrapper.querySelector("table")!;
    for (const cell of table.querySelectorAll<HTMLTableCellElement>("tr[data-field] > :nth-child(n + 3)")) {
      if (cell.textContent!.trim()) cell.dataset.label = table.rows[0].cells[cell.cellIndex]?.textContent ?? "";
    }
    wrapper.prepend(this.party);
    const use = (event: Event) =>
      (event.target as Element).closest(".rb-live-value :is(button, input, select)") && onUse();
    for (const type of ["click", "change"]) wrapper.addEventListener(type, use, { capture: true });
    hideKeysFromTheme(wrapper);
  }

  draw(onlyBusy: boolean): void {
    const { session } = this;
    const { screen } = session;
    if (!screen) return;
    const isSheet = "sheet" in this.wrapper.dataset;
    this.wrapper.setAttribute("aria-busy", String(session.busy));
    if (onlyBusy && !session.edits) return;
    if (isSheet && screen.party.length) render(partyView(session, screen), this.party);
    const fields = new Map((isSheet ? screen.sheet?.fields ?? [] : screen.trackers).map((each) => [each.label, each]));
    for (const [label, cell] of this.cells) {
      const field = fields.get(label);
      const roll = isSheet && field?.roll && field.value !== null
        ? rollButton(session, field, nothing, "rb-button--icon")
        : nothing;
      const view = field &&
        html`${fieldControl(session, field)}${roll}<span class="rb-printed">${fieldText(field)}</span>`;
      render(view ?? nothing, cell);
    }
  }
}
