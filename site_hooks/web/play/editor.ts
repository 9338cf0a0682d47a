/** The GM's editor. The engine describes one record or list at a time, and checks each change. */
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { button, iconButton, toggle } from "../components/index.ts";
import { say } from "../words.ts";
import { amount, entryForm, gameSheet, textField } from "./controls.ts";
import type { Editor, Field, Path } from "./data.ts";
import type { Session } from "./session.ts";

export function openEditor(session: Session, path?: Path): void {
  const { party, active } = session.screen!;
  const seat = party.findIndex((member) => member.id === active);
  session.editor = null;
  gameSheet(session, say("play.edit"), () => session.editor ? editorView(session, session.editor) : nothing);
  document.querySelector("dialog[open]")!.addEventListener("close", () => session.editing = null);
  go(session, path ?? (seat < 0 ? ["world"] : ["party", seat]));
}

function go(session: Session, path: Path): void {
  session.editing = path;
  session.tap({ kind: "look" });
}

function editorView(session: Session, { trail, fields, adding, numbered }: Editor): TemplateResult {
  const here = trail.at(-1)!.path;
  const add = (value: string) => session.tap({ kind: "add", path: here, value });
  const crumb = (path: Path, label: string) =>
    html`
      <button type="button" class="rb-button" aria-pressed=${`${path}` === `${here}`} @click=${() =>
        go(session, path)}>${label}</button>
    `;
  const nameField = textField(say("editor.name"), say(numbered ? "editor.numbered" : "editor.name"));
  const addByName = async (name: string, form: HTMLFormElement) => {
    form.reset();
    await add(name);
    // A whole line of numbers should not have to be typed again for one slip.
    if (session.error) form.querySelector("input")!.value ||= name;
  };
  return html`
    ${keyed(`${here}`, html`<div class="rb-fields">${fields.map((field) => fieldView(session, field))}</div>`)}
    ${adding?.length
      ? html`<div class="rb-row">${adding.map((each) => button(`+ ${each}`, () => add(each)))}</div>`
      : nothing}
    ${adding?.length === 0 ? entryForm(nameField, say("editor.add"), addByName) : nothing}
    <div class="rb-row rb-trail">
      ${crumb(["world"], session.screen!.title)}
      ${session.screen!.party.length ? crumb(["party"], say("play.party")) : nothing}
      ${trail.slice(1).map(({ path, label }) => html`<span aria-hidden="true">›</span>${crumb(path, label)}`)}
    </div>
  `;
}

function fieldView(session: Session, field: Field): TemplateResult {
  const { path, form, value } = field;
  const label = field.label || `${Number(path.at(-1)) + 1}`;
  const set = (value: unknown) => session.tap({ kind: "set", path, value });
  const labelled = (control: unknown) => html`${field.label ? html`<span>${label}</span>` : nothing}${control}`;
  const control = () => {
    if (value === null) {
      const fill = () => form === "number" ? set(field.usual) : session.tap({ kind: "add", path });
      return labelled(button(say("editor.set"), fill, "quiet"));
    }
    switch (form) {
      case "number":
        return labelled(amount({ ...field, label, value: Number(value), onChange: set }));
      case "switch":
        return toggle(label, Boolean(value), set);
      case "words":
        return labelled(html`
          <input class="rb-field" aria-label=${label} .value=${String(value)}
            @change=${({ target }: { target: HTMLInputElement }) => set(target.value)}>
        `);
      case "pick":
        return labelled(html`
          <select class="rb-field" aria-label=${label}
            @change=${({ target }: { target: HTMLSelectElement }) => set(field.choices[target.selectedIndex])}>
            ${field.choices.map((choice) => html`<option .selected=${choice === value}>${choice}</option>`)}
          </select>
        `);
      case "list":
      case "record":
        return html`
          <button type="button" class="rb-button rb-open" @click=${() => go(session, path)}>
            <span>${label}</span><span class="rb-note">${value} <span aria-hidden="true">›</span></span>
          </button>
        `;
      case "fixed":
        return labelled(html`<span>${value}</span>`);
    }
  };
  const remove = {
    name: "close",
    label: say("editor.remove", { label }),
    onTap: () => session.tap({ kind: "remove", path }),
  } as const;
  return html`<div>${control()}${field.removable ? iconButton(remove) : nothing}</div>`;
}
