/** Taking a seat: one of the party's characters, a new one, or the player's own. */
import { html, nothing, type TemplateResult } from "lit-html";
import { ask } from "../engine/index.ts";
import { textField } from "../play/controls.ts";
import { listGames } from "../saves/database.ts";
import { readFile } from "../saves/files.ts";
import type { SharedPart } from "../saves/data.ts";
import { viewerOf } from "../saves/viewer.ts";
import { say } from "../words.ts";
import { redraw } from "./joining.ts";
import type { SharedTable } from "./table.ts";

/** The character who is on screen in a game. */
async function characterOf(system: string, game: string, viewer: object): Promise<SharedPart> {
  return JSON.parse(await ask<string>({ op: "share", what: "character", system, game, viewer }));
}

export class Lobby {
  private own: SharedPart[] = [];
  private error = "";
  private busy = false;

  constructor(readonly table: SharedTable) {
    if (table.view!.lobby.has_characters) this.findOwn().then(redraw, () => {});
  }

  view(): TemplateResult {
    const { has_characters, characters } = this.table.view!.lobby;
    const seat = (label: string, value: string | number, wish: object, taken = false) =>
      html`
        <button type="button" class="rb-button" data-seat=${value} ?disabled=${taken}
          @click=${() => this.sit(() => wish)}>${taken ? say("table.taken", { name: label }) : label}</button>
      `;
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      const name = (event.currentTarget as Element).querySelector("input")!.value.trim();
      this.sit(() => ({ name: name || (has_characters ? "" : say("table.player")) }));
    };
    const file = html`
      <label class="rb-button rb-button--quiet">${say("table.bring_file")}<input class="rb-unseen" type="file"
        @change=${({ target }: { target: HTMLInputElement }) => this.sit(() => this.fromFile(target))}></label>
    `;
    return html`
      <div class="rb-table-panel" aria-busy=${this.busy}>
        <h2>${say(has_characters ? "table.who" : "table.your_name")}</h2>
        <div class="rb-options">
          ${characters.map(({ id, name, taken }) => seat(name, id, { who: id }, taken))}
          ${this.own.map((parcel) => seat(say("table.bring", { name: parcel.contents.name ?? "" }), "own", { parcel }))}
        </div>
        <form class="rb-entry" @submit=${submit}>
          ${textField(say("editor.name"))}
          <button class="rb-button rb-button--main" data-seat="new">${say(
            has_characters ? "table.new_character" : "table.sit",
          )}</button>
        </form>
        ${has_characters ? file : nothing}
        ${this.error ? html`<p class="rb-due" data-alert role="alert">${this.error}</p>` : nothing}
      </div>
    `;
  }

  private async sit(wish: () => object | Promise<object>): Promise<void> {
    if (this.busy) return;
    Object.assign(this, { busy: true, error: "" });
    try {
      await this.table.change({ kind: "sit", wish: await wish() });
    } catch (error) {
      this.error = (error as Error).message;
    }
    this.busy = false;
    redraw();
  }

  private async findOwn(): Promise<void> {
    const { system } = this.table.view!;
    const games = (await listGames()).filter((each) => each.system === system && each.game && !each.removed);
    this.own = await Promise.all(games.slice(0, 3).map(({ id, game }) => characterOf(system, game!, viewerOf(id))));
  }

  /** A character that was sent as a file, or a whole exported game. */
  private async fromFile(input: HTMLInputElement): Promise<object> {
    const file = await readFile(input.files![0].stream()).finally(() => input.value = "");
    return { parcel: "parcel" in file ? file.parcel : await characterOf(file.system, file.game, file.viewer ?? {}) };
  }
}
