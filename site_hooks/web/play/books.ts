/** The books. On a phone the chief numbers stay in view and open the rest; on a laptop all stand beside the action. */
import { html, nothing, type TemplateResult } from "lit-html";
import { icon, mild } from "../components/index.ts";
import { say } from "../words.ts";
import { isFilled, readingView, worthReading } from "./character-sheet.ts";
import { gameSheet } from "./controls.ts";
import type { Glance, Panel, Screen } from "./data.ts";
import { fieldRows } from "./fields.ts";
import { glanceView, panelViews } from "./panels.ts";
import type { Session } from "./session.ts";

/** More would crowd out the question. */
const MOST_AT_A_GLANCE = 8;
export const WIDE = matchMedia("(width > 500px)");

export function hasBooks({ panels, trackers }: Screen): boolean {
  return trackers.length > 0 || panels.some((panel) => panel.kind !== "due");
}

/** What the system has marked, or else its clocks, its meters and a line of each ledger. Then the trackers that are numbers or switched on. */
function atAGlance({ glance, panels, trackers }: Screen): Glance[] {
  const plain = { size: 0, alert: false };
  const chief = (panel: Panel): Glance[] => {
    if (panel.kind === "clock") return [{ ...panel, label: panel.title, value: panel.filled }];
    if (panel.kind === "meter") return [{ ...plain, label: panel.title, value: `${panel.value}/${panel.most}` }];
    if (panel.kind !== "ledger") return [];
    const lines = panel.total
      ? [{ ...panel.total, label: panel.title }]
      : panel.lines.filter(({ value }) => value !== "");
    return lines.slice(0, 1).map((line) => ({ ...plain, ...line }));
  };
  const tracked = trackers.filter(({ value }) => typeof value === "number" || value === true).map((
    { label, value, clock },
  ) => ({ ...plain, label, value: value === true ? "✓" : Number(value), size: clock }));
  return [...glance.length ? glance : panels.flatMap(chief), ...tracked];
}

export function glanceBar(session: Session, screen: Screen) {
  if (!hasBooks(screen) && !screen.period) return nothing;
  const shown = atAGlance(screen).slice(0, MOST_AT_A_GLANCE);
  const said = shown.some(({ label, value }) => screen.period.includes(`${label} ${value}`));
  return html`
    <button type="button" class="rb-glance" @click=${() => openBooks(session)}>
      <span class=${shown.length || screen.period ? "rb-unseen" : "rb-chip"}>${say("play.books")}</span>
      <span class="rb-chips">
        ${screen.period && !said ? html`<span class="rb-chip"><b>${mild(screen.period)}</b></span>` : nothing}
        ${shown.map(glanceView)}
      </span>
      ${icon("books")}
    </button>
  `;
}

export function openBooks(session: Session): void {
  gameSheet(session, say("play.books"), () => booksView(session, session.screen!));
}

function booksView(session: Session, { trackers, panels }: Screen, after: unknown = nothing): TemplateResult {
  const rows = trackers.length ? html`<div class="rb-panel">${fieldRows(session, trackers)}</div>` : nothing;
  return html`<div class="rb-books">${rows}${panelViews(panels)}${after}</div>`;
}

/** The books beside the action, with what is filled in of the character's sheet. */
export function sideView(session: Session, screen: Screen): TemplateResult {
  // Trackers may be many, and a phone never shows this column.
  if (!WIDE.matches) return booksView(session, { ...screen, trackers: [] });
  const fields = worthReading(session).filter(isFilled);
  const sheet = fields.some(({ form }) => form !== "words")
    ? html`<div class="rb-panel"><p class="rb-label">${say("sheet.title")}</p>${readingView(session, fields)}</div>`
    : nothing;
  return booksView(session, screen, sheet);
}
