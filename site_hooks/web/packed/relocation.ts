/** A page is written for its own place in a served site. This rewrites its addresses for the shell's place. */
import { editJson } from "../theme/packed.ts";
import { addressOf, contents, pageAt, pathOf, root } from "./addresses.ts";

const LINKS = { href: "[href]", src: "[src]", poster: "[poster]", data: "object[data]" };

export function relocate(html: string, page: number): Document {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  const resolve = (link: string) => {
    const prefix = contents.prefixes.find((prefix) => link.startsWith(prefix) && !link.startsWith(`${prefix}/`));
    if (prefix) return new URL(`./${link.slice(prefix.length)}`, root).href;
    return /^(#|\/\/|[a-z][\w+.-]*:)/i.test(link.trim()) ? link : new URL(link, root + pathOf(page)).href;
  };
  const rewrite = (selector: string, name: string, change: (value: string) => string) => {
    for (const each of parsed.querySelectorAll(selector)) each.setAttribute(name, change(each.getAttribute(name)!));
  };
  for (const [name, selector] of Object.entries(LINKS)) rewrite(selector, name, resolve);
  rewrite("[srcset]", "srcset", (set) => set.replace(/(?<=^\s*|,\s+)\S+/g, resolve));
  rewrite("[style*='url(']", "style", (style) => style.replace(/(?<=url\(["']?)[^"')]+/g, resolve));
  rewrite(":is(a, link)[href^='file:']", "href", throughShell);
  // No file passes a check of its origin, and a folder cannot be installed.
  for (const each of parsed.querySelectorAll("[href^='file:'], [src^='file:']")) {
    for (const name of ["integrity", "crossorigin"]) each.removeAttribute(name);
  }
  parsed.querySelectorAll("link[rel=manifest]").forEach((link) => link.remove());
  editJson(parsed, "rollbook-config", () => ({ root: root.href, packed: true }));
  return parsed;
}

/** A link to a page, as an address of the shell. Any other link stays as it is. */
export function throughShell(href: string): string {
  const page = pageAt(href);
  return page < 0 ? href : addressOf(page) + new URL(href).hash;
}
