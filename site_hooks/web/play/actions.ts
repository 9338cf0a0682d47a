/** The actions on offer. Those that are due stand out, and the rest are a quiet list. */
import { html, nothing, type TemplateResult } from "lit-html";
import { mild } from "../components/index.ts";
import { offer } from "./controls.ts";
import type { Action, Screen } from "./data.ts";
import type { Session } from "./session.ts";

type Start = (action: string) => void;

export function actionView(session: Session, action: Action, start: Start): TemplateResult {
  const waiting = !session.confirmed && session.pending?.action === action.name;
  return offer({ ...action, label: action.title, main: action.due, waiting }, () => start(action.name));
}

/** Actions that are closed for one and the same reason go last, with the reason said once. */
export function menuView(session: Session, screen: Screen, start: Start) {
  const actions = screen.actions.filter((action) => action.shown && !action.due);
  const together = ({ closed }: Action) => closed && actions.filter((each) => each.closed === closed).length > 2;
  const ordered = [
    ...actions.filter((action) => !together(action)),
    ...actions.filter(together).map((action) => ({ ...action, group: action.closed, bare: true, folded: false })),
  ];
  return [...new Set(ordered.map((action) => action.group))].map((group) => {
    const members = ordered.filter((action) => action.group === group);
    const list = html`<div class="rb-menu">${members.map((action) => actionView(session, action, start))}</div>`;
    if (members[0].folded) return html`<details class="rb-fold"><summary>${mild(group)}</summary>${list}</details>`;
    return html`${group ? html`<p class="rb-label">${mild(group)}</p>` : nothing}${list}`;
  });
}
