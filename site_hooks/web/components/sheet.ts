/**
 * A sheet that rises from the foot of the screen. One is open at a time.
 *
 * It adds an entry to the history, so that the back button closes it and stays on the page. However it is closed, the
 * entry is taken off again, and Material is not told: it would answer by loading the page anew.
 */
import { html, render } from "lit-html";
import { say } from "../words.ts";
import { iconButton } from "./buttons.ts";
import { DOUBLE_TAP_MS } from "./touch.ts";

export interface Sheet {
  redraw(): void;
  /** Settles once the history is as it was. */
  close(): Promise<void>;
}

let open: HTMLDialogElement | undefined;
let closed = Promise.resolve();
let onClosed = () => {};
let entry: "none" | "pushed" | "leaving" = "none";

addEventListener("popstate", (event) => {
  if (entry === "none") return;
  event.stopImmediatePropagation();
  entry = "none";
  dismiss();
  onClosed();
}, { capture: true });

function dismiss(): void {
  const dialog = open;
  open = undefined;
  dialog?.close();
  dialog?.remove();
  document.dispatchEvent(new Event("rollbook:sheet"));
}

function close(): Promise<void> {
  dismiss();
  if (entry === "pushed") {
    entry = "leaving";
    history.back();
  }
  return closed;
}

function pushEntry(): void {
  if (!open || entry !== "none") return;
  history.pushState(history.state, "");
  entry = "pushed";
  closed = new Promise((resolve) => onClosed = resolve);
}

/** A link is followed only when the sheet's entry is gone, or going back would take two taps. */
async function follow(event: MouseEvent): Promise<void> {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]:not([download], [target])");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  const twin = Object.assign(document.createElement("a"), { href: link.href });
  await close();
  document.body.appendChild(twin).click();
  twin.remove();
}

export function openSheet(title: string, view: () => unknown): Sheet {
  dismiss();
  const dialog = open = Object.assign(document.createElement("dialog"), { className: "rb-sheet md-typeset" });
  const closeThis = () => open === dialog ? close() : Promise.resolve();
  const redraw = () => {
    render(
      html`
        <div class="rb-sheet-head">
          <h2 id="rb-sheet-title" tabindex="-1" autofocus>${title}</h2>
          ${iconButton({ name: "close", label: say("sheet.close"), onTap: closeThis })}
        </div>
        <div class="rb-sheet-body">${view()}</div>
      `,
      dialog,
    );
  };
  dialog.setAttribute("aria-labelledby", "rb-sheet-title");
  dialog.addEventListener("close", closeThis);

  // The second half of the double tap that opened the sheet must not close it, or press anything in it.
  const openedAt = performance.now();
  dialog.addEventListener("click", (event) => {
    const onBackdrop = event.target === dialog;
    if (event.timeStamp - openedAt < DOUBLE_TAP_MS && (onBackdrop || event.detail > 1)) event.stopPropagation();
    else if (onBackdrop) closeThis();
    else follow(event);
  }, { capture: true });
  // Material takes plain letters as shortcuts, and would turn the page behind the sheet.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());

  redraw();
  document.body.appendChild(dialog).showModal();
  document.dispatchEvent(new Event("rollbook:sheet"));
  if (entry === "leaving") closed.then(pushEntry);
  else pushEntry();
  return { redraw, close: closeThis };
}
