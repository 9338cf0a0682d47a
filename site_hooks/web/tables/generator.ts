/** Tables that belong together, rolled as one in a sheet. */
import { html } from "lit-html";
import { button, copyText, iconButton, isDoubleTap, openSheet, readLocal, writeLocal } from "../components/index.ts";
import { say } from "../words.ts";
import { StandalonePanel } from "./panel.ts";
import { rollers, titleOf } from "./rollers.ts";
import { lineOf } from "./text.ts";

const locks = () => readLocal<string[]>("locks", []);

/** One table of a generator. A locked one keeps its result while the rest are rolled. */
class GeneratorPart extends StandalonePanel {
  private title?: string;

  constructor(readonly id: string, edition: string) {
    super(`together:${id}`, { roller: id });
    this.edition = edition;
    this.root.classList.add("rb-part");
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

  /** The parts answer one after another, and the sheet stays at its top. */
  protected override scrollToStart(): void {}

  get locked(): boolean {
    return locks().includes(this.id);
  }

  protected override toolsView(): unknown {
    const { locked, id, title = "" } = this;
    const onTap = () => {
      writeLocal("locks", locked ? locks().filter((other) => other !== id) : [...locks(), id]);
      this.draw();
    };
    const label = say("together.lock", { title });
    return iconButton({ name: locked ? "lock" : "unlock", label, pressed: locked, onTap });
  }
}

export function openGenerator(title: string, ids: string[], edition: string): void {
  const parts = ids.map((id) => new GeneratorPart(id, edition));
  const roll = () => {
    const free = parts.filter((part) => !part.locked || !part.shown);
    free.forEach((part) => part.roll());
    free[0]?.root.scrollIntoView({ block: "nearest" });
  };
  const copy = () => copyText(parts.flatMap(({ shown }) => shown && "text" in shown ? lineOf(shown) : []).join("\n"));
  openSheet(title, () =>
    html`
      ${parts.map((part) => part.root)}
      <div class="rb-line rb-sheet-foot">
        ${iconButton({ name: "copy", label: say("tools.copy"), onTap: copy })}
        ${button(say("together.again"), (event) => isDoubleTap(event) || roll(), "main")}
      </div>
    `);
  roll();
}
