/** The dice tray: any expression, typed or tapped together. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { dieView, iconButton, keep, openSheet, recall, stepper } from "../components/index.ts";
import { say } from "../words.ts";
import { LooseSpot } from "./spot.ts";
import { names } from "./taps.ts";

const SIDES = [4, 6, 8, 10, 12, 20, 100];

/** One more die on the end: "2d6" and a d6 is "3d6", and with a d8 it is "2d6+1d8". */
function withDie(dice: string, sides: number): string {
  const last = new RegExp(`(^|\\+\\s*)(\\d*)d${sides}$`);
  if (last.test(dice)) return dice.replace(last, (_, before, count) => `${before}${Number(count || 1) + 1}d${sides}`);
  return `${dice}${dice ? "+" : ""}1d${sides}`;
}

class Tray extends LooseSpot {
  private dice = "";
  /** As on a calculator, the first key after a roll starts afresh. */
  private rolled = true;

  constructor() {
    super("tray", { dice: "" });
    this.type(recall("tray", "1d20"));
    this.rolled = true;
    this.show();
  }

  override roll(how?: Parameters<LooseSpot["roll"]>[0]): void {
    keep("tray", this.dice);
    this.rolled = true;
    super.roll(how);
  }

  private type(dice: string): void {
    this.dice = dice;
    this.rolled = false;
    this.change({ what: { dice } });
  }

  protected override extrasView(): unknown {
    const add = (sides: number) => this.type(withDie(this.rolled ? "" : this.dice.trim(), sides));
    const submit = (event: Event) => {
      event.preventDefault();
      this.roll();
    };
    return html`
      ${super.extrasView()} ${this.namesView()}
      <form class="rb-line rb-typed" @submit=${submit}>
        <input type="text" aria-label=${say("tray.expression")} placeholder="4d6kh3" .value=${live(this.dice)}
          autocapitalize="off" autocomplete="off" spellcheck="false" enterkeyhint="go"
          @input=${(event: Event) => this.type((event.target as HTMLInputElement).value)}>
        ${iconButton({ name: "back", label: say("tray.clear"), onTap: () => this.type("") })}
      </form>
      <div class="rb-dice">
        ${SIDES.map((sides) =>
          html`
            <button type="button" class="rb-button rb-button--icon" @click=${() => add(sides)}>
              <span role="img" aria-label=${say("tray.add", { die: `d${sides}` })}>${dieView({
                kind: `d${sides}`,
                face: sides,
              })}</span>
            </button>
          `
        )}
      </div>
    `;
  }

  /** The names that rolls have asked for, to change or forget. */
  private namesView(): unknown {
    const set = (name: string, value?: number) => {
      keep("names", { ...names(), [name]: value });
      this.change({});
    };
    const lines = Object.entries(names()).map(([name, value]) =>
      html`
        <div class="rb-line">
          <span>${name}</span>
          ${stepper({ label: name, value, onChange: (value) => set(name, value) })}
          ${iconButton({ name: "close", label: say("names.forget", { name }), onTap: () => set(name) })}
        </div>
      `
    );
    return lines.length ? html`<div class="rb-drawer">${lines}</div>` : nothing;
  }
}

export function openTray(): void {
  const { dock } = new Tray();
  openSheet(say("tray.title"), () => dock);
}
