/** Material in a book that runs from a folder, where its own instant navigation cannot work. */
import { material } from "./navigation.ts";

const CHANGING = ["announce", "container", "header-topic", "skip", "tabs"].map((name) => `[data-md-component=${name}]`);
const NEIGHBOURS = "link[rel=prev], link[rel=next]";

/** For the first page only, since Material reads its settings once. `search` is the source of its search's worker. */
export function prepareTheme(page: Document, root: URL, search: string): void {
  editJson(page, "__config", ({ features = [] }: { features?: string[] }) => ({
    base: root.href,
    search: URL.createObjectURL(new Blob([search], { type: "text/javascript" })),
    features: features.filter((feature) => !feature.startsWith("navigation.instant")),
  }));
  for (const script of page.head.querySelectorAll("script")) {
    script.text = script.text.replace(/^__md_scope=new URL\("[^"]*"/, '__md_scope=new URL("."');
    // Material's own offline plugin adds this, which takes the place of `Worker` and cannot run the engine.
    if (script.src.includes("iframe-worker")) script.remove();
  }
}

/** Under another theme, the browser loads the shell again for each page. */
export function canChangeInPlace(): boolean {
  return Boolean(material.document$ && material.location$);
}

/** On this, the menu and the search close. */
export function announceAddress(url: URL): void {
  material.location$!.next(url);
}

export function changeInPlace(next: Document): void {
  for (const selector of CHANGING) {
    const html = next.querySelector(selector)?.outerHTML;
    // In a fragment made this way, scripts run.
    if (html) document.querySelector(selector)?.replaceWith(document.createRange().createContextualFragment(html));
  }
  document.title = next.title;
  document.head.querySelectorAll(NEIGHBOURS).forEach((link) => link.remove());
  document.head.append(...next.head.querySelectorAll(NEIGHBOURS));
  material.document$!.next(document);
}

/** Change some of the settings in a page's JSON script, if it has that script. */
export function editJson<Settings>(page: Document, id: string, changes: (settings: Settings) => object): void {
  const script = page.getElementById(id);
  if (!script) return;
  const settings = JSON.parse(script.textContent);
  script.textContent = JSON.stringify({ ...settings, ...changes(settings) }).replaceAll("<", "\\u003c");
}
