/** Every page shows at one file, as `index.html?page=town/gate/`, because Firefox keeps storage for each file apart. */

/** What `packing/shell.py` tells the shell. */
interface Contents {
  /** Each page's path from the root. The first is the home page. */
  pages: string[];
  /** How a link from the site's root may start, longest first: its address, its path, or a slash. */
  prefixes: string[];
  /** What to say when the other files are not there. */
  missing: string;
}

export const contents: Contents = JSON.parse(document.getElementById("rollbook-contents")!.textContent!);
export const root = new URL(".", location.href);
const shell = location.href.split(/[?#]/)[0];

/** The number of the page that a link leads to, be it to the page's own file or to the shell. -1 if to no page. */
export function pageAt(href: string): number {
  const url = new URL(href);
  const [file] = url.href.split(/[?#]/);
  if (!file.startsWith(root.href)) return -1;
  const path = file.slice(root.href.length).replace(/(^|\/)index\.html$/, "$1");
  if (!path || file === shell) return Math.max(0, contents.pages.indexOf(url.searchParams.get("page")!));
  // Unlike decodeURIComponent, this takes a stray "%".
  const name = new URLSearchParams(`name=${path.replace(/[+&]/g, encodeURIComponent)}`).get("name");
  return contents.pages.findIndex((page) => page === name || page === `${name}/` || page === `${name}.html`);
}

/** The page's path, as it is written in an address. */
export function pathOf(page: number): string {
  return contents.pages[page].split("/").map(encodeURIComponent).join("/");
}

export function addressOf(page: number): string {
  return page ? `${shell}?page=${pathOf(page)}` : shell;
}

export function wrapperOf(page: number): string {
  return `${root}rollbook/pages/${page}.js`;
}
