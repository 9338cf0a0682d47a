/** Rolls on tables and in the tray use the numbers and the deck of one game, and go into its journal. */
import { readLocal, type Result, setCurrentGame } from "../components/index.ts";
import { playerView } from "../saves/viewer.ts";
import type { SheetField, Tap } from "./data.ts";
import { allSessions, type Session, sessionOf } from "./session.ts";

/** A shared table; or of the games on this page, the first that has begun; or else the game last played. */
function candidates(onPage: Session[]): Session[] {
  const last = readLocal("game:last", "");
  return [...new Set([...allSessions().filter((each) => !each.device), ...onPage, ...last ? [sessionOf(last)] : []])];
}

function hasBegun({ screen, confirmed, device }: Session): boolean {
  return confirmed && !!screen && (!device || !!device.save?.record.game);
}

function currentSession(onPage: Session[]): Session | undefined {
  const sessions = candidates(onPage);
  return sessions.find((session) => !session.confirmed || hasBegun(session)) ?? sessions[0];
}

function blankNumbers({ screen }: Session): SheetField[] {
  const fields = [...screen?.sheet?.fields ?? [], ...screen?.trackers ?? []];
  return fields.filter(({ form, value, tap }) => form === "number" && value === null && tap);
}

/** A roll has asked for a number that the game lacked. */
async function fillBlank(onPage: Session[], { label, value }: { label: string; value: number }): Promise<void> {
  const session = currentSession(onPage);
  if (session && !session.confirmed) await session.refresh();
  const field = session && blankNumbers(session).find((field) => field.label === label);
  if (field) await session.tap({ ...field.tap!, value } as Tap);
  publishCurrentGame(onPage);
}

export function publishCurrentGame(onPage: Session[]): void {
  const chosen = currentSession(onPage);
  if (!chosen?.confirmed) return;
  const { party, active, names, deck, gm } = chosen.screen!;
  setCurrentGame({
    character: party.find((member) => member.id === active)?.name ?? "",
    names,
    blank: blankNumbers(chosen).map((field) => field.label),
    discards: hasBegun(chosen) ? deck : null,
    playerView: chosen.device ? !!playerView() : !gm,
  });
}

/** It starts no game. */
async function sendToGame(onPage: Session[], tap: Tap): Promise<void> {
  for (const session of candidates(onPage)) {
    if (!session.confirmed) await session.refresh();
    if (!hasBegun(session)) continue;
    await session.tap(tap);
    return publishCurrentGame(onPage);
  }
}

export function followTableRolls(onPage: () => Session[]): void {
  document.addEventListener("rollbook:rolled", (event) => {
    const rolled = (event as CustomEvent<{ id: string; results: Result[]; secret: boolean }>).detail;
    sendToGame(onPage(), { kind: "rolled", ...rolled });
  });
  document.addEventListener("rollbook:name", (event) => fillBlank(onPage(), (event as CustomEvent).detail));
  document.addEventListener("rollbook:shuffle", () => sendToGame(onPage(), { kind: "shuffle" }));
}
