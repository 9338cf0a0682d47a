/** Shows how the engine's start is going: a thin bar while it loads, a notice with a retry if it fails. */
import { html, nothing, render } from "lit-html";
import { button, element } from "../components/index.ts";
import { parsed } from "../page.ts";
import { say } from "../words.ts";

export type Status =
  | { state: "loading"; done: number }
  | { state: "ready" }
  | { state: "failed"; text: string; cause?: string; retry?(): void };

const holder = element("rb-ui rb-engine");
// Straight under <body>, where instant navigation leaves it alone.
parsed.then(() => document.body.append(holder));

export function showStatus(status: Status): void {
  const { dataset } = document.documentElement;
  if (dataset.engine !== status.state) dataset.engine = status.state;
  render(view(status), holder);
}

function view(status: Status) {
  if (status.state === "ready") return nothing;
  if (status.state === "loading") {
    const percent = Math.floor(status.done * 100);
    const text = percent < 100 ? say("engine.loading", { percent }) : say("engine.starting");
    return html`
      <label class="rb-engine__loading"><progress max="100" value="${percent}"></progress><span>${text}</span></label>
    `;
  }
  return html`
    <div class="rb-engine__failed" role="alert">
      <p>${status.text} <small>${status.cause}</small></p>
      ${status.retry ? button(say("engine.retry"), status.retry, "main") : nothing}
    </div>
  `;
}
