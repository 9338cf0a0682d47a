/** A character's sheet: to read and roll from, to edit, and to print. */
import { html, nothing, type TemplateResult } from "lit-html";
import { button, icon, mild, type Sheet } from "../components/index.ts";
import { say } from "../words.ts";
import { gameSheet, grouped } from "./controls.ts";
import type { SheetField } from "./data.ts";
import { fieldRows, fieldText } from "./fields.ts";
import type { Session } from "./session.ts";

export function openCharacterSheet(session: Session, editing = false): void {
  const setEditing = (on: boolean) => {
    editing = on;
    dialog.redraw();
  };
  const title = () => session.screen!.sheet?.title || say("sheet.title");
  const dialog: Sheet = gameSheet(session, title, () => {
    const fields = session.screen!.sheet?.fields ?? [];
    const edit = fields.some((field) => field.tap) ? button(say("play.edit"), () => setEditing(true)) : nothing;
    const read = (fields: SheetField[]) => readingView(session, fields, () => dialog.close(), () => setEditing(true));
    const shown = worthReading(session),
      filled = shown.filter(isFilled),
      rest = shown.filter((each) => !isFilled(each));
    const fold = () => html`<details class="rb-fold"><summary>${say("sheet.rest")}</summary>${read(rest)}</details>`;
    const reading = () => filled.length && rest.length ? [read(filled), fold()] : read(shown);
    return html`
      <div class="rb-character">${editing ? fieldRows(session, fields) : reading()}</div>
      <div class="rb-pairs rb-dialog-foot">
        ${editing
          ? button(say("game.done"), () => setEditing(false), "main")
          : html`${edit}${button(say("sheet.print"), () => print())}`}
      </div>
    `;
  });
}

const isNumber = ({ form, value }: SheetField) => form === "number" || typeof value === "number";

/** Such a field only leads to the editor of a group whose numbers are already on show. */
const opensOwnGroup = ({ form, group, label }: SheetField, all: SheetField[]) =>
  form === "open" && group === label && all.some((each) => each.group === group && isNumber(each));

export const isFilled = (field: SheetField) => field.value !== false && fieldText(field) !== "–";

/** The sheet's fields, without the name, which its title has. */
export function worthReading(session: Session): SheetField[] {
  const { fields = [], title } = session.screen!.sheet ?? {};
  return fields.filter((field) => !(field.form === "words" && field.value === title) && !opensOwnGroup(field, fields));
}

/** Numbers are tiles, and texts and lists are lines. A tap on a number that is not set calls `edit`. */
export function readingView(
  session: Session,
  fields: SheetField[],
  beforeAction?: () => Promise<void>,
  edit = () => openCharacterSheet(session, true),
) {
  const view = (field: SheetField) => {
    const text = fieldText(field);
    const contents = html`<span>${mild(field.label)}</span> <b>${text}</b>`;
    if (!isNumber(field)) return html`<p class="rb-sheet-line">${contents}</p>`;
    const blank = field.value === null && !(field.roll && "tap" in field.roll);
    if (field.roll && !blank) return rollButton(session, field, contents, "rb-tile", beforeAction);
    if (field.tap) return html`<button type="button" class="rb-button rb-tile" @click=${edit}>${contents}</button>`;
    return html`<p class="rb-tile">${contents}</p>`;
  };
  // Numbers come first, so that their tiles lie together, and of those the named groups.
  const rank = (field: SheetField) => !isNumber(field) ? 2 : field.group ? 0 : 1;
  return grouped(fields.toSorted((a, b) => rank(a) - rank(b)), view, "rb-tiles");
}

/** Starts the field's own test, throws its dice, or opens the tray with its name. */
export function rollButton(
  session: Session,
  { label, value, roll }: SheetField,
  contents: unknown,
  look: string,
  beforeAction?: () => Promise<void>,
): TemplateResult {
  const onTap = async () => {
    if ("name" in roll!) document.dispatchEvent(new CustomEvent("rollbook:tools", { detail: { name: roll.name } }));
    if (!("tap" in roll!)) return;
    await beforeAction?.();
    session.act(roll.tap);
  };
  return html`
    <button type="button" class="rb-button ${look}" data-dice=${"dice" in roll! ? roll.dice : nothing}
      aria-label=${`${say("sheet.roll", { label })} ${value ?? ""}`} @click=${onTap}>${contents}${icon("dice")}</button>
  `;
}
