/** One walkthrough in a page: a whole Play screen, or one procedure beside its rule. */
import { html, nothing, render, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { button } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { playerView } from "../saves/viewer.ts";
import { say } from "../words.ts";
import { actionView, menuView } from "./actions.ts";
import { glanceBar, sideView } from "./books.ts";
import { errorView, offer } from "./controls.ts";
import type { Screen } from "./data.ts";
import { backUp, backupNote, openGames } from "./games.ts";
import { dueViews } from "./panels.ts";
import { partyView } from "./party.ts";
import { promptView } from "./prompt.ts";
import { type Session, sessionOf } from "./session.ts";
import { storyView } from "./story.ts";
import { toolbarView } from "./toolbar.ts";

export class Walkthrough {
  readonly session: Session;
  readonly action: string;
  /** Whether it offers all of its game's actions. */
  readonly whole: boolean;
  /** Of the procedures on a page, only one shows the game. */
  live: boolean;
  /** Whether it has a button that starts it. */
  offered = true;
  /** What is to start once the action under way has ended: a rolled row is offered only once. */
  private deferred?: () => void;

  /** `name` is "system" or "system/action". One that is `framed` fills the window, and has the page's only bar. */
  constructor(
    readonly element: HTMLElement,
    name: string,
    private onStart: (walkthrough: Walkthrough) => void,
    readonly framed = false,
  ) {
    const [system, ...action] = name.split("/");
    this.session = sessionOf(system);
    this.action = action.join("/");
    this.live = this.whole = !action.length;
    element.replaceChildren();
    element.classList.add("rb-play", "rb-walkthrough");
    element.toggleAttribute("data-framed", framed);
  }

  draw(onlyBusy: boolean): void {
    const { session, element } = this;
    element.setAttribute("aria-busy", String(session.busy));
    if (this.deferred && session.confirmed && !session.busy && !session.pending && !session.screen?.doing) {
      queueMicrotask(this.deferred);
      this.deferred = undefined;
    }
    // Drawing what has not changed would hold up the tap, or its answer's frame.
    if (onlyBusy && this.live && element.hasAttribute("data-live")) return;
    element.toggleAttribute("data-live", this.live);
    render(this.live ? this.liveView() : this.offered ? this.startView() : nothing, element);
  }

  start = (action: string, given?: object): Promise<void> => {
    this.onStart(this);
    return this.session.act({ kind: "start", action, given });
  };

  /** Applies the effects of rolled rows, as soon as the game has come and no other action is under way. */
  async apply(rows: unknown, onSaved: () => void): Promise<void> {
    const { screen, pending, confirmed } = this.session;
    const waits = screen?.doing || pending || !confirmed;
    if (waits) this.deferred = () => this.apply(rows, onSaved);
    if (confirmed) await this.start("apply", { rows });
    else this.onStart(this), this.draw(false);
    if (!waits && !this.session.error) onSaved();
  }

  /** It can be tapped before the engine has come. */
  private startView(): TemplateResult {
    const action = this.session.screen?.actions.find((each) => each.name === this.action);
    const title = action?.title ?? this.element.dataset.title;
    const label = title
      ? say("steps" in this.element.dataset ? "play.start_steps" : "play.start", { action: title })
      : say("play.start_this");
    const waiting = this.session.pending?.action === this.action;
    const start = offer({ ...action, label, main: true, waiting }, () => this.start(this.action));
    return html`<div class="rb-options" data-actions>${start}</div>`;
  }

  private liveView(): TemplateResult {
    const { session } = this;
    const { screen } = session;
    if (!screen) return this.waitingView();
    const { doing } = screen;
    const state = doing ? "asking" : session.recap ? "recap" : "choosing";
    // A new question starts at its top, and one that is being answered keeps its place.
    const turn = session.device ? screen.undo : session.answered;
    const step = `${screen.active} ${doing ? `${doing.action} ${doing.prompt?.title}` : turn}`;
    return html`
      <div class="rb-layout" data-state=${state}>
        <div class="rb-main">
          ${this.offered && screen.party.length ? partyView(session, screen) : nothing}
          ${this.offered ? glanceBar(session, screen) : nothing} ${storyView(session, screen, this.framed)}
          ${keyed(
            step,
            html`
              <div class="rb-stage">
                ${warningsView(session, screen)} ${dueViews(screen.panels)}
                ${doing ? promptView(session, doing) : this.actionsView(screen)}
              </div>
            `,
          )}
        </div>
        ${this.whole
          ? html`<div class="rb-side" tabindex="0" role="group" aria-label=${say("play.books")}>${
            sideView(session, screen)
          }</div>`
          : nothing}
      </div>
      ${toolbarView(session, screen, this.framed)}
    `;
  }

  private waitingView(): TemplateResult {
    const { session } = this;
    const waiting = html`<p class="rb-note" role="status">${say("play.waiting")}</p>`;
    if (!session.error) return html`${this.offered && !this.whole ? this.startView() : nothing}${waiting}`;
    return html`
      ${errorView(session)}
      <div class="rb-options">
        ${button(say("play.retry"), () => session.tap({ kind: "look" }), "main")}
        ${session.device && !playerView() ? button(say("play.games"), () => openGames(session)) : nothing}
      </div>
    `;
  }

  private actionsView(screen: Screen): TemplateResult {
    const { session } = this;
    const due = screen.actions.filter((action) => action.shown && action.due && action.name !== this.action);
    const own = screen.actions.filter((action) => this.offered && action.name === this.action);
    const whole = html`<a class="rb-button" href=${siteUrl(screen.url).href}>${say("play.whole")}</a>`;
    const again = html`
      <div class="rb-pairs">
        ${own.map((action) => actionView(session, action, this.start))} ${own.length && screen.url ? whole : nothing}
      </div>
    `;
    return html`
      <div data-actions tabindex="-1" data-focus>
        <div class="rb-due-actions">${due.map((action) => actionView(session, action, this.start))}</div>
        ${this.whole ? menuView(session, screen, this.start) : again}
      </div>
      ${this.whole && session.device?.save?.record.game && !playerView() ? gameView(session) : nothing}
    `;
  }
}

function gameView(session: Session): TemplateResult {
  return html`
    <div class="rb-game">
      ${button(session.name, () => openGames(session), "quiet")} ${button(
        backupNote(session),
        () => backUp(session),
        "quiet",
      )}
    </div>
  `;
}

function warningsView(session: Session, screen: Screen): TemplateResult {
  const why = session.device?.notSaved;
  const notSaved = (why: string) =>
    html`
      <div class="rb-due" data-alert role="alert">
        <p>${say("play.not_saved", { why })}</p>
        ${button(say("games.export"), () => backUp(session), "main")}
      </div>
    `;
  return html`
    <p class="rb-note" role="status">${session.pending && !session.confirmed
      ? say("play.tap_kept")
      : session.notice}</p>
    ${errorView(session)} ${screen.faults.map((fault) => html`<p class="rb-due" data-alert role="alert">${fault}</p>`)}
    ${why ? notSaved(why) : nothing}
  `;
}
