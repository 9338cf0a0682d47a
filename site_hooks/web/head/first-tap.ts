/**
 * A Roll button answers as soon as it is painted, while page.js is still on its way. The head's script picks one of the
 * throws that the build listed, and lights its row. `tables/` then takes the tap over, with that same throw.
 */

const BUTTON = "button[data-early]";

export function answerFirstTaps(): void {
  const { dataset } = document.documentElement;
  dataset.firstTaps = "";
  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>(BUTTON);
    const table = button?.closest("[data-roll-table]");
    if (!button || !table || "rolling" in dataset || table.querySelector("[data-thrown]")) return;
    const [, , row] = (button.dataset.thrown = takeThrow(button)).split(":");
    const lit = table.querySelectorAll(`[data-row~="${button.dataset.rows}.${parseInt(row)}"]`);
    lit.forEach((each) => each.setAttribute("aria-current", "true"));
    lit[0]?.scrollIntoView({ block: "nearest" });
  });
}

/** The buttons that were tapped before page.js came. */
export function firstTaps(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(`${BUTTON}[data-thrown]`)];
}

/** The throw that the button's first tap has shown, or else a new one. */
export function takeThrow({ dataset }: HTMLElement): string {
  const throws = dataset.early!.split(" ");
  const thrown = dataset.thrown ?? throws[randomBelow(throws.length)];
  delete dataset.thrown;
  return thrown;
}

function randomBelow(bound: number): number {
  const [word] = crypto.getRandomValues(new Uint32Array(1));
  // The words above the last whole multiple would favour the first throws.
  return word < 2 ** 32 - 2 ** 32 % bound ? word % bound : randomBelow(bound);
}
