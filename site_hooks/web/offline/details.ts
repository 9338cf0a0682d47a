/** The sheet that explains how this device stands, and lets its games be carried elsewhere. */
import { html, nothing, type TemplateResult } from "lit-html";
import { button, openSheet, orTell } from "../components/index.ts";
import { config, siteUrl } from "../config.ts";
import { listGames } from "../saves/database.ts";
import { exportStoredGame } from "../saves/files.ts";
import { say } from "../words.ts";
import { listeners, needsHttps, state, summary, wantsHomeScreen } from "./state.ts";

export function detailsButton(): TemplateResult {
  return button(summary(), openDetails, "quiet");
}

export async function openDetails(): Promise<void> {
  let failure = "";
  const stored = await listGames().catch((error: Error) => (failure = error.message, []));
  const games = stored.filter((game) => game.game && !game.removed);
  openSheet(config.title, () =>
    html`
      <div class="rb-offline-details">
        <p><b>${summary()}</b><br>${meaning()}</p>
        ${wantsHomeScreen() ? homeScreenView() : nothing}
        ${needsHttps() ? httpsLink() : nothing}
        ${state.install ? button(say("offline.install"), state.install, "main") : nothing}
        ${failure ? html`<p role="alert">${say("offline.unread")} <small>${failure}</small></p>` : nothing}
        ${games.map(({ id, name }) => button(say("offline.export", { name }), orTell(() => exportStoredGame(id))))}
        ${state.takeHome ? button(say("home.title"), state.takeHome, "main") : nothing}
      </div>
    `, listeners);
}

function meaning(): string {
  const { report } = state;
  if (report.state === "unavailable") return say(`offline.${report.why}`, { address: siteUrl("./").host });
  return say(config.packed ? "offline.folder" : `offline.${report.state}_means`);
}

function httpsLink(): TemplateResult {
  const address = location.href.replace(/^http:/, "https:");
  return html`<a class="rb-button rb-button--main" href=${address}>${say("offline.http_open")}</a>`;
}

function homeScreenView(): TemplateResult {
  const steps = (["add", "open", "carry"] as const).map((step) => html`<li>${say(`offline.iphone_${step}`)}</li>`);
  return html`
    <p>${say("offline.iphone")}</p>
    <ol>${steps}</ol>
  `;
}
