/**
 * A Roll button answers as soon as it is painted, while page.js is still on its way. The head's script picks one of the
 * throws that the build listed, and lights its row. `tables/` then takes the tap over, with that same throw.
 */
import { config } from "../config.ts";

/** A tap that page.js has yet to take over. `dataset` is its button's, with the throw that was shown. */
interface FirstTap {
  dataset: DOMStringMap;
  spot: string;
  edition?: string;
}

// In the tab's own storage, so that the next page finishes a tap and another tab does not.
const KEY = `rollbook:${config.id}:first-taps`;

export function answerFirstTaps(): void {
  const { dataset } = document.documentElement;
  dataset.firstTaps = "";
  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("button[data-early]");
    const table = button?.closest<HTMLElement>("[data-roll-table]");
    if (!button || !table || "rolling" in dataset || table.querySelector("[data-thrown]")) return;
    const [, , row] = (button.dataset.thrown = takeThrow(button.dataset)).split(":");
    const lit = table.querySelectorAll(`[data-row~="${button.dataset.rows}.${parseInt(row)}"]`);
    lit.forEach((each) => each.setAttribute("aria-current", "true"));
    lit[0]?.scrollIntoView({ block: "nearest" });
    const tap = { dataset: { ...button.dataset }, spot: table.dataset.rollTable!, edition: table.dataset.edition };
    changeStored((taps) => [...taps, tap]);
  });
}

export function takeFirstTaps(): FirstTap[] {
  return changeStored(() => []);
}

/** Gives the taps as they were. Where storage is refused, a tap lasts only as long as its page. */
function changeStored(change: (taps: FirstTap[]) => FirstTap[]): FirstTap[] {
  try {
    const taps = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
    sessionStorage.setItem(KEY, JSON.stringify(change(taps)));
    return taps;
  } catch {
    return [];
  }
}

/** The throw that a button's first tap has shown, or else a new one. */
export function takeThrow(dataset: DOMStringMap): string {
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
