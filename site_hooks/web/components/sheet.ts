/** A sheet that rises from the foot of the screen. The document hears "rollbook:sheet" as one comes or goes. */
import { html, render } from "lit-html";
import { hideKeysFromTheme } from "../theme/index.ts";
import { say } from "../words.ts";
import { iconButton } from "./buttons.ts";
import { element } from "./element.ts";
import { lower, raise } from "./layers.ts";
import { DOUBLE_TAP_MS } from "./touch.ts";

export interface Sheet {
  redraw(): void;
  /** Settles once the history is as it was. */
  close(): Promise<void>;
}

/** While it is open, its `redraw` is one of the `listeners`. */
export function openSheet(title: string | (() => string), view: () => unknown, listeners?: Set<() => void>): Sheet {
  const dialog = element("rb-sheet rb-ui", "dialog");
  const dismiss = () => {
    dialog.close();
    dialog.remove();
    listeners?.delete(redraw);
    document.dispatchEvent(new Event("rollbook:sheet"));
  };
  const close = () => lower(dismiss);
  const redraw = () => {
    render(
      html`
        <div class="rb-sheet-head">
          <h2 id="rb-sheet-title" tabindex="-1" autofocus>${typeof title === "string" ? title : title()}</h2>
          ${iconButton({ name: "close", label: say("sheet.close"), onTap: close })}
        </div>
        <div class="rb-sheet-body">${view()}</div>
      `,
      dialog,
    );
  };
  dialog.setAttribute("aria-labelledby", "rb-sheet-title");
  dialog.addEventListener("close", close);

  // The second half of the double tap that opened the sheet must not close it, or press anything in it.
  let unsettledUntil = performance.now() + DOUBLE_TAP_MS;
  dialog.addEventListener("click", (event) => {
    const onBackdrop = event.target === dialog;
    if (event.timeStamp < unsettledUntil && (onBackdrop || event.detail > 1)) event.stopPropagation();
    else if (onBackdrop) close();
    unsettledUntil = 0;
  }, { capture: true });
  hideKeysFromTheme(dialog);

  raise(dismiss);
  listeners?.add(redraw);
  redraw();
  document.body.appendChild(dialog).showModal();
  document.dispatchEvent(new Event("rollbook:sheet"));
  return { redraw, close };
}
