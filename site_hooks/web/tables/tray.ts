/** The dice tray: any expression, typed or tapped together. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import {
  button,
  currentGame,
  dieView,
  figure,
  iconButton,
  openSheet,
  readLocal,
  stepper,
  writeLocal,
} from "../components/index.ts";
import { say } from "../words.ts";
import { setOutcome } from "./history.ts";
import { StandalonePanel } from "./panel.ts";
import { deviceNames } from "./rolling.ts";

const SIDES = [4, 6, 8, 10, 12, 20, 100];

/** One more die on the end: "2d6" and a d6 is "3d6", and with a d8 it is "2d6+1d8". */
function withDie(dice: string, sides: number): string {
  const last = new RegExp(`(^|\\+\\s*)(\\d*)d${sides}$`);
  if (last.test(dice)) return dice.replace(last, (_, before, count) => `${before}${Number(count || 1) + 1}d${sides}`);
  return `${dice}${dice ? "+" : ""}1d${sides}`;
}

class Tray extends StandalonePanel {
  private dice = "";
  /** As on a calculator, the first key after a roll starts afresh. */
  private rolled = true;

  /** `name` is added to the dice that were last rolled here. */
  constructor(name?: string) {
    super("tray", { dice: readLocal("tray", "1d20") });
    this.dice = readLocal("tray", "1d20");
    this.show();
    this.clearError();
    if (name) this.type(`${this.dice.match(/^\d*d\d+/)?.[0] ?? "1d20"}+${name}`);
  }

  private clearError(): void {
    if (!this.shown || !("error" in this.shown)) return;
    setOutcome(this.name, undefined);
    this.show();
  }

  override roll(how?: Parameters<StandalonePanel["roll"]>[0]): void {
    writeLocal("tray", this.dice);
    this.rolled = true;
    super.roll(how);
  }

  private type(dice: string): void {
    this.dice = dice;
    this.rolled = false;
    this.change({ what: { dice } });
    this.clearError();
  }

  protected override extrasView(): unknown {
    const add = (sides: number) => this.type(withDie(this.rolled ? "" : this.dice.trim(), sides));
    const submit = (event: Event) => {
      event.preventDefault();
      this.roll();
    };
    return html`
      ${super.extrasView()} ${this.question ? nothing : this.namesView()}
      <form class="rb-line rb-typed" @submit=${submit}>
        <input type="text" aria-label=${say("tray.expression")} placeholder="4d6kh3" .value=${live(this.dice)}
          autocapitalize="off" autocomplete="off" spellcheck="false" enterkeyhint="go"
          @input=${(event: Event) => this.type((event.target as HTMLInputElement).value)}>
        ${iconButton({ name: "back", label: say("tray.clear"), onTap: () => this.type("") })}
      </form>
      ${this.question ? nothing : this.gameNamesView()}
      <div class="rb-dice" ?hidden=${Boolean(this.question)}>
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

  /** The numbers of the character on screen, each of which a tap adds to the roll. */
  private gameNamesView(): unknown {
    const { names = {}, character } = currentGame() ?? {};
    const add = (name: string) => this.type(`${this.dice.trim()}${this.dice.trim() && "+"}${name}`);
    const keys = Object.entries(names).map(([name, value]) =>
      button(`${name} ${figure(value)}`, () => add(name), "quiet")
    );
    return keys.length
      ? html`<div class="rb-game-names" role="group" aria-label=${character || nothing}>${keys}</div>`
      : nothing;
  }

  /** The names that rolls have asked for, to change or forget. */
  private namesView(): unknown {
    const set = (name: string, value?: number) => {
      writeLocal("names", { ...deviceNames(), [name]: value });
      this.change({});
    };
    const lines = Object.entries(deviceNames()).map(([name, value]) =>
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

export function openTray(name?: string, above: unknown = nothing): void {
  const { root } = new Tray(name);
  openSheet(say("tray.title"), () => [above, root]);
}
