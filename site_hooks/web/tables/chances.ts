/** The engine's exact odds, as a list of rows or a small chart of totals. */
import { html, nothing, render, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { element, figure, mild } from "../components/index.ts";
import { say } from "../words.ts";
import { POOL_SIZE, requestOdds, type RollRequest } from "./rolling.ts";

interface Chance {
  min: number | null;
  /** Exact, such as "1/36". */
  chance: string;
  share: number;
  /** Only a table's rows have it. */
  text?: string;
}

export interface Chances {
  chances: Chance[];
  left_over?: Chance;
  mean?: number;
  error?: string;
}

/** Bars stand apart only while there is room between them. */
const MOST_APART = 60;
const LONGEST_FRACTION = 13;

export async function requestChances(request: RollRequest): Promise<Chances> {
  const reply = await requestOdds<Chances>(request);
  if (!("needs_name" in reply)) return { chances: [], ...reply };
  const name = reply.needs_name;
  return { chances: [], error: name === POOL_SIZE ? say("chances.needs_pool") : say("chances.needs_name", { name }) };
}

/** Never 0% for what can happen, nor 100% for what can fail to. */
function percent(share: number, certain = false): string {
  const format = (value: number) =>
    value.toLocaleString(document.documentElement.lang || undefined, { style: "percent", maximumFractionDigits: 1 });
  if (certain || (0.001 <= share && share <= 0.999)) return format(share);
  return share < 0.5 ? `<${format(0.001)}` : `>${format(0.999)}`;
}

export function chanceText({ share, chance }: Chance): string {
  return percent(share, chance.endsWith("/1"));
}

/** `inRows` where the table itself shows each row's chance. */
export function chancesView(odds: Chances | null, inRows: boolean): TemplateResult {
  if (!odds) return html`<p class="rb-note">${say("roll.loading")}</p>`;
  if (odds.error) return html`<p class="rb-error" role="alert">${odds.error}</p>`;
  const { chances, left_over: rest, mean } = odds;
  const leftOver = rest && html`<p class="rb-note">${say("chances.left_over", { chance: chanceText(rest) })}</p>`;
  if (mean !== undefined) return html`${guard([odds], () => chart(odds, mean))}${leftOver}`;
  const rows = inRows ? [] : chances;
  return html`
    ${rows.map((row) =>
      html`<p class="rb-odds-row"><span class="rb-chance">${chanceText(row)}</span> ${mild(row.text!)}</p>`
    )}
    ${leftOver ?? nothing}
  `;
}

/** A bar for each total. A slider lies over them, so that a thumb, a keyboard or a screen reader can pick one. */
function chart({ chances, left_over: rest }: Chances, mean: number): HTMLElement {
  const holder = element("rb-chart");
  const tallest = chances.reduce((best, { share }, index) => share > chances[best].share ? index : best, 0);
  const width = chances.length > MOST_APART ? 1 : 0.8;
  const bar = (index: number) =>
    `M${index + (1 - width) / 2} 1h${width}v${-chances[index].share / chances[tallest].share}h${-width}z`;
  const bars = chances.map((_, index) => bar(index)).join("");

  const draw = (index: number) => {
    const picked = chances[index];
    const orMore = chances.slice(index).reduce((sum, { share }) => sum + share, 0);
    const reading = say("chances.total", {
      total: figure(picked.min!),
      chance: chanceText(picked) + (picked.chance.length > LONGEST_FRACTION ? "" : ` (${picked.chance})`),
      more: percent(orMore, index === 0 && !rest),
    });
    render(
      html`
        <div>
          <svg viewBox="0 0 ${chances.length} 1" preserveAspectRatio="none" aria-hidden="true">
            <path d=${bars} />
            <path class="rb-picked" d=${bar(index)} />
          </svg>
          <input type="range" min="0" max=${chances.length - 1} .value=${String(index)} aria-label=${say(
            "tools.chances",
          )}
            aria-valuetext=${reading} @input=${(event: Event) =>
              draw((event.target as HTMLInputElement).valueAsNumber)}>
        </div>
        <p class="rb-note">
          <span>${figure(chances[0].min!)}</span>
          <span>${say("chances.mean", { mean: figure(Number(mean.toFixed(2))) })}</span>
          <span>${figure(chances.at(-1)!.min!)}</span>
        </p>
        <p>${reading}</p>
      `,
      holder,
    );
  };
  draw(tallest);
  return holder;
}
