/**
 * The taps that wait for an answer.
 *
 * The queue is kept on the device, and a tap leaves it only with its answer. So a tap made while the engine loads
 * outlives the page and the tab, and is finished once, by whichever page is open when the engine is ready.
 */
import { gameOpening, readLocal, writeLocal } from "../components/index.ts";
import { isReady } from "../engine/index.ts";
import { addRecent, inPlayerView, type RollTap, setOutcome, setQuestion } from "./history.ts";
import { complete, publish, type Reply, requestRoll, type RollRequest, sharedTable } from "./rolling.ts";

/** Sends a "change" event with a panel's name whenever its last tap has moved on. */
export const updates = new EventTarget();

export const waiting = () => readLocal<RollTap[]>("taps", []);

export function send(tap: Omit<RollTap, "at">): void {
  const queue = waiting();
  // No two waiting taps share a time, so it also tells them apart.
  const at = Math.max(Date.now(), (queue.at(-1)?.at ?? 0) + 1);
  const faces = tap.faces ?? tap.early?.faces.map((die) => die.face);
  writeLocal("taps", [...queue, { ...tap, faces, at, open: inPlayerView() }]);
  setQuestion(tap.spot, undefined);
  // A prefetched answer has as a rule come by now. It is drawn at once, and then there is no wait to show.
  const expected = Boolean(prefetched);
  finishWaiting();
  if (expected) queueMicrotask(() => waiting().some((each) => each.at === at) && announce(tap.spot));
  else announce(tap.spot);
}

function announce(panel: string): void {
  updates.dispatchEvent(new CustomEvent("change", { detail: panel }));
}

let prefetched: { request: string; reply: Promise<Reply> } | undefined;

/**
 * Ask as the finger comes down, so that the answer is there when it lifts. The engine keeps nothing and nobody sees the
 * answer, so if the finger only scrolls, nothing has been rolled.
 */
export function prefetch(request: RollRequest): void {
  if (!isReady() || finishing || sharedTable.roll) return;
  prefetched = { request: JSON.stringify(complete(request)), reply: requestRoll(request) };
}

function replyTo(request: RollTap): Promise<Reply> {
  const known = prefetched;
  prefetched = undefined;
  return known?.request === JSON.stringify(complete(request)) ? known.reply : requestRoll(request, request.at);
}

let finishing = false;

export async function finishWaiting(): Promise<void> {
  if (finishing) return;
  finishing = true;
  for (let tap; (tap = waiting()[0]);) {
    let reply = await replyTo(tap);
    // On a first visit, the roll may have been asked for before the sheet was known.
    if ("needs_name" in reply) reply = await gameOpening.done.then(() => replyTo(tap));
    const queue = waiting();
    // Another tab may have finished it meanwhile.
    if (queue[0]?.at === tap.at) {
      writeLocal("taps", queue.slice(1));
      settle(tap, reply);
    }
    announce(tap.spot);
  }
  finishing = false;
}

function settle(tap: RollTap, reply: Reply): void {
  if ("needs" in reply || "needs_name" in reply) return setQuestion(tap.spot, { tap, ...reply });
  setOutcome(tap.spot, { tap: { ...tap, again: undefined }, ...reply });
  if ("error" in reply) return;
  addRecent(reply, tap);
  publish(String(tap.at), reply, !tap.open);
}
