/**
 * The script of a packed book's index.html. It writes out the page that the address names, while the browser is still
 * parsing, so that page starts just as it would on a server.
 */
import { prepareTheme } from "../theme/packed.ts";
import { contents, pageAt, root, wrapperOf } from "./addresses.ts";
import { startNavigation } from "./navigation.ts";
import { relocate } from "./relocation.ts";
import type { Wrapper } from "./wrapped.ts";

const first = pageAt(location.href);

function writePage(): void {
  const [html, search] = [...document.querySelectorAll<Wrapper>("script[src]")].map((script) => script.wrapped);
  if (!html) {
    return document.write(Object.assign(document.createElement("p"), { textContent: contents.missing }).outerHTML);
  }
  const page = relocate(html, first);
  prepareTheme(page, root, search ?? "");
  startNavigation(first);
  document.write(page.documentElement.outerHTML);
}

Object.assign(document.currentScript!, { id: "rollbook-shell", writePage });
document.write(
  `<script src="${wrapperOf(first)}"></script><script src="rollbook/search.js"></script>`,
  `<script>document.getElementById("rollbook-shell").writePage()</script>`,
);
