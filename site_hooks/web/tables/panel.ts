/** A Roll button with its tools and its last result: under a table, floating over the page, or in a sheet. */
import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { button, buzz, element, isDoubleTap, type Result, resultView, sentenceView } from "../components/index.ts";
import { isReady } from "../engine/index.ts";
import { say } from "../words.ts";
import { type Chances, chancesView, requestChances } from "./chances.ts";
import { type Early, earlyView } from "./early.ts";
import {
  maySee,
  type Outcome,
  outcomeOf,
  type Question,
  questionOf,
  type RollTap,
  setOutcome,
  setQuestion,
} from "./history.ts";
import { questionView } from "./questions.ts";
import { prefetch, send, updates, waiting } from "./queue.ts";
import { applyEffects, type What, withEffects } from "./rolling.ts";
import { drawerView, toolsView } from "./tools.ts";

const panels = new Map<string, Set<RollPanel>>();
/** The panels that show a tap. On a long page they are few. */
const showing = new Set<RollPanel>();

updates.addEventListener("change", (event) => {
  panels.get((event as CustomEvent).detail)?.forEach((panel) => panel.show());
  markNewest();
});

// Another tab may finish the taps that wait here.
addEventListener("storage", () => showing.forEach((panel) => panel.busy && panel.show()));

/** A tap with its outcome, or one that still waits for the engine. */
export type Shown = Outcome | { tap: RollTap };

type Options = Pick<RollPanel, "what" | "modifier" | "count" | "distinct" | "more" | "chances">;

export class RollPanel {
  modifier = 0;
  count = 1;
  distinct = false;
  /** Whether the drawer of further options is open. */
  more = false;
  /** Null when they are asked for and have not come yet. */
  chances?: Chances | null;
  shown?: Shown;
  /** Its newest tap that the engine has not answered. */
  busy?: RollTap;
  question?: Question;
  /** A checksum of its table's rows. A tap on another edition is not shown. */
  edition?: string;
  /** The address of its table. */
  link?: string;
  drawsCards = false;
  takesModifier = true;
  canPin = true;
  readonly controls: HTMLElement;
  private readonly beside = element("rb-beside");
  /** Where a game says what came of applying the result. */
  private applied?: HTMLElement;
  /** A result that was there when the panel appeared is not animated or scrolled to. */
  private fresh = false;

  /** `root` holds the buttons that roll, in a `.rb-controls`. */
  constructor(readonly name: string, public what: What, readonly root: HTMLElement) {
    this.controls = root.querySelector(".rb-controls")!;
    this.controls.append(this.beside);
    panels.set(name, (panels.get(name) ?? new Set()).add(this));
  }

  /** What a tap would ask for now. */
  protected get request(): Omit<RollTap, "at"> {
    const { name, edition, what, modifier, count, distinct } = this;
    return { spot: name, edition, what, modifier, count, distinct };
  }

  roll({ real, early, again }: { real?: boolean; early?: Early; again?: [Result, number] } = {}): void {
    this.more = false;
    this.send({ ...this.request, real, early, again });
    if (!real) buzz();
  }

  send(tap: Omit<RollTap, "at">): void {
    this.fresh = true;
    send(tap);
  }

  /** Change what the next roll will be. Chances on show follow it, and so do real dice that are being asked for. */
  change(changes: Partial<Options>): void {
    Object.assign(this, changes);
    if (this.question && "modifier" in changes) {
      this.question.tap.modifier = this.modifier;
      setQuestion(this.name, this.question);
    }
    if ("what" in changes || "more" in changes) this.dropQuestion();
    this.draw();
    this.updateChances();
  }

  dropQuestion(): void {
    setQuestion(this.name, this.question = undefined);
  }

  private async updateChances(): Promise<void> {
    if (this.chances === undefined) return;
    const chances = await requestChances({ what: this.what, modifier: this.modifier, names: this.shown?.tap.names });
    if (this.chances === undefined) return;
    this.chances = chances;
    this.draw();
  }

  /** Show the last tap, as far as it has got. */
  show(): void {
    const { shown: before, question: asked } = this;
    const tap = this.busy = waiting().findLast((tap) => tap.spot === this.name && maySee(tap));
    const shown = tap ? { tap } : outcomeOf(this.name);
    const question = questionOf(this.name);
    this.question = question?.tap.edition === this.edition ? question : undefined;
    if (this.question) Object.assign(this, { what: question!.tap.what, modifier: question!.tap.modifier });
    // A running engine answers within a frame, and a blank in between would only flicker.
    if (tap && isReady() && !tap.early) this.shown = before ?? shown;
    else this.shown = shown?.tap.edition === this.edition ? shown : undefined;
    const isNew = this.shown?.tap.at !== before?.tap.at;
    if (isNew) this.applied = undefined;
    if (this.shown || this.question) showing.add(this);
    this.draw();
    if (this.fresh && (isNew || this.question !== asked)) this.scrollToStart();
    if (this.question && this.question !== asked && this.root.contains(document.activeElement)) {
      this.root.querySelector<HTMLElement>(".rb-keys button, .rb-drawer .rb-stepper button")?.focus({
        preventScroll: true,
      });
    }
    if (!tap) this.updateChances();
  }

  /** A new result or question is in view from its first line. */
  protected scrollToStart(): void {
    this.root.scrollTop = this.resultBox.scrollTop = 0;
  }

  get resultBox(): HTMLElement {
    return this.root.querySelector(".rb-shown")!;
  }

  draw(): void {
    const { shown, busy, question } = this;
    const first = shown && "results" in shown ? shown.results[0] : shown?.tap.early;
    // The dice of an early throw have tumbled already.
    const still = !this.fresh || Boolean(shown?.tap.early && !busy);
    const hadFocus = this.root.contains(document.activeElement);
    render(
      html`
        <div class="rb-shown ${still ? "rb-still" : ""}" role="status" tabindex=${shown ? 0 : nothing}
          ?hidden=${Boolean(question)} aria-busy=${shown ? Boolean(busy) : nothing}
          data-at=${(busy ?? shown?.tap)?.at ?? nothing} data-total=${first?.total ?? nothing}
          data-faces=${first?.faces.map((die) => die.face).join(",") ?? nothing}
        >${shown ? this.shownView(shown) : nothing}</div>
        ${question ? nothing : this.applyView()} ${this.extrasView()}
        ${question ? questionView(this, question) : drawerView(this)}
      `,
      this.root,
      { renderBefore: this.controls },
    );
    render(this.toolsView(), this.beside);
    if (hadFocus && !this.root.contains(document.activeElement)) this.focus();
  }

  focus(): void {
    this.controls.querySelector<HTMLElement>("button:not([hidden])")?.focus({ preventScroll: true });
  }

  private shownView(shown: Shown) {
    const { at } = shown.tap;
    if ("error" in shown) return keyed(at, html`<p class="rb-error">${shown.error}</p>`);
    if (!("results" in shown)) {
      return isReady() && !shown.tap.early ? nothing : keyed(at, earlyView(shown.tap, this.earlyWords(shown.tap)));
    }
    const [first, second] = shown.results;
    if (!first?.sentence || second) return shown.results.map((result) => resultView(result, at));
    return keyed(at, sentenceView(first, (part) => this.roll({ again: [first, part] })));
  }

  private applyView(): unknown {
    const { shown } = this;
    if (!shown || !("results" in shown) || !withEffects(shown.results).length) return nothing;
    // Until the game has saved it, a reload offers it again.
    const markApplied = () => {
      if (outcomeOf(this.name)?.tap.at === shown.tap.at) setOutcome(this.name, { ...shown, applied: true });
    };
    const apply = () => {
      this.applied = element("rb-applied");
      this.draw();
      applyEffects(shown.results, this.applied, markApplied);
    };
    if (shown.applied && !this.applied) {
      const holder = this.applied = element("rb-applied");
      // The page's games are mounted after its tables.
      queueMicrotask(() => applyEffects(shown.results, holder));
    }
    const done = Boolean(this.applied);
    const label = say(done ? "roll.applied" : "roll.apply");
    return html`<div class="rb-line rb-apply">${button(label, apply, "", done)}</div>${this.applied}`;
  }

  protected earlyWords(_tap: RollTap): string {
    return "";
  }

  protected extrasView(): unknown {
    return this.chances === undefined ? nothing : chancesView(this.chances, this.link !== undefined);
  }

  protected toolsView(): unknown {
    return toolsView(this);
  }

  /** For a table of several columns: a switch between rolling them apart and together. */
  columnsView(): unknown {
    return nothing;
  }
}

/** A panel that the build did not make, with a Roll button of its own. */
export class StandalonePanel extends RollPanel {
  readonly button: HTMLButtonElement;

  constructor(name: string, what: What) {
    const root = element("rb-roll");
    root.innerHTML = `<div class="rb-controls"><button type="button" class="rb-button rb-button--main"></button></div>`;
    // It takes the place of the one that last had this name.
    panels.get(name)?.forEach((panel) => showing.delete(panel));
    panels.delete(name);
    super(name, what, root);
    this.button = root.querySelector("button")!;
    this.button.textContent = say("roll.plain");
    this.button.addEventListener("pointerdown", () => prefetch(this.request));
    this.button.addEventListener("click", (event) => isDoubleTap(event) || this.roll());
  }

  protected override scrollToStart(): void {
    super.scrollToStart();
    if (!this.root.closest(".rb-sheet-body")) return;
    // The button stays under the thumb if there is room for both.
    for (const part of [this.controls, this.root.querySelector(".rb-shown:not([hidden]) > * > *, .rb-drawer > *")]) {
      part?.scrollIntoView({ block: "nearest" });
    }
  }
}

/** Of all the results in view, the newest is `[data-roll-result]`. */
export function markNewest(): void {
  const boxes = [...showing].map((panel) => panel.resultBox);
  const time = (box: HTMLElement) => box.isConnected ? Number(box.dataset.at ?? 0) : 0;
  const newest = boxes.reduce((best, box) => time(box) > time(best) ? box : best, boxes[0]);
  for (const box of boxes) box.toggleAttribute("data-roll-result", box === newest && time(box) > 0);
}

/** Let go of the panels that left with their page or sheet. */
export function dropPanels(): void {
  for (const [name, namesakes] of panels) {
    for (const panel of namesakes) if (!panel.root.isConnected) namesakes.delete(panel), showing.delete(panel);
    if (!namesakes.size) panels.delete(name);
  }
}

/** After a change of wording, viewer, character or deck. */
export function refreshPanels(all: boolean): void {
  const stale = [...panels.values()].flatMap((namesakes) => [...namesakes])
    .filter((panel) => all || showing.has(panel) || panel.chances !== undefined || panel instanceof StandalonePanel);
  for (const panel of stale) panel.show();
  markNewest();
}
