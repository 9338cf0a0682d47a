/** A table in the page: its buttons roll, its row lights up, and both row and result are kept in view. */
import { nothing } from "lit-html";
import { element } from "../components/index.ts";
import { isReady } from "../engine/index.ts";
import { chanceText } from "./chances.ts";
import { rehearse, throwEarly } from "./early.ts";
import { markNewest, Spot } from "./spot.ts";
import { foresee, questions, type Tap } from "./taps.ts";

export const ROLLER = "[data-roll], [data-random-row]";

/** Tables are given their tools a few at a time, so that a page with hundreds never holds up a scroll or a tap. */
const AT_A_TIME = 8;

/** Milliseconds, by which time the page has been drawn and no thumb has yet found a button. */
const REHEARSE_AFTER = 300;

const tables = new WeakMap<Element, TableSpot>();

// Each sticky dock costs the browser time in every frame, so only those near the screen are.
const nearness = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (target.isConnected) tableOf(target).dock.classList.toggle("rb-dock--near", isIntersecting);
    else nearness.unobserve(target);
  }
}, { rootMargin: "100%" });

function idOf(button: HTMLElement): string {
  return button.dataset.roll ?? button.dataset.randomRow!;
}

function headerBottom(): number {
  return document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
}

class TableSpot extends Spot {
  private buttons: HTMLElement[];
  private lit: Element[] = [];
  private notes: Element[] = [];
  private tapped = false;
  private rolling = false;

  constructor(private wrapper: HTMLElement) {
    const dock = wrapper.querySelector<HTMLElement>(":scope > .rb-dock")!;
    const buttons = [...dock.querySelectorAll<HTMLElement>(ROLLER)];
    super(wrapper.dataset.rollTable!, { roller: idOf(buttons[0]) }, dock);
    this.buttons = buttons;
    this.edition = wrapper.dataset.edition;
    this.link = new URL(`#${wrapper.id}`, location.href).href;
    this.drawsCards = buttons.every((button) => "cards" in button.dataset);
    this.show();
    nearness.observe(wrapper);
  }

  press(button: HTMLElement): void {
    foresee({ ...this.wish, what: { roller: idOf(button) } });
  }

  tap(button: HTMLElement): void {
    if (this.buttons.length > 1) this.change({ what: { roller: idOf(button) } });
    this.roll({ early: isReady() ? undefined : throwEarly(button, this.modifier) });
  }

  override roll(how: Parameters<Spot["roll"]>[0]): void {
    this.tapped = this.rolling = true;
    this.dock.classList.add("rb-dock--near");
    super.roll(how);
  }

  override change(changes: Parameters<Spot["change"]>[0]): void {
    this.tapped = true;
    super.change(changes);
  }

  override draw(): void {
    // A late answer must not pull back a reader who has scrolled on.
    const before = this.tapped ? this.controls.getBoundingClientRect() : undefined;
    const inHand = before && before.bottom > 0 && before.top < innerHeight;
    const keepRow = inHand && (this.rolling || this.rowInSight());
    super.draw();
    this.dock.classList.toggle("rb-dock--rolled", Boolean(this.shown));
    this.light();
    this.noteChances();
    // The dock grows upward, so that its buttons stay under the thumb.
    if (inHand) scrollBy(0, this.controls.getBoundingClientRect().top - before.top);
    if (keepRow) this.reveal();
    this.rolling &&= Boolean(this.busy) || questions.has(this.name);
  }

  /** The elements that stand for one of a roller's rows. */
  private row(roller: string | undefined, index: number | null | undefined): Element[] {
    const number = this.buttons.find((button) => idOf(button) === roller)?.dataset.rows;
    const within = (holder: ParentNode) => [...holder.querySelectorAll(`[data-row~="${number}.${index}"]`)];
    const own = within(this.wrapper);
    // A table may be continued further down the page.
    return own.length ? own : within(document);
  }

  private earlyRow({ what, early }: Tap): Element[] {
    return "roller" in what ? this.row(what.roller, early?.row) : [];
  }

  private light(): void {
    const { shown } = this;
    for (const element of this.lit) element.removeAttribute("aria-current");
    if (!shown || "error" in shown) this.lit = [];
    else if ("results" in shown) this.lit = shown.results.flatMap((result) => this.row(result.roller, result.row));
    else this.lit = this.earlyRow(shown.tap);
    for (const element of this.lit) element.setAttribute("aria-current", "true");
  }

  private rowInSight(): boolean {
    const row = this.lit[0]?.getBoundingClientRect();
    return row && row.top >= headerBottom() && row.bottom <= this.dock.getBoundingClientRect().top + 1;
  }

  /** If the lit row is hidden, bring it to the middle of the space above the dock. */
  private reveal(): void {
    if (!this.lit.length) return;
    if (!this.rowInSight()) {
      const row = this.lit[0].getBoundingClientRect();
      const dock = this.dock.getBoundingClientRect();
      const top = headerBottom();
      const spare = Math.max(0, dock.top - top - row.height);
      // No further down than the table's end, where the dock would come unstuck and leave the thumb.
      scrollBy(0, Math.min(row.top - top - spare / 2, this.wrapper.getBoundingClientRect().bottom - dock.bottom));
    }
    const scroller = this.lit[0].closest(".md-typeset__scrollwrap");
    if (scroller && this.lit[0].tagName !== "TR") {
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

  protected override earlyWords(tap: Tap): string {
    const cells = this.earlyRow(tap).flatMap((element) => element.tagName === "TR" ? [...element.children] : [element]);
    const texts = cells.map((cell) => cell.textContent!.trim());
    // The dice already say what a first cell of bare numbers would.
    return texts.filter((text, index) => text && (index || texts.length === 1 || /\p{L}/u.test(text))).join(" · ");
  }

  protected override toolsView(): unknown {
    // Any table can give a random row, so it gets tools only once it has.
    return "roll" in this.buttons[0].dataset || this.shown ? super.toolsView() : nothing;
  }
}

export function tableOf(inside: Element): TableSpot {
  const wrapper = inside.closest<HTMLElement>("[data-roll-table]")!;
  if (!tables.has(wrapper)) tables.set(wrapper, new TableSpot(wrapper));
  return tables.get(wrapper)!;
}

export function mountTables(): void {
  const wrappers = [...document.querySelectorAll("[data-roll-table]")];
  if (wrappers.length && !isReady()) setTimeout(rehearse, REHEARSE_AFTER);
  (function mountSome() {
    if (!wrappers[0]?.isConnected) return;
    wrappers.splice(0, AT_A_TIME).forEach(tableOf);
    markNewest();
    setTimeout(mountSome);
  })();
}
