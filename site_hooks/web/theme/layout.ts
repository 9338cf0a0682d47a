/** Where things are in the theme's page. */

/** Selects the page's content. The build marks it wherever the theme is not Material. */
export const CONTENT = "[data-rb-content], .md-content";

export function content(): HTMLElement {
  return document.querySelector<HTMLElement>(CONTENT) ?? document.body;
}

/** How far down the screen the theme's header reaches, if it stays there as the page scrolls. */
export function headerBottom(): number {
  const header = document.querySelector(".md-header") ?? document.elementsFromPoint(innerWidth / 2, 1).find(isHeader);
  return Math.max(0, header?.getBoundingClientRect().bottom ?? 0);
}

function isHeader(element: Element): boolean {
  const stays = /fixed|sticky/.test(getComputedStyle(element).position);
  return stays && element.clientHeight < innerHeight / 3 && !element.closest("[class*=rb-]");
}

/** What scrolls a wide table sideways to `cell`: the theme's wrapper, or the table itself. */
export function sideScroller(cell: Element): Element | undefined {
  for (let box = cell.parentElement; box && box !== document.body; box = box.parentElement) {
    if (box.scrollWidth > box.clientWidth && /auto|scroll/.test(getComputedStyle(box).overflowX)) return box;
  }
}

/** Material holds the page still for a moment after its search closes, and a jump to a heading would be lost. */
export async function scrollUnlocked(): Promise<void> {
  while (document.body.hasAttribute("data-md-scrolllock")) await new Promise(requestAnimationFrame);
}

/** Themes take plain letters as shortcuts, and would turn the page under whoever types in `element`. */
export function hideKeysFromTheme(element: Element): void {
  element.addEventListener("keydown", (event) => event.stopPropagation());
}
