/** One walkthrough in a page: a whole Play screen, or one procedure beside its rule. */
import { html, nothing, render, type TemplateResult } from "lit-html";
import { button } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { say } from "../words.ts";
import { errorView, grouped, offer } from "./controls.ts";
import type { Action, Screen } from "./data.ts";
import { backUp, openGames } from "./games.ts";
import { booksView, dueViews } from "./panels.ts";
import { partyView } from "./party.ts";
import { promptView } from "./prompt.ts";
import { type Session, sessionOf } from "./session.ts";
import { entriesView, linesView, standing } from "./story.ts";
import { backupNote, toolsView } from "./tools.ts";

const STORY = 3;

export class Walkthrough {
  readonly session: Session;
  /** Empty on a Play screen. */
  readonly action: string;
  /** A list of steps is its own system, and needs less around it. */
  readonly small: boolean;
  /** Of the procedures on a page, only one shows the game. */
  live = false;

  constructor(readonly element: HTMLElement, private onStart: (walkthrough: Walkthrough) => void) {
    const name = element.dataset.walkthrough!;
    this.small = name.includes("#");
    const [system, action = ""] = this.small ? [name] : name.split("/");
    this.session = sessionOf(system);
    this.action = action;
    element.replaceChildren();
    element.classList.add("rb-play");
  }

  draw(): void {
    const { session, element } = this;
    element.setAttribute("aria-busy", String(session.busy));
    element.toggleAttribute("data-live", this.live);
    render(this.live ? this.liveView() : this.startView(), element);
  }

  private start(action: string): void {
    this.onStart(this);
    this.session.act(() => {
      const { doing } = this.session.screen!;
      if (doing && doing.action !== action) this.session.notice = say("play.finish_first", { action: doing.title });
      return doing ? { kind: "look" } : { kind: "start", action };
    });
  }

  private actionView = (action: Action, main = action.due) =>
    offer({ ...action, label: action.title, main }, () => this.start(action.name));

  /** It can be tapped before the engine has said what it is called. */
  private startView() {
    const action = this.session.screen?.actions.find((each) => each.name === this.action);
    const label = action ? say("play.start", { action: action.title }) : say("play.start_this");
    return html`<div class="rb-options">${
      offer({ ...action, label, main: true }, () => this.start(this.action))
    }</div>`;
  }

  private liveView(): TemplateResult {
    const { session } = this;
    const { screen } = session;
    if (!screen) {
      const games = html`<div class="rb-options">${button(say("play.games"), () => openGames(session))}</div>`;
      return session.error ? html`${errorView(session)}${games}` : html`<p class="rb-note">${say("play.waiting")}</p>`;
    }
    const whole = !this.action && !this.small;
    const books = this.action ? nothing : booksView(screen.panels);
    const due = screen.actions.filter((action) => action.shown && action.due && action.name !== this.action);
    const told = screen.doing
      ? html`${dueViews(screen.panels)} ${storyView(session, screen)}`
      : html`${storyView(session, screen)} ${dueViews(screen.panels)}`;
    return html`
      ${whole ? this.gameView() : nothing} ${screen.party.length ? partyView(session, screen) : nothing}
      ${screen.doing ? books : nothing}
      <div class="rb-stage">
        <div aria-live="polite">${told}</div>
        ${warningsView(session, screen)}
        ${screen.doing ? promptView(session, screen.doing) : html`
          <div class="rb-options" tabindex="-1" data-focus>${due.map((action) => this.actionView(action))}</div>
        `}
      </div>
      ${screen.doing
        ? nothing
        : this.action
        ? this.afterView(screen)
        : html`<div class="rb-spread"><div>${this.menuView(screen)}</div>${books}</div>`}
      ${toolsView(session, screen)}
    `;
  }

  /** Actions that are closed for one and the same reason go last, with the reason said once. */
  private menuView(screen: Screen) {
    const actions = screen.actions.filter((action) => action.shown && !action.due);
    const together = ({ closed }: Action) => closed && actions.filter((each) => each.closed === closed).length > 2;
    const ordered = [
      ...actions.filter((action) => !together(action)),
      ...actions.filter(together).map((action) => ({ ...action, group: action.closed, bare: true })),
    ];
    return grouped(ordered, (action) => this.actionView(action), "rb-actions");
  }

  private gameView(): TemplateResult {
    const { session } = this;
    return html`
      <div class="rb-game">
        ${button(session.save!.record.name, () => openGames(session), "quiet")}
        ${session.save!.record.game ? button(backupNote(session), () => backUp(session), "quiet") : nothing}
      </div>
    `;
  }

  private afterView(screen: Screen): TemplateResult {
    const own = screen.actions.filter((action) => action.name === this.action);
    return html`
      <div class="rb-actions">
        ${own.map((action) => this.actionView(action))}
        ${screen.url ? html`<a class="rb-button" href=${siteUrl(screen.url).href}>${say("play.whole")}</a>` : nothing}
      </div>
    `;
  }
}

function storyView(session: Session, { doing, player_view }: Screen): TemplateResult {
  const entries = standing(session.recent, player_view);
  const fresh = entries.filter((entry) => entry.number > session.since);
  const recap = session.recap && entries.length > 0;
  const shown = recap ? entries : fresh.length || doing ? fresh : entries.slice(-1);
  return html`
    ${recap ? html`<p class="rb-recap">${say("play.recap")}</p>` : nothing} ${entriesView(shown.slice(-STORY))}
    ${doing ? linesView(doing.who, doing.title, doing.lines) : nothing}
  `;
}

function warningsView(session: Session, screen: Screen): TemplateResult {
  const notSaved = html`
    <div class="rb-due" data-alert role="alert">
      <p>${say("play.not_saved", { why: session.notSaved })}</p>
      ${button(say("games.export"), () => backUp(session), "main")}
    </div>
  `;
  return html`
    <p class="rb-note" role="status">${session.notice}</p>
    ${errorView(session)} ${screen.faults.map((fault) => html`<p class="rb-due" data-alert role="alert">${fault}</p>`)}
    ${session.notSaved ? notSaved : nothing}
  `;
}
