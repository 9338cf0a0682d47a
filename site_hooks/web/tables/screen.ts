/** Several tables in one sheet: the GM screen of pinned tables, and a section's tables as one generator. */
import { html } from "lit-html";
import { button, copyText, iconButton, isDoubleTap, keep, openSheet, recall } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { say } from "../words.ts";
import { isPinned, pins, type Roller, rollers, rollLabel, titleOf, togglePin } from "./pins.ts";
import { LooseSpot } from "./spot.ts";
import { lineOf } from "./text.ts";

function pinnedSpot(roller: Roller): LooseSpot {
  const spot = new LooseSpot(`screen:${roller.id}`, { roller: roller.id });
  spot.drawsCards = roller.dice === "card";
  spot.canPin = false;
  spot.button.textContent = rollLabel(roller);
  spot.show();
  return spot;
}

export async function openScreen(): Promise<void> {
  let pinned: { roller: Roller; spot: LooseSpot }[] | undefined = pins().length ? undefined : [];
  const unpin = (id: string) => {
    togglePin(id);
    sheet.redraw();
  };
  const sheet = openSheet(say("screen.title"), () => {
    const left = pinned?.filter(({ roller }) => isPinned(roller.id));
    if (!left?.length) return html`<p class="rb-note">${say(left ? "screen.empty" : "roll.loading")}</p>`;
    return html`
      <div class="rb-screen">
        ${left.map(({ roller, spot }) =>
          html`
            <div role="group" aria-label=${titleOf(roller)}>
              <div class="rb-line">
                <a href=${siteUrl(roller.url).href}>${titleOf(roller)}</a>
                ${iconButton({
                  name: "pin",
                  label: say("screen.unpin", { title: titleOf(roller) }),
                  onTap: () => unpin(roller.id),
                })}
              </div>
              ${spot.dock}
            </div>
          `
        )}
      </div>
    `;
  });
  const all = await rollers();
  pinned = pins().flatMap((id) => all.filter((roller) => roller.id === id))
    .map((roller) => ({ roller, spot: pinnedSpot(roller) }));
  sheet.redraw();
}

const locks = () => recall<string[]>("locks", []);

/** One table of a generator. A locked one keeps its result while the rest are rolled. */
class Part extends LooseSpot {
  private title?: string;

  constructor(readonly id: string) {
    super(`together:${id}`, { roller: id });
    this.dock.classList.add("rb-part");
    this.button.remove();
    this.show();
    rollers().then((all) => {
      this.title = all.filter((roller) => roller.id === id).map(titleOf)[0];
      this.draw();
    });
  }

  /** The columns of one table would all go by that table's title. */
  override draw(): void {
    if (this.title && this.shown && "results" in this.shown) this.shown.results[0].title = this.title;
    super.draw();
  }

  get locked(): boolean {
    return locks().includes(this.id);
  }

  protected override toolsView(): unknown {
    const { locked, id, title = "" } = this;
    const onTap = () => {
      keep("locks", locked ? locks().filter((other) => other !== id) : [...locks(), id]);
      this.draw();
    };
    return iconButton({
      name: locked ? "lock" : "unlock",
      label: say("together.lock", { title }),
      pressed: locked,
      onTap,
    });
  }
}

export function openGenerator(title: string, ids: string[]): void {
  const parts = ids.map((id) => new Part(id));
  const roll = () => parts.filter((part) => !part.locked || !part.shown).forEach((part) => part.roll());
  const copy = () => copyText(parts.flatMap(({ shown }) => shown && "text" in shown ? lineOf(shown) : []).join("\n"));
  openSheet(title, () =>
    html`
      ${parts.map((part) => part.dock)}
      <div class="rb-line rb-sheet-foot">
        ${iconButton({ name: "copy", label: say("tools.copy"), onTap: copy })}
        ${button(say("together.again"), (event) => isDoubleTap(event) || roll(), "main")}
      </div>
    `);
  roll();
}
