/** Opening, joining and leaving a table. A phone is at one at a time, and that table's game takes its system's place. */
import { setCurrentGame, writeLocal } from "../components/index.ts";
import { config, siteUrl } from "../config.ts";
import { hostUrl } from "../engine/host.ts";
import type { Tap } from "../play/data.ts";
import { DeviceGame } from "../play/device-game.ts";
import { type Session, sessionOf } from "../play/session.ts";
import { publishCurrentGame } from "../play/table-rolls.ts";
import { sharedTable } from "../tables/rolling.ts";
import { say } from "../words.ts";
import { announceRolls, showToPlayer } from "./feed.ts";
import { GameCopy } from "./game-copy.ts";
import type { View } from "./messages.ts";
import { type Membership, membership, SharedTable } from "./table.ts";

const MARK = "#table=";

export const current: { table?: SharedTable; copy?: GameCopy; inviting: boolean } = { inviting: false };
export const listeners = new Set<() => void>();

export function redraw(): void {
  for (const draw of listeners) draw();
}

/** The present page, from the site's root. */
export function thisPage(): string {
  return location.pathname.slice(siteUrl("").pathname.length);
}

/** Goes to the table that the address names, or else back to this phone's own. */
export function followLink(): void {
  const known = membership();
  const key = location.hash.startsWith(MARK) ? location.hash.slice(MARK.length) : undefined;
  // The GM's key must not stay where it could be read or shared.
  if (key) history.replaceState(history.state, "", location.pathname + location.search);
  // A GM who opens the players' link stays the GM.
  if (key && key !== known?.key && !known?.join?.endsWith(MARK + key)) join({ key });
  else if (known && known.key !== current.table?.member.key) join(known);
}

/** The game on this phone stays as it is, so it can start another table later. */
export function openTable(session: Session, prepared?: string): Promise<void> {
  return session.run(async () => {
    if (!session.device) return;
    const { system, screen } = session;
    const name = prepared ?? (session.name === say("games.first") ? "" : session.name);
    const game = prepared ? { prepared } : await exported(session.device);
    const body = JSON.stringify({ system, name, page: screen?.url.split("#")[0] || thisPage(), ...game });
    const response = await fetch(hostUrl("tables"), { method: "POST", body }).catch(() => undefined);
    if (!response?.ok) throw new Error(await response?.text() ?? say("table.not_connected"));
    join({ key: (await response.json()).key });
    current.inviting = true;
  });
}

async function exported(device: DeviceGame): Promise<{ text?: string }> {
  const { record, journal, steps } = device.save!;
  if (!record.game) return {};
  const contents = { journal: await journal.last(), steps: (await steps.last()).map((step) => step.json) };
  return {
    text: (await device.ask<{ text: string }>("export", { book: config.id, name: record.name, ...contents })).text,
  };
}

function join(member: Membership): void {
  disconnect();
  const table = current.table = new SharedTable(member);
  current.copy = new GameCopy(table);
  table.onShown = showToPlayer;
  table.onChange = (before) => onChange(table, before);
  onChange(table);
}

function onChange(table: SharedTable, before?: View): void {
  const { view } = table;
  sharedTable.roll = view?.view && !view.closed ? (request, at) => table.roll(request, at) : undefined;
  if (view?.view) {
    const session = sessionOf(view.system);
    if (session.source !== table) connect(session, table);
    if (table.live && view !== before) current.copy!.refresh();
    if (before?.view && view !== before) announceRolls(table, before.view.recent);
    // Once the session has the view too.
    queueMicrotask(() => publishCurrentGame([]));
  }
  redraw();
}

function connect(session: Session, table: SharedTable): void {
  session.connect(table);
  session.refresh();
  // Until the tap from before a reload is answered, another would be the same wish again.
  session.pending = table.unanswered.at(-1)?.tap as Tap | undefined;
  if (session.pending) session.run(() => table.caughtUp.finally(() => session.pending = undefined));
}

/** The seat stays this phone's, and the link leads back to it. */
export function leave(): void {
  disconnect();
  writeLocal("table", null);
  redraw();
}

function disconnect(): void {
  const { table } = current;
  if (!table) return;
  table.leave();
  Object.assign(current, { table: undefined, copy: undefined, inviting: false });
  sharedTable.roll = undefined;
  setCurrentGame(undefined);
  if (!table.view) return;
  const session = sessionOf(table.view.system);
  session.connect(new DeviceGame(session.system));
  // After the refusal of any tap that was still waiting.
  session.run(() => Promise.resolve(session.error = ""));
  session.refresh();
}
