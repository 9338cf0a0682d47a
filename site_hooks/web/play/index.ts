/** Finds the walkthroughs in each page, and keeps them in step with their games. */
import { recall, type Result } from "../components/index.ts";
import { onPage } from "../page.ts";
import { bringIntoView, guardAgainstDoubleTaps, letSleep, stayAwake } from "./attention.ts";
import { receiveLink } from "./handover.ts";
import { anyUnsaved, type Session, sessionOf } from "./session.ts";
import { Walkthrough } from "./walkthrough.ts";

let walkthroughs: Walkthrough[] = [];
let watching: (() => void)[] = [];
/** Where the player's attention is. Nothing else may scroll the page. */
let tapped: Walkthrough | undefined;

export function start(): void {
  onPage(mount);
  addEventListener("hashchange", () => walkthroughs[0] && receiveLink(walkthroughs[0].session));
  addEventListener("beforeunload", (event) => anyUnsaved() && event.preventDefault());
  document.addEventListener("visibilitychange", () => document.hidden || sessions().forEach((each) => each.refresh()));
  document.addEventListener("rollbook:settings", () => walkthroughs.forEach((each) => each.draw()));
  document.addEventListener("rollbook:rolled", (event) => journalRoll((event as CustomEvent<Result[]>).detail));
}

function sessions(): Session[] {
  return [...new Set(walkthroughs.map((each) => each.session))];
}

function mount(): void {
  watching.forEach((stop) => stop());
  tapped = undefined;
  const elements = [...document.querySelectorAll<HTMLElement>("[data-walkthrough]")];
  walkthroughs = elements.map((element) => new Walkthrough(element, makeLive));
  watching = sessions().map(follow);
  if (walkthroughs.length) receiveLink(walkthroughs[0].session);
  else letSleep();
}

function makeLive(chosen: Walkthrough): void {
  for (const each of walkthroughs) {
    if (each.session === chosen.session) each.live = each === chosen || !each.action;
  }
}

function follow(session: Session): () => void {
  const own = walkthroughs.filter((each) => each.session === session);
  let shown = session.screen;
  for (const each of own) {
    each.live = !each.action;
    guardAgainstDoubleTaps(each.element);
    each.element.addEventListener("click", () => {
      tapped = each;
      stayAwake();
    }, { capture: true });
    // Material takes plain letters as shortcuts.
    each.element.addEventListener("keydown", (event) => event.stopPropagation());
  }
  const stop = session.watch(() => {
    // An action that was left in flight shows again beside its rule.
    const resumed = own.find((each) => each.action === session.screen?.doing?.action);
    if (resumed && !own.some((each) => each.live)) makeLive(resumed);
    own.forEach((each) => each.draw());
    const inFlight = !shown && session.screen?.doing && own.find((each) => !each.action && !each.small);
    const watched = tapped?.session === session ? tapped : inFlight;
    if (watched && (session.screen !== shown || session.error)) bringIntoView(watched.element);
    shown = session.screen;
  });
  session.refresh();
  return stop;
}

/** A roll on any table goes into the game of this page's rules, or else the game last played. It starts none. */
async function journalRoll(results: Result[]): Promise<void> {
  tapped = undefined;
  const last = recall("game:last", "");
  const here = walkthroughs.filter((each) => !each.small).map((each) => each.session);
  for (const session of new Set([...here, ...last ? [sessionOf(last)] : []])) {
    if (!session.screen) await session.refresh();
    if (session.screen && session.save?.record.game) return session.tap({ kind: "rolled", results });
  }
}
