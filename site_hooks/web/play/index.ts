/** Finds the walkthroughs and the tracker tables in each page, and keeps them in step with their games. */
import { element, gameOpening } from "../components/index.ts";
import { onPage } from "../page.ts";
import { hideKeysFromTheme } from "../theme/index.ts";
import { WIDE } from "./books.ts";
import { bringIntoView, guardAgainstDoubleTaps, holdTaps, letSleep, stayAwake } from "./focus.ts";
import { fitFrame } from "./frame.ts";
import { LiveTable } from "./live-table.ts";
import { allSessions, type Session } from "./session.ts";
import { receiveLink } from "./sharing.ts";
import { followTableRolls, publishCurrentGame } from "./table-rolls.ts";
import { Walkthrough } from "./walkthrough.ts";

let walkthroughs: Walkthrough[] = [];
let tables: LiveTable[] = [];
/** The sessions of this page, each with the function that stops following it. */
const followed = new Map<Session, () => void>();
/** Where the player last tapped. Nothing else may scroll the page. */
let tapped: Walkthrough | undefined;

const sessions = () => [...followed.keys()];

export function start(): void {
  onPage(mount);
  followTableRolls(sessions);
  addEventListener("resize", fitFrame);
  WIDE.addEventListener("change", () => sessions().forEach((each) => each.draw()));
  addEventListener("hashchange", () => walkthroughs[0] && receiveLink(walkthroughs[0].session));
  addEventListener(
    "beforeunload",
    (event) => allSessions().some((each) => each.device?.notSaved) && event.preventDefault(),
  );
  addEventListener(
    "storage",
    ({ key }) => key?.endsWith(":player-view") && sessions().forEach((each) => each.refresh()),
  );
  document.addEventListener("visibilitychange", () => document.hidden || sessions().forEach((each) => each.refresh()));
  document.addEventListener("rollbook:settings", () => sessions().forEach((each) => each.draw()));
  document.addEventListener("rollbook:rolled", () => tapped = undefined);
  document.addEventListener("rollbook:apply", (event) => applyRows((event as CustomEvent).detail));
}

function mount(): void {
  followed.forEach((stop) => stop());
  followed.clear();
  tapped = undefined;
  const markers = [...document.querySelectorAll<HTMLElement>("[data-walkthrough]")];
  const whole = markers.find((marker) => !marker.dataset.walkthrough!.includes("/"));
  walkthroughs = [];
  for (const marker of markers) add(new Walkthrough(marker, marker.dataset.walkthrough!, makeLive, marker === whole));
  tables = [...document.querySelectorAll<HTMLElement>("[data-trackers], [data-sheet]")].map((table) => {
    const outcome = addOutcome(table, `${table.dataset.trackers ?? table.dataset.sheet}/`);
    return new LiveTable(table, outcome.session, () => makeLive(outcome));
  });
  document.documentElement.toggleAttribute("data-play-bar", !!whole);
  for (const { session } of walkthroughs) follow(session);
  fitFrame();
  if (walkthroughs.length) receiveLink(walkthroughs[0].session);
  else letSleep();
}

function add(walkthrough: Walkthrough): Walkthrough {
  const { element } = walkthrough;
  guardAgainstDoubleTaps(element);
  element.addEventListener("click", () => {
    tapped = walkthrough;
    stayAwake();
  }, { capture: true });
  hideKeysFromTheme(element);
  walkthroughs.push(walkthrough);
  return walkthrough;
}

/** A walkthrough with no button of its own, for what follows from a tap in `parent`. */
function addOutcome(parent: HTMLElement, name: string): Walkthrough {
  const outcome = add(new Walkthrough(parent.appendChild(element("rb-outcome")), name, makeLive));
  outcome.offered = false;
  return outcome;
}

function applyRows(
  { system, rows, element, onSaved }: { system: string; rows: unknown; element: HTMLElement; onSaved?: () => void },
): void {
  const outcome = addOutcome(element, `${system}/apply`);
  // Its buttons appear where Apply was.
  holdTaps(outcome.element);
  follow(outcome.session);
  if (onSaved) outcome.apply(rows, onSaved);
}

function makeLive(chosen: Walkthrough): void {
  tapped = chosen;
  for (const each of walkthroughs) {
    if (each.session === chosen.session) each.live = each === chosen || each.whole;
  }
}

function follow(session: Session): void {
  if (followed.has(session)) return;
  let { answered } = session;
  const draw = (onlyBusy: boolean) => {
    const own = walkthroughs.filter((each) => each.session === session);
    // An action that was left in flight shows again beside its rule.
    const resumed = own.find((each) => each.action === session.screen?.doing?.action);
    if (resumed && !own.some((each) => each.live)) resumed.live = true;
    for (const each of [...own, ...tables.filter((table) => table.session === session)]) each.draw(onlyBusy);
    if (tapped?.session === session && (session.answered !== answered || session.error)) bringIntoView(tapped);
    answered = session.answered;
    if (!session.busy) publishCurrentGame(sessions());
  };
  followed.set(session, session.watch(draw));
  gameOpening.done = session.refresh();
}
