/** Above Material's search hits, the tables among them, each with a button that rolls it from there. */
import { html, render } from "lit-html";
import { button, element, isDoubleTap, lower, raise } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { rollAside } from "./aside.ts";
import { type Roller, rollers, rollLabel, titleOf } from "./pins.ts";

const MOST_FOUND = 4;
/** Where Material's search covers the whole page. */
const FULL_SCREEN = "(width < 60em)";

function place(url: URL): string {
  return url.pathname + url.hash;
}

/** Tables with the words in their title come first, then those in the sections that the search found. */
function matching(all: Roller[], query: string, hits: string[]): Roller[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  const titled = all.filter((roller) => words.every((word) => titleOf(roller).toLowerCase().includes(word)))
    .sort((a, b) => titleOf(a).length - titleOf(b).length);
  const places = all.map((roller) => place(siteUrl(roller.url)));
  const inside = hits.flatMap((hit) => all.filter((_, index) => places[index] === hit));
  return [...new Set([...titled, ...inside])].slice(0, MOST_FOUND);
}

function foundView(roller: Roller) {
  const roll = (event: Event) =>
    isDoubleTap(event) || rollAside({ roller: roller.id }, event.currentTarget as HTMLElement);
  return html`
    <div class="rb-line" role="group" aria-label=${titleOf(roller)}>
      <a href=${siteUrl(roller.url).href}>${titleOf(roller)}</a>
      ${button(rollLabel(roller), roll, "main")}
    </div>
  `;
}

export const searchField = () => document.querySelector<HTMLInputElement>("[data-md-component=search-query]");
const searchToggle = () => document.querySelector<HTMLInputElement>("[data-md-toggle=search]")!;

export function openSearch(): void {
  searchToggle().click();
  if (searchToggle().checked) searchField()!.focus();
}

function closeSearch(): void {
  if (searchToggle().checked) searchToggle().click();
}

export function startSearch(): void {
  const field = searchField();
  const list = document.querySelector(".md-search-result__list");
  if (!field || !list) return;
  const found = element("rb-found md-typeset");
  list.before(found);
  // Material would take these keys for its own hits.
  found.addEventListener("keydown", (event) => ["Enter", "Tab", " "].includes(event.key) && event.stopPropagation());

  searchToggle().addEventListener("change", () => {
    if (!searchToggle().checked) lower(closeSearch);
    else if (matchMedia(FULL_SCREEN).matches) raise(closeSearch);
  });

  const draw = async () => {
    const all = (await rollers()).filter((roller) => !roller.random_row);
    const hits = [...list.querySelectorAll("a")].map((link) => place(new URL(link.href)));
    render(matching(all, field.value, hits).map(foundView), found);
  };
  field.addEventListener("input", draw);
  new MutationObserver(draw).observe(list, { childList: true });
}
