/** Rolling tables and dice. Taps are heard on the document, so buttons work on every page without being wired up. */
import { isDoubleTap } from "../components/index.ts";
import { onPage } from "../page.ts";
import { mountAside, rollAside } from "./aside.ts";
import { startFoot } from "./foot.ts";
import { openGenerator } from "./screen.ts";
import { startSearch } from "./search.ts";
import { swapWording } from "./settings.ts";
import { dropSpots, markNewest, redrawSpots } from "./spot.ts";
import { mountTables, ROLLER, tableOf } from "./table.ts";
import { finishWaiting } from "./taps.ts";

function onTap(event: MouseEvent): void {
  const button = (event.target as Element).closest<HTMLElement>(
    `button:is(${ROLLER}, [data-dice], [data-span], [data-together])`,
  );
  if (!button || isDoubleTap(event, button)) return;
  const { dice, span, together, title } = button.dataset;
  if (dice) rollAside({ dice }, button);
  else if (span) rollAside({ parts: [JSON.parse(span)] }, button);
  else if (together) openGenerator(title!, JSON.parse(together));
  else tableOf(button).tap(button);
}

function onPress(event: PointerEvent): void {
  const button = (event.target as Element).closest<HTMLElement>(ROLLER);
  if (button) tableOf(button).press(button);
}

export function start(): void {
  document.addEventListener("pointerdown", onPress);
  document.addEventListener("click", onTap);
  document.addEventListener("rollbook:settings", () => {
    swapWording();
    redrawSpots();
  });
  document.addEventListener("rollbook:sheet", markNewest);
  startFoot();
  startSearch();
  onPage(() => {
    dropSpots();
    swapWording();
    mountAside();
    mountTables();
    markNewest();
  });
  finishWaiting();
  // Until now the buttons were hidden, since a tap on them would have been lost.
  document.documentElement.dataset.rolling = "";
}
