/**
 * The script of a packed book's index.html. It writes out the page that the address names, while the browser is still
 * parsing, so that page starts just as it would on a server.
 */
import { carrierOf, contents, pageAt } from "./addresses.ts";
import type { Carrier } from "./cargo.ts";
import { rehome, rehomeMaterial } from "./rehoming.ts";
import { turnPagesFrom } from "./turning.ts";

const first = pageAt(location.href);

function writePage(): void {
  const [html, search] = [...document.querySelectorAll<Carrier>("script[src]")].map((script) => script.cargo);
  if (!html) {
    return document.write(Object.assign(document.createElement("p"), { textContent: contents.missing }).outerHTML);
  }
  const page = rehome(html, first);
  rehomeMaterial(page, search ?? "");
  turnPagesFrom(first);
  document.write(page.documentElement.outerHTML);
}

Object.assign(document.currentScript!, { id: "rollbook-shell", writePage });
document.write(
  `<script src="${carrierOf(first)}"></script><script src="rollbook/search.js"></script>`,
  `<script>document.getElementById("rollbook-shell").writePage()</script>`,
);
