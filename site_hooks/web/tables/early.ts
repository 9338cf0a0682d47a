/** A throw made before the engine is ready: one of the equally likely throws that the build had the engine list. */
import { html, nothing, type TemplateResult } from "lit-html";
import { type Die, facesView, figure } from "../components/index.ts";
import { takeThrow } from "../head/first-tap.ts";
import { say } from "../words.ts";
import type { RollTap } from "./history.ts";

export interface Early {
  faces: Die[];
  /** Left out under a modifier, which only the engine applies. */
  total?: number;
  row?: number;
  /** The row leads to no further roll. */
  whole?: boolean;
}

/** `button` is the data of a Roll button. */
export function throwEarly(button: DOMStringMap, modifier: number): Early | undefined {
  if (!button.early) return;
  const [shown, total, row] = takeThrow(button).split(":");
  const kinds = button.kinds!.split(" ");
  const faces = shown.split(",").map((face, index) => ({ kind: kinds[index] ?? kinds[0], face: Number(face) }));
  if (modifier) return { faces };
  return { faces, total: Number(total), row: row ? parseInt(row) : undefined, whole: /\d$/.test(row) };
}

/** What is known of a tap that the engine has not yet seen. `words` are its row's, as the page has them. */
export function earlyView(
  { early, modifier, count }: Pick<RollTap, "early" | "modifier" | "count">,
  words: string,
): TemplateResult {
  const unfinished = html`<p class="rb-note rb-waiting">${say(early ? "roll.unfinished" : "roll.waiting")}</p>`;
  if (!early) return unfinished;
  return html`
    <div class="rb-result">
      <div class="rb-throw">
        ${facesView({ faces: early.faces, modifiers: modifier ? [["", modifier]] : [] })}
        <span class="rb-sum"><span class="rb-note">=</span> ${early.total === undefined
          ? "…"
          : figure(early.total)}</span>
      </div>
      <p class="rb-words">${words}</p>
      ${early.whole && count === 1 ? nothing : unfinished}
    </div>
  `;
}
