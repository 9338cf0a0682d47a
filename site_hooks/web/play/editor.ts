/** The GM's editor. The engine describes one record or list at a time, and checks each change. */
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { button, iconButton, toggle } from "../components/index.ts";
import { say } from "../words.ts";
import { amount, entryForm, gameSheet, picker, savedText, setButton, textField } from "./controls.ts";
import type { Editor, Field, Path, Removal, Tap } from "./data.ts";
import { holdTaps } from "./focus.ts";
import type { Session } from "./session.ts";

export function openEditor(session: Session, path?: Path): void {
  const { party, active } = session.screen!;
  const place = party.findIndex((member) => member.id === active);
  session.editor = session.removal = null;
  gameSheet(session, say("play.edit"), () => {
    const { removal, editor } = session;
    return removal ? removalView(session, removal) : editor ? editorView(session, editor) : nothing;
  });
  document.querySelector("dialog[open]")!.addEventListener("close", () => session.editing = null);
  go(session, path ?? (place < 0 ? ["world"] : ["party", place]));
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
    ${keyed(
      `${here} ${fields.length}`,
      html`<div class="rb-fields">${fields.map((field) => fieldView(session, field))}</div>`,
    )}
    ${adding?.length
      ? html`<div class="rb-row">${adding.map((each) => button(`+ ${each}`, () => add(each)))}</div>`
      : nothing}
    ${adding?.length === 0 ? entryForm(nameField, say("editor.add"), addByName) : nothing}
    <div class="rb-row rb-dialog-foot">
      ${session.screen!.gm ? crumb(["world"], session.screen!.title) : nothing}
      ${session.screen!.party.length ? crumb(["party"], say("play.party")) : nothing}
      ${trail.slice(1).map(({ path, label }) => html`<span aria-hidden="true">›</span>${crumb(path, label)}`)}
    </div>
  `;
}

function fieldView(session: Session, field: Field): TemplateResult {
  const { path, form, value } = field;
  const label = field.label || `${Number(path.at(-1)) + 1}`;
  const set = (value: unknown) => session.edit({ kind: "set", path, value });
  const labelled = (control: unknown) => html`${field.label ? html`<span>${label}</span>` : nothing}${control}`;
  const control = () => {
    if (value === null) {
      const fill = () => form === "number" ? set(field.usual) : session.tap({ kind: "add", path });
      return labelled(setButton(label, fill));
    }
    switch (form) {
      case "number":
        return labelled(amount({ ...field, label, value: Number(value), busy: session.edits > 0, onChange: set }));
      case "switch":
        return toggle(label, Boolean(value), set);
      case "words":
        return labelled(savedText(label, String(value), set));
      case "pick":
        return labelled(picker(label, field.choices, value, set, field.labels));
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
  // The next row slides under the finger, and must not take the second half of a double tap.
  const remove = (event: Event) => {
    holdTaps((event.currentTarget as Element).closest(".rb-play")!);
    if (form === "record") session.act({ kind: "look" }, { removing: path });
    else session.act({ kind: "remove", path });
  };
  const removeButton = iconButton({ name: "close", label: say("editor.remove", { label }), onTap: remove });
  return html`<div>${control()}${field.removable ? removeButton : nothing}</div>`;
}

function removalView(session: Session, { title, goes, tap }: Removal): TemplateResult {
  const answer = (tap: Tap) => (event: Event) => {
    holdTaps((event.currentTarget as Element).closest(".rb-play")!);
    session.act(tap);
  };
  return html`
    <div role="alert">
      <h3>${say("editor.remove_sure", { label: title })}</h3>
      ${goes.length
        ? html`
          <p>${say("editor.goes")}</p>
          <ul>${goes.map((each) => html`<li>${each}</li>`)}</ul>
        `
        : nothing}
      <p class="rb-note">${say("editor.can_undo")}</p>
    </div>
    <div class="rb-pairs">
      ${button(say("editor.keep"), answer({ kind: "look" }))} ${button(say("editor.remove_it"), answer(tap), "main")}
    </div>
  `;
}
