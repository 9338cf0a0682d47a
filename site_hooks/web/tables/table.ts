/** A table in the page: its buttons roll, its row lights up, and both row and result are kept in view. */
import { nothing } from "lit-html";
import { element, toggle } from "../components/index.ts";
import { isReady } from "../engine/index.ts";
import { takeFirstTaps } from "../head/first-tap.ts";
import { headerBottom, sideScroller } from "../theme/index.ts";
import { say } from "../words.ts";
import { chanceText } from "./chances.ts";
import { throwEarly } from "./early.ts";
import type { RollTap } from "./history.ts";
import { markNewest, RollPanel } from "./panel.ts";
import { prefetch, send } from "./queue.ts";

export const ROLLER = "[data-roll], [data-offer], [data-random-row], [data-variant]";

/** The first tables are given their tools a few at a time, and the rest as they come near the screen. */
const AT_A_TIME = 8;
const AT_THE_START = 48;

/** Milliseconds, by which time the page has been drawn and no thumb has yet found a button. */
const WARM_UP_AFTER = 300;

const tables = new WeakMap<Element, TablePanel>();

// Each sticky panel costs the browser time in every frame, so only those near the screen are.
const nearness = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!target.isConnected) nearness.unobserve(target);
    else if (isIntersecting || tables.has(target)) {
      tableOf(target).root.classList.toggle("rb-roll--near", isIntersecting);
    }
  }
  markNewest();
}, { rootMargin: "100%" });

// Watching costs time in every frame too, so on a long page only the tables of nearby chunks are watched.
const chunkNearness = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!target.isConnected) chunkNearness.unobserve(target);
    for (const wrapper of target.querySelectorAll("[data-roll-table]")) {
      if (isIntersecting) nearness.observe(wrapper);
      else nearness.unobserve(wrapper), tables.get(wrapper)?.root.classList.remove("rb-roll--near");
    }
  }
}, { rootMargin: "100%" });

function idOf({ dataset }: Pick<HTMLElement, "dataset">): string {
  return dataset.roll ?? dataset.offer ?? dataset.variant ?? dataset.randomRow!;
}

class TablePanel extends RollPanel {
  private buttons: HTMLElement[];
  private lit: Element[] = [];
  private notes: Element[] = [];
  private tapped = false;
  private rolling = false;

  constructor(private wrapper: HTMLElement) {
    const panel = wrapper.querySelector<HTMLElement>(":scope > .rb-roll")!;
    const buttons = [...panel.querySelectorAll<HTMLElement>(ROLLER)];
    super(wrapper.dataset.rollTable!, { roller: idOf(buttons[0]) }, panel);
    this.buttons = buttons;
    this.edition = wrapper.dataset.edition;
    this.link = new URL(`#${wrapper.id}`, location.href).href;
    this.drawsCards = buttons.every((button) => "cards" in button.dataset);
    this.takesModifier = !this.drawsCards && !("sentence" in buttons[0].dataset);
    this.show();
    wrapper.addEventListener("focusin", (event) => this.uncover(event.target as Element));
  }

  /** The panel holds to the foot of the screen, where it may lie over what the keyboard has reached in the table. */
  private uncover(focused: Element): void {
    if (this.root.contains(focused) || focused.tagName === "TABLE" || !focused.matches(":focus-visible")) return;
    requestAnimationFrame(() => {
      scrollBy(0, Math.max(0, focused.getBoundingClientRect().bottom - this.root.getBoundingClientRect().top));
    });
  }

  override columnsView(): unknown {
    if (!this.buttons.some((button) => "variant" in button.dataset)) return nothing;
    const visible = () => this.buttons.filter((button) => !button.hidden);
    return toggle(say("tools.apart"), visible().some((button) => button.querySelector("small")), () => {
      for (const button of this.buttons) button.hidden = !button.hidden;
      this.root.classList.toggle("rb-roll--columns", visible().length > 1);
      this.change({ what: { roller: idOf(visible()[0]) } });
    });
  }

  press(button: HTMLElement): void {
    prefetch({ ...this.request, what: { roller: idOf(button) } });
  }

  tap(button: HTMLElement): void {
    // While the pad is open, another column's button says which one the real dice are for.
    const real = this.question?.tap.real && "roller" in this.what && this.what.roller !== idOf(button);
    const isEarly = !real && (!isReady() || "thrown" in button.dataset);
    if (this.buttons.length > 1) this.change({ what: { roller: idOf(button) } });
    this.roll({ real: real || undefined, early: isEarly ? throwEarly(button.dataset, this.modifier) : undefined });
  }

  /** Draws a throw and takes it back before it is painted. A first drawing takes twice as long as any later one. */
  warmUp(): void {
    const [{ dataset }] = this.buttons;
    if (this.shown || this.question || "thrown" in dataset) return;
    this.shown = { tap: { ...this.request, at: 0, early: throwEarly({ ...dataset }, 0) } };
    this.draw();
    // A theme would fade the row's colour out.
    for (const element of this.lit) element.removeAttribute("aria-current");
    this.root.getBoundingClientRect();
    this.show();
  }

  override send(tap: Omit<RollTap, "at">): void {
    this.tapped = this.rolling = true;
    this.root.classList.add("rb-roll--near");
    super.send(tap);
  }

  override change(changes: Parameters<RollPanel["change"]>[0]): void {
    this.tapped = true;
    super.change(changes);
  }

  override draw(): void {
    // A late answer must not pull back a reader who has scrolled on.
    const before = this.tapped ? this.controls.getBoundingClientRect() : undefined;
    const inHand = before && before.bottom > 0 && before.top < innerHeight;
    const keepRow = inHand && (this.rolling || this.rowInSight());
    super.draw();
    this.root.classList.toggle("rb-roll--rolled", Boolean(this.shown || this.question));
    this.light();
    this.noteChances();
    // The panel grows upward, so that its buttons stay under the thumb.
    if (inHand) scrollBy(0, this.controls.getBoundingClientRect().top - before.top);
    if (keepRow) this.reveal();
    this.rolling &&= Boolean(this.busy) || Boolean(this.question);
  }

  /** The elements that stand for one of a roller's rows. */
  private row(roller: string | undefined, index: number | null | undefined): Element[] {
    const number = this.buttons.find((button) => idOf(button) === roller)?.dataset.rows;
    const within = (holder: ParentNode) => [...holder.querySelectorAll(`[data-row~="${number}.${index}"]`)];
    if (number === undefined || index === undefined || index === null) return [];
    const own = within(this.wrapper);
    // A table may be continued further down the page.
    return own.length ? own : within(document);
  }

  private earlyRow({ what, early }: RollTap): Element[] {
    return "roller" in what ? this.row(what.roller, early?.row) : [];
  }

  private light(): void {
    const { shown } = this;
    const litByTheHead = this.tapped && !this.lit.length ? this.wrapper.querySelectorAll("[aria-current]") : [];
    for (const element of [...this.lit, ...litByTheHead]) element.removeAttribute("aria-current");
    if (!shown || "error" in shown) this.lit = [];
    else if ("results" in shown) {
      this.lit = shown.results.flatMap(({ roller, row, rows = [row] }) =>
        rows.flatMap((each) => this.row(roller, each))
      );
    } else this.lit = this.earlyRow(shown.tap);
    for (const element of this.lit) element.setAttribute("aria-current", "true");
  }

  private rowInSight(): boolean {
    const row = this.lit[0]?.getBoundingClientRect();
    return row && row.top >= headerBottom() && row.bottom <= this.root.getBoundingClientRect().top + 1;
  }

  /** If the lit row is hidden, bring it to the middle of the space above the panel. */
  private reveal(): void {
    if (!this.lit.length) return;
    if (!this.rowInSight()) {
      const row = this.lit[0].getBoundingClientRect();
      const panel = this.root.getBoundingClientRect();
      const top = headerBottom();
      const spare = Math.max(0, panel.top - top - row.height);
      // No further down than the table's end, where the panel would come unstuck and leave the thumb.
      scrollBy(0, Math.min(row.top - top - spare / 2, this.wrapper.getBoundingClientRect().bottom - panel.bottom));
    }
    const scroller = this.lit[0].tagName === "TD" && sideScroller(this.lit[0]);
    if (scroller) {
      const cell = this.lit.at(-1)!.getBoundingClientRect();
      if (cell.left < 0 || cell.right > innerWidth) scroller.scrollBy(cell.left - (innerWidth - cell.width) / 2, 0);
    }
  }

  /** Each row's chance stands in the row itself. */
  private noteChances(): void {
    for (const note of this.notes.splice(0)) note.remove();
    const { chances, what } = this;
    if (!chances || !("roller" in what)) return;
    chances.chances.forEach((chance, index) => {
      const [row] = this.row(what.roller, index);
      const note = element("rb-chance", "span");
      note.textContent = ` ${chanceText(chance)}`;
      this.notes.push(note);
      (row?.tagName === "TR" ? row.firstElementChild : row)?.append(note);
    });
  }

  protected override earlyWords(tap: RollTap): string {
    const cells = this.earlyRow(tap).flatMap((element) => element.tagName === "TR" ? [...element.children] : [element]);
    const texts = cells.map((cell) => cell.textContent!.trim());
    // The dice already say what a first cell of bare numbers would.
    return texts.filter((text, index) => text && (index || texts.length === 1 || /\p{L}/u.test(text))).join(" · ");
  }

  protected override toolsView(): unknown {
    // A table that is not surely random gets tools only once it has been rolled.
    return this.root.matches(".rb-roll--main") || this.shown || this.question ? super.toolsView() : nothing;
  }
}

export function tableOf(inside: Element): TablePanel {
  const wrapper = inside.closest<HTMLElement>("[data-roll-table]")!;
  if (!tables.has(wrapper)) tables.set(wrapper, new TablePanel(wrapper));
  return tables.get(wrapper)!;
}

/** Take over the taps that came before this script did, on this page or on one that the reader has left. */
export function finishFirstTaps(): void {
  const here = [...document.querySelectorAll<HTMLElement>("button[data-thrown]")];
  for (const { dataset, spot, edition } of takeFirstTaps()) {
    if (here.some((button) => idOf(button) === idOf({ dataset }) && button.dataset.thrown === dataset.thrown)) continue;
    const early = throwEarly(dataset, 0);
    send({ spot, edition, what: { roller: idOf({ dataset }) }, modifier: 0, count: 1, early });
  }
  for (const button of here) tableOf(button).tap(button);
}

export function mountTables(): void {
  const wrappers = [...document.querySelectorAll("[data-roll-table]")];
  const early = document.querySelector("[data-roll-table] [data-early]");
  if (early) setTimeout(() => isReady() || tableOf(early).warmUp(), WARM_UP_AFTER);
  for (const wrapper of wrappers) if (!wrapper.closest(".rb-chunk")) nearness.observe(wrapper);
  for (const chunk of document.querySelectorAll(".rb-chunk")) chunkNearness.observe(chunk);
  wrappers.splice(AT_THE_START);
  (function mountSome() {
    if (!wrappers[0]?.isConnected) return;
    wrappers.splice(0, AT_A_TIME).forEach(tableOf);
    markNewest();
    setTimeout(mountSome);
  })();
}
