/** Rolling tables and dice. Taps are heard on the document, so buttons work on every page without being wired up. */
import { isDoubleTap } from "../components/index.ts";
import { ready } from "../engine/index.ts";
import { onPage } from "../page.ts";
import { startFind } from "./find.ts";
import { mountFloating, rollFloating } from "./floating.ts";
import { openGenerator } from "./generator.ts";
import { inPlayerView } from "./history.ts";
import { dropPanels, markNewest, refreshPanels } from "./panel.ts";
import { findPinned } from "./pins.ts";
import { finishWaiting } from "./queue.ts";
import { swapWording } from "./settings.ts";
import { finishFirstTaps, mountTables, ROLLER, tableOf } from "./table.ts";
import { startToolbar } from "./toolbar.ts";

function onTap(event: MouseEvent): void {
  const button = (event.target as Element).closest<HTMLElement>(
    `button:is(${ROLLER}, [data-dice], [data-span], [data-together])`,
  );
  if (!button || isDoubleTap(event, button)) return;
  const { dice, span, together, title, edition } = button.dataset;
  // The dice in a move's own sentence roll the move.
  const move = button.closest("[data-row], .rb-roll")
    ? null
    : button.closest("[data-roll-table]")?.querySelector<HTMLElement>("[data-move]");
  if (dice && move?.dataset.move === dice) tableOf(move).tap(move);
  else if (dice) rollFloating({ dice }, button);
  else if (span) rollFloating({ parts: [JSON.parse(span)] }, button);
  else if (together) openGenerator(title!, JSON.parse(together), edition!);
  else tableOf(button).tap(button);
}

function onPress(event: PointerEvent): void {
  const button = (event.target as Element).closest<HTMLElement>(ROLLER);
  if (button) tableOf(button).press(button);
}

export function start(): void {
  let playerView = inPlayerView();
  const refresh = () => refreshPanels(playerView !== (playerView = inPlayerView()));
  document.addEventListener("pointerdown", onPress);
  document.addEventListener("click", onTap);
  document.addEventListener("rollbook:settings", () => {
    swapWording();
    refresh();
  });
  document.addEventListener("rollbook:game", refresh);
  // Player view may be turned on in another tab.
  addEventListener("storage", () => playerView === inPlayerView() || refresh());
  document.addEventListener("rollbook:sheet", markNewest);
  startToolbar();
  startFind();
  onPage(() => {
    dropPanels();
    swapWording();
    mountFloating();
    mountTables();
    markNewest();
  });
  finishFirstTaps();
  finishWaiting();
  ready.then(findPinned);
  // Until now the buttons were hidden, since a tap on them would have been lost.
  document.documentElement.dataset.rolling = "";
}
