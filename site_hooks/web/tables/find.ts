/** Finds tables by name, and rolls them from there: above the hits of the theme's search, or else in a sheet. */
import { html, render } from "lit-html";
import { button, element, isDoubleTap, lower, mild, openSheet, raise } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { type Search, search } from "../theme/index.ts";
import { say } from "../words.ts";
import { rollFloating } from "./floating.ts";
import { type Roller, rollers, rollLabel, titleOf } from "./rollers.ts";

const MOST_ABOVE_HITS = 4;
const MOST_IN_SHEET = 30;

let themeSearch: Search | undefined;

const place = (url: URL) => url.pathname + url.hash;
const sureRollers = async () => (await rollers()).filter((roller) => roller.sure);

/** Those with every word of the query in their title, the closest first. */
function titled(all: Roller[], query: string): Roller[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  return all.map((roller) => ({ roller, title: titleOf(roller).toLowerCase() }))
    .filter(({ title }) => words.every((word) => title.includes(word)))
    .sort((a, b) => a.title.length - b.title.length)
    .map(({ roller }) => roller);
}

function foundView(roller: Roller) {
  const roll = (event: Event) =>
    isDoubleTap(event) || rollFloating({ roller: roller.id }, event.currentTarget as HTMLElement);
  return html`
    <div class="rb-line" role="group" aria-label=${titleOf(roller)}>
      <a href=${siteUrl(roller.url).href}>${titleOf(roller)}</a>
      ${button(rollLabel(roller), roll, "main")}
    </div>
  `;
}

export async function openFind(): Promise<void> {
  if (themeSearch) {
    // It may have been asked for from a sheet, behind which the page is inert.
    await closeSheet();
    return themeSearch.open();
  }
  let query = "";
  let all: Roller[] | undefined = undefined;
  const onInput = (event: Event) => {
    query = (event.target as HTMLInputElement).value;
    sheet.redraw();
  };
  const sheet = openSheet(say("find.title"), () => {
    const found = all && (query.trim() ? titled(all, query) : all).slice(0, MOST_IN_SHEET);
    return html`
      <div class="rb-line rb-typed"><input type="search" aria-label=${say("find.title")} @input=${onInput}></div>
      <div class="rb-found">
        ${found?.length
          ? found.map(foundView)
          : html`<p class="rb-note">${say(found ? "find.none" : "roll.loading")}</p>`}
      </div>
    `;
  });
  document.querySelector<HTMLElement>("dialog[open] input")!.focus();
  all = await sureRollers();
  sheet.redraw();
}

function closeSheet(): Promise<unknown> | undefined {
  const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
  if (!dialog) return;
  dialog.close();
  return new Promise((resolve) => document.addEventListener("rollbook:sheet", resolve, { once: true }));
}

export function startFind(): void {
  themeSearch = search();
  if (!themeSearch) return;
  const { field, hits, close, onToggle } = themeSearch;
  const found = element("rb-found rb-ui");
  hits.before(found);
  // The theme would take these keys for its own hits, or close the search.
  found.addEventListener("keydown", (event) => ["Enter", "Tab", " "].includes(event.key) && event.stopPropagation());
  field.addEventListener("keydown", (event) => {
    const first = found.querySelector("button") ?? hits.querySelector("a");
    if (event.key !== "Tab" || event.shiftKey || !first) return;
    event.preventDefault();
    event.stopPropagation();
    first.focus();
  });
  onToggle((coversPage) => coversPage ? raise(close) : lower(close));

  let places: string[] | undefined;
  const draw = async () => {
    softenHits(hits);
    const all = await sureRollers();
    places ??= all.map((roller) => place(siteUrl(roller.url)));
    const inside = [...hits.querySelectorAll("a")].slice(0, MOST_IN_SHEET).map((link) => place(new URL(link.href)))
      .flatMap((hit) => all.filter((_, index) => places![index] === hit));
    render([...new Set([...titled(all, field.value), ...inside])].slice(0, MOST_ABOVE_HITS).map(foundView), found);
  };
  field.addEventListener("input", draw);
  new MutationObserver(draw).observe(hits, { childList: true });
  document.addEventListener("rollbook:settings", () => field.value && draw());
}

/** The theme's index holds the book's own wording. */
function softenHits(hits: Element): void {
  // A phrase may run across the marks around the words that were searched for.
  for (const holder of new Set([...hits.querySelectorAll("mark")].map((mark) => mark.parentElement!))) {
    if (mild(holder.textContent!) === holder.textContent) continue;
    for (const mark of holder.querySelectorAll(":scope > mark")) mark.replaceWith(...mark.childNodes);
    holder.normalize();
  }
  const texts = document.createTreeWalker(hits, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode as Text;
    if (mild(text.data) !== text.data) text.data = mild(text.data);
  }
}
