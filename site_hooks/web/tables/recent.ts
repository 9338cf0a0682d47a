import { html } from "lit-html";
import { button, copyText, iconButton, openSheet, resultView } from "../components/index.ts";
import { say } from "../words.ts";
import { clearRecent, recent } from "./history.ts";
import { lineOf } from "./text.ts";

/** The last rolls on this device, from any page, newest first. */
export function openRecent(): void {
  const clear = (event: Event) => {
    (event.target as Element).closest("dialog")!.querySelector("h2")!.focus();
    clearRecent();
    sheet.redraw();
  };
  const sheet = openSheet(say("recent.title"), () => {
    const rolls = recent();
    if (!rolls.length) return html`<p class="rb-note">${say("recent.empty")}</p>`;
    return html`
      ${rolls.map((rolled) =>
        html`
          <div class="rb-recent rb-still">
            <div>${rolled.results.map((result) => resultView(result))}</div>
            ${iconButton({ name: "copy", label: say("tools.copy"), onTap: () => copyText(lineOf(rolled)) })}
          </div>
        `
      )}
      ${button(say("recent.clear"), clear, "quiet")}
    `;
  });
}
