/** Notification banners, and the status line at the page's end. The banners are at the top, clear of the thumb. */
import { html, nothing, render, type TemplateResult } from "lit-html";
import { button, element, iconButton, readLocal, writeLocal } from "../components/index.ts";
import { isRunning } from "../engine/index.ts";
import { onPage } from "../page.ts";
import { content } from "../theme/index.ts";
import { say, type Word } from "../words.ts";
import { detailsButton, openDetails } from "./details.ts";
import { listeners, needsHttps, needsLaptop, state, summary, wantsHomeScreen } from "./state.ts";

const floating = element("rb-ui rb-offline-floating");
const firstLine = element("rb-ui rb-offline-first");
const lastLine = element("rb-ui rb-offline-last");

let sawSaving = false;
let updatePostponed = false;
let goneDismissed = false;

// A walkthrough sets `aria-busy` whenever it is drawn.
const walkthroughs = new MutationObserver(draw);

export function startNotices(): void {
  document.body.append(floating);
  listeners.add(draw);
  onPage(() => {
    content().prepend(firstLine);
    content().append(lastLine);
    draw();
  });
}

function draw(): void {
  if (state.update) walkthroughs.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
  render(html`<div role="status">${bannerView()}</div>${progressView()}`, floating);
  render(hintView(), firstLine);
  render(html`${detailsButton()}${updatePostponed ? updateButton() : nothing}`, lastLine);
}

function bannerView() {
  if (state.laptopGone && !goneDismissed) {
    return notice("offline.gone", button(say("home.title"), state.takeHome!), () => goneDismissed = true);
  }
  if (!state.update || updatePostponed) return nothing;
  return notice(inAction() ? "offline.update_after" : "offline.update", updateButton(), () => updatePostponed = true);
}

function inAction(): boolean {
  return !!document.querySelector("[data-prompt], [data-walkthrough][aria-busy=true]");
}

function updateButton() {
  return inAction() ? nothing : button(say("offline.update_now"), state.update!, "main");
}

/** Until the engine is ready, its own progress stands here. */
function progressView() {
  sawSaving ||= state.report.state === "saving" && isRunning();
  return sawSaving ? html`<span class="rb-offline-progress" aria-hidden="true">${summary()}</span>` : nothing;
}

function hintView() {
  if (state.laptopGone || readLocal("offline:hinted", false)) return nothing;
  const dismiss = () => writeLocal("offline:hinted", true);
  if (needsLaptop()) return notice("offline.laptop_hint", button(say("offline.more"), openDetails), dismiss);
  if (needsHttps()) return notice("offline.http_hint", button(say("offline.more"), openDetails), dismiss);
  return wantsHomeScreen() ? notice("offline.iphone_hint", button(say("offline.how"), openDetails), dismiss) : nothing;
}

function notice(text: Word, action: unknown, dismiss?: () => void): TemplateResult {
  const onTap = () => {
    dismiss!();
    draw();
  };
  const close = dismiss ? iconButton({ name: "close", label: say("offline.dismiss"), onTap }) : nothing;
  return html`<div class="rb-offline-notice"><p>${say(text)}</p>${action}${close}</div>`;
}
