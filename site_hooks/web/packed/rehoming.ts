/** A page is written for its own place in the site. This makes it fit to show at the shell's. */
import { addressOf, pageAt, pathOf, root } from "./addresses.ts";

const LINKS = { href: "[href]", src: "[src]", poster: "[poster]", data: "object[data]" };

export function rehome(html: string, page: number): Document {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  const resolve = (link: string) => {
    if (/^(#|\/\/|[a-z][\w+.-]*:)/i.test(link.trim())) return link;
    return new URL(link.replace(/^\//, root.href), root + pathOf(page)).href;
  };
  const rewrite = (selector: string, name: string, change: (value: string) => string) => {
    for (const each of parsed.querySelectorAll(selector)) each.setAttribute(name, change(each.getAttribute(name)!));
  };
  for (const [name, selector] of Object.entries(LINKS)) rewrite(selector, name, resolve);
  rewrite("[srcset]", "srcset", (set) => set.replace(/(?<=^\s*|,\s+)\S+/g, resolve));
  rewrite("[style*='url(']", "style", (style) => style.replace(/(?<=url\(["']?)[^"')]+/g, resolve));
  rewrite(":is(a, link)[href^='file:']", "href", throughShell);
  editSettings(parsed, "rollbook-config", { root: root.href });
  return parsed;
}

/** A link to a page, as an address of the shell. Any other link stays as it is. */
export function throughShell(href: string): string {
  const page = pageAt(href);
  return page < 0 ? href : addressOf(page) + new URL(href).hash;
}

/** For the first page only, since Material reads its settings once. `search` is the source of its search's worker. */
export function rehomeMaterial(parsed: Document, search: string): void {
  const worker = URL.createObjectURL(new Blob([search], { type: "text/javascript" }));
  editSettings(parsed, "__config", { base: root.href, search: worker });
  for (const script of parsed.head.querySelectorAll("script")) {
    script.text = script.text.replace(/^__md_scope=new URL\("[^"]*"/, '__md_scope=new URL("."');
    // Material's own offline plugin adds this, which takes the place of `Worker` and cannot run the engine.
    if (script.src.includes("iframe-worker")) script.remove();
  }
}

function editSettings(parsed: Document, id: string, changes: object): void {
  const script = parsed.getElementById(id);
  if (!script) return;
  script.textContent = JSON.stringify({ ...JSON.parse(script.textContent), ...changes }).replaceAll("<", "\\u003c");
}
