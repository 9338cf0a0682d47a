/** The strip above a page's content: the offer to open a table, or the table's name, its QR code and its lobby. */
import { html, nothing, render, type TemplateResult } from "lit-html";
import { button, copyText, element, icon } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { fitFrame } from "../play/frame.ts";
import { type Session, sessionOf } from "../play/session.ts";
import { codeView } from "../play/sharing.ts";
import { playerView } from "../saves/viewer.ts";
import { content } from "../theme/index.ts";
import { say } from "../words.ts";
import { newestRoll } from "./feed.ts";
import { current, leave, openTable, redraw } from "./joining.ts";
import { Lobby } from "./lobby.ts";
import { openTableSheet, seatName } from "./table-sheet.ts";
import type { SharedTable } from "./table.ts";
import { openTakeHome } from "./take-home.ts";

const bar = element("rb-play rb-table-bar");
const floating = element("rb-play rb-table-floating");
const status = floating.appendChild(element(""));
floating.append(newestRoll);

let lobby: Lobby | undefined;
/** The game that this page offers to share. */
let offered: Session | undefined;
let stopWatching = () => {};
let layout = "";

export function mountBar(): void {
  const walkthrough = document.querySelector<HTMLElement>("[data-framed]") ??
    document.querySelector<HTMLElement>("[data-walkthrough]");
  offered = walkthrough ? sessionOf(walkthrough.dataset.walkthrough!.split("/")[0]) : undefined;
  stopWatching();
  stopWatching = offered?.watch(drawBar) ?? (() => {});
  if (walkthrough?.matches("[data-framed]")) walkthrough.before(bar);
  else content().prepend(bar);
  document.body.append(floating);
  layout = "";
  drawBar();
}

export function drawBar(): void {
  const { table } = current;
  const { dataset } = document.documentElement;
  const state = table && (table.live ? "live" : "reconnecting");
  if (!state) delete dataset.table;
  else if (dataset.table !== state) dataset.table = state;
  const unseated = !!table && !table.view?.view;
  document.documentElement.toggleAttribute("data-unseated", unseated);
  render(table ? tableView(table) : offerView(), bar);
  render(table ? statusView(table) : nothing, status);
  // Only when the strip's height may have changed, since measuring lays the page out.
  const now = [!table, unseated, current.inviting, table?.view?.closed, table?.refusal, !offered?.screen].join();
  if (layout === now) return;
  layout = now;
  fitFrame();
  if (unseated || current.inviting) bar.scrollIntoView({ block: "start" });
}

/** On a Play page, and beside the procedures of a game that need have none. */
function offerView() {
  const session = offered;
  if (!session || playerView()) return nothing;
  const playedElsewhere = session.system !== "book" && session.screen?.url !== "";
  if (playedElsewhere && !document.querySelector("[data-framed]")) return nothing;
  return html`
    <div class="rb-table-line">
      <button type="button" class="rb-button rb-button--quiet" data-open-table @click=${() => openTable(session)}>
        ${icon("party")}${say("table.open")}
      </button>
      ${button(say("home.title"), openTakeHome, "quiet")}
      ${session.error && !document.querySelector("[data-live]")
        ? html`<span role="alert">${session.error}</span>`
        : nothing}
    </div>
  `;
}

function tableView(table: SharedTable): TemplateResult {
  const { view, refusal } = table;
  const home = view?.view ? button(say("home.title"), openTakeHome, "main") : nothing;
  const ended = (text: string, ...actions: unknown[]) =>
    html`
      <div class="rb-table-panel">
        <p role="alert">${text}</p>
        <div class="rb-row">${actions}${button(say("table.leave"), leave)}</div>
      </div>
    `;
  if (refusal === "unknown") return ended(say("table.refused_unknown"), home);
  if (refusal) {
    return ended(
      say(`table.refused_${refusal}`),
      button(say("table.reload"), () => location.reload(), "main"),
    );
  }
  if (!view) return ended(table.trouble || say("table.joining"));
  if (view.closed) return ended(say("table.closed", { name: view.name }), home);
  if (view.view) lobby = undefined;
  else if (lobby?.table !== table) lobby = new Lobby(table);
  return html`
    <div class="rb-table-line">
      <a href=${siteUrl(table.member.page ?? "").href}>${view.name}</a>
      ${view.view ? tableButton(table) : button(say("table.leave"), leave, "quiet")}
    </div>
    ${table.trouble ? html`<p class="rb-due" data-alert role="alert">${table.trouble}</p>` : nothing}
    ${lobby?.view() ?? nothing} ${current.inviting ? invitationView(table) : nothing}
  `;
}

function tableButton(table: SharedTable): TemplateResult {
  return html`
    <button type="button" class="rb-button rb-button--quiet rb-table-button" @click=${() => openTableSheet(table)}>
      ${icon("party")}${say("table.title")}
    </button>
  `;
}

function invitationView(table: SharedTable): TemplateResult {
  // An address at which this phone has reached the laptop is known to work, unless it is the laptop itself.
  const { href, pathname, hash } = new URL(table.member.join!, location.href);
  const link = /^(localhost|127\.)/.test(location.hostname) ? href : location.origin + pathname + hash;
  const names = (table.view!.seats ?? []).map((seat) => seatName(table, seat)).join(", ");
  const done = () => {
    current.inviting = false;
    redraw();
  };
  return html`
    <div class="rb-table-panel">
      <h2>${say("table.scan")}</h2>
      ${codeView(link)}
      <a data-join-link href=${link} @click=${(
        event: Event,
      ) => (event.preventDefault(), event.stopPropagation(), copyText(link))}>${link}</a>
      <p role="status">${names ? say("table.seated", { names }) : say("table.nobody")}</p>
      <div class="rb-options">${button(say("table.start"), done, "main")}</div>
    </div>
  `;
}

/** In sight wherever the page is scrolled to. */
function statusView(table: SharedTable): TemplateResult {
  const lost = !table.live && !table.refusal && table.view;
  const home = table.view?.view ? button(say("home.title"), openTakeHome) : nothing;
  return html`
    <div role="status">${lost
      ? html`<div class="rb-table-lost"><p>${say("table.reconnecting")}</p>${home}</div>`
      : nothing}</div>
  `;
}
