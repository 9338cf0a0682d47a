import { say } from "../words.ts";
import { element } from "./element.ts";

const NOTICE_MS = 2500;

/** The layer on top: everything outside an open dialog is inert. */
export function topLayer(): HTMLElement {
  return document.querySelector("dialog[open]") ?? document.body;
}

/** A brief notice, seen and spoken. */
export function tell(text: string): void {
  document.querySelector(".rb-notice")?.remove();
  const notice = element("rb-notice");
  notice.setAttribute("role", "status");
  topLayer().append(notice);
  // A screen reader speaks only what changes in a region that it already knows.
  requestAnimationFrame(() => notice.textContent = text);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** A tap's handler that says what went wrong. */
export function orTell(work: () => Promise<unknown>): () => Promise<unknown> {
  return () => work().catch((error) => tell(error.message));
}

/** Copies by the old command, which unlike `navigator.clipboard` also works on a plain-HTTP table network. */
export function copyText(text: string): void {
  const focused = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "rb-unseen",
  });
  field.style.position = "fixed";
  topLayer().appendChild(field).select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  tell(say(copied ? "share.copied" : "share.not_copied"));
}

/** Offers `text` to the device's other apps, or copies it where that cannot be done. */
export async function shareText(text: string): Promise<void> {
  try {
    await navigator.share({ text });
  } catch (error) {
    if ((error as Error).name !== "AbortError") copyText(text);
  }
}
