/** A place where something is rolled and its result stays: under a table, at the foot of the page, or in a sheet. */
import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { buzz, element, isDoubleTap, resultView } from "../components/index.ts";
import { isReady } from "../engine/index.ts";
import { say } from "../words.ts";
import { type Chances, chancesView, reckon } from "./chances.ts";
import { type Early, earlyView } from "./early.ts";
import { foresee, news, type Outcome, outcome, questions, send, type Tap, waiting, type What } from "./taps.ts";
import { panelView, toolsView } from "./tools.ts";

const spots = new Map<string, Spot>();

news.addEventListener("spot", (event) => {
  spots.get((event as CustomEvent).detail)?.show();
  markNewest();
});

// Another tab may finish the taps that wait here.
addEventListener("storage", () => {
  for (const spot of spots.values()) if (spot.busy) spot.show();
});

/** A tap with its outcome, or one that still waits for the engine. */
export type Shown = Outcome | { tap: Tap };

export class Spot {
  modifier = 0;
  count = 1;
  distinct = false;
  /** Whether the panel of further options is open. */
  more = false;
  /** Null when they are asked for and have not come yet. */
  chances?: Chances | null;
  shown?: Shown;
  /** Its newest tap that the engine has not answered. */
  busy?: Tap;
  edition?: string;
  /** The address of its table. */
  link?: string;
  drawsCards = false;
  canPin = true;
  readonly controls: HTMLElement;
  private readonly beside = element("rb-beside");
  /** A result that was there when the spot appeared is not animated. */
  private fresh = false;

  /** `dock` holds the buttons that roll, in a `.rb-controls`. */
  constructor(readonly name: string, public what: What, readonly dock: HTMLElement) {
    this.controls = dock.querySelector(".rb-controls")!;
    this.controls.append(this.beside);
    spots.set(name, this);
  }

  /** What a tap would ask for now. */
  protected get wish(): Omit<Tap, "at"> {
    const { name, edition, what, modifier, count, distinct } = this;
    return { spot: name, edition, what, modifier, count, distinct };
  }

  roll({ real, early }: { real?: boolean; early?: Early } = {}): void {
    this.fresh = true;
    this.more = false;
    send({ ...this.wish, real, early, faces: early?.faces.map((die) => die.face) });
    if (!real) buzz();
  }

  /** Change what the next roll will be. Chances on show follow it. */
  change(changes: Partial<Pick<Spot, "what" | "modifier" | "count" | "distinct" | "more" | "chances">>): void {
    Object.assign(this, changes);
    this.draw();
    if (this.chances === undefined) return;
    reckon(this.what, this.modifier).then((chances) => {
      if (this.chances === undefined) return;
      this.chances = chances;
      this.draw();
    });
  }

  /** Show the last tap, as far as it has got. */
  show(): void {
    const tap = this.busy = waiting().findLast((tap) => tap.spot === this.name);
    const shown = tap ? { tap } : outcome(this.name);
    const before = this.shown;
    // A running engine answers within a frame, and a blank in between would only flicker.
    if (tap && isReady() && !tap.early) this.shown = before ?? shown;
    else this.shown = shown?.tap.edition === this.edition ? shown : undefined;
    this.draw();
    if (questions.has(this.name) && this.dock.contains(document.activeElement)) {
      this.dock.querySelector<HTMLElement>(".rb-keys button, .rb-drawer .rb-stepper button")?.focus({
        preventScroll: true,
      });
    }
  }

  draw(): void {
    const { shown, busy } = this;
    const first = shown && "results" in shown ? shown.results[0] : shown?.tap.early;
    // The dice of an early throw have tumbled already.
    const still = !this.fresh || Boolean(shown?.tap.early && !busy);
    render(
      html`
        <div class="rb-shown ${still ? "rb-still" : ""}" role="status" tabindex=${shown ? 0 : nothing}
          aria-busy=${shown ? Boolean(busy) : nothing} data-at=${(busy ?? shown?.tap)?.at ??
            nothing} data-total=${first?.total ?? nothing}
          data-faces=${first?.faces.map((die) => die.face).join(",") ?? nothing}
        >${shown ? keyed(shown.tap.at, this.shownView(shown)) : nothing}</div>
        ${this.extrasView()} ${panelView(this, questions.get(this.name))}
      `,
      this.dock,
      { renderBefore: this.controls },
    );
    render(this.toolsView(), this.beside);
  }

  private shownView(shown: Shown) {
    if ("error" in shown) return html`<p class="rb-error">${shown.error}</p>`;
    if ("results" in shown) return shown.results.map(resultView);
    return isReady() && !shown.tap.early ? nothing : earlyView(shown.tap, this.earlyWords(shown.tap));
  }

  protected earlyWords(_tap: Tap): string {
    return "";
  }

  protected extrasView(): unknown {
    return this.chances === undefined ? nothing : chancesView(this.chances, this.link !== undefined);
  }

  protected toolsView(): unknown {
    return toolsView(this);
  }
}

/** A spot that the build did not make, with a Roll button of its own. */
export class LooseSpot extends Spot {
  readonly button: HTMLButtonElement;

  constructor(name: string, what: What) {
    const dock = element("rb-dock");
    dock.innerHTML = `<div class="rb-controls"><button type="button" class="rb-button rb-button--main"></button></div>`;
    super(name, what, dock);
    this.button = dock.querySelector("button")!;
    this.button.textContent = say("roll.plain");
    this.button.addEventListener("pointerdown", () => foresee(this.wish));
    this.button.addEventListener("click", (event) => isDoubleTap(event) || this.roll());
  }
}

/** Of all the results in view, the newest is `[data-roll-result]`. */
export function markNewest(): void {
  const all = [...document.querySelectorAll<HTMLElement>(".rb-shown:is([data-at], [data-roll-result])")];
  const newest = Math.max(...all.map((element) => Number(element.dataset.at ?? 0)));
  for (const element of all) element.toggleAttribute("data-roll-result", Number(element.dataset.at) === newest);
}

/** Let go of the spots that left with their page or sheet. */
export function dropSpots(): void {
  for (const [name, spot] of spots) if (!spot.dock.isConnected) spots.delete(name);
}

export function redrawSpots(): void {
  for (const spot of spots.values()) if (spot.shown) spot.draw();
}
