/**
 * A tap's way to the engine and back.
 *
 * Every tap joins a line that is kept on the device, and leaves it only with its answer. So a tap made while the engine
 * loads outlives the page and the tab, and is finished once, by whichever page is open when the engine is ready.
 */
import { type Face, keep, type Needs, recall, type Result } from "../components/index.ts";
import { ask, isReady } from "../engine/index.ts";
import type { Early } from "./early.ts";

export type What = { dice: string } | { roller: string } | { parts: unknown[] };

export interface Tap {
  /** When it was made, in milliseconds. */
  at: number;
  /** Where its result is shown. */
  spot: string;
  edition?: string;
  what: What;
  modifier: number;
  count: number;
  distinct: boolean;
  /** Faces that are already known: thrown early, or by the player. */
  faces?: Face[];
  real?: boolean;
  early?: Early;
}

export interface Rolled {
  results: Result[];
  text: string;
  discards?: string[];
}

export type Question = { needs: Needs } | { needs_name: string };
export type Outcome = { tap: Tap } & (Rolled | { error: string });

const MOST_RECENT = 30;

/** What the engine must be told before it can finish a spot's tap. */
export const questions = new Map<string, { tap: Tap } & Question>();

/** Sends an event with a spot's name whenever there is news for it. */
export const news = new EventTarget();

export const waiting = () => recall<Tap[]>("taps", []);
export const outcome = (spot: string) => recall<Outcome | undefined>(`outcome:${spot}`, undefined);
export const recent = () => recall<Rolled[]>("recent", []);
export const names = () => recall<Record<string, number>>("names", {});
export const discards = () => recall<string[]>("discards", []);

export function forget(spot: string): void {
  keep(`outcome:${spot}`, null);
  questions.delete(spot);
}

export function send(tap: Omit<Tap, "at">): void {
  const line = waiting();
  // No two waiting taps share a time, so it also tells them apart.
  const at = Math.max(Date.now(), (line.at(-1)?.at ?? 0) + 1);
  keep("taps", [...line, { ...tap, at }]);
  questions.delete(tap.spot);
  // A foreseen answer has as a rule come by now. It is drawn at once, and then there is no wait to show.
  const expected = Boolean(foreseen);
  finishWaiting();
  if (expected) queueMicrotask(() => waiting().some((each) => each.at === at) && announce(tap.spot));
  else announce(tap.spot);
}

function announce(spot: string): void {
  news.dispatchEvent(new CustomEvent("spot", { detail: spot }));
}

interface Asked {
  request: string;
  reply: Promise<Rolled | Question | { error: string }>;
}

let foreseen: Asked | undefined;

/**
 * Ask as the finger comes down, so that the answer is there when it lifts. The engine keeps nothing and nobody sees the
 * answer, so if the finger only scrolls, nothing has been rolled.
 */
export function foresee(tap: Omit<Tap, "at">): void {
  if (isReady() && !finishing) foreseen = replyTo(tap);
}

function replyTo({ what, modifier, count, distinct, faces, real }: Omit<Tap, "at">): Asked {
  const asking = { op: "roll", what, modifier, count, distinct, faces, real, names: names(), discards: discards() };
  const request = JSON.stringify(asking);
  const known = foreseen;
  foreseen = undefined;
  if (known?.request === request) return known;
  return { request, reply: ask<Rolled | Question>(asking).catch((error: Error) => ({ error: error.message })) };
}

let finishing = false;

export async function finishWaiting(): Promise<void> {
  if (finishing) return;
  finishing = true;
  for (let tap; (tap = waiting()[0]);) {
    const reply = await replyTo(tap).reply;
    const line = waiting();
    // Another tab may have finished it meanwhile.
    if (line[0]?.at === tap.at) {
      keep("taps", line.slice(1));
      if ("needs" in reply || "needs_name" in reply) questions.set(tap.spot, { tap, ...reply });
      else keep(`outcome:${tap.spot}`, { tap, ...reply });
      if ("results" in reply) record(reply);
    }
    announce(tap.spot);
  }
  finishing = false;
}

function record({ results, text, discards: after }: Rolled): void {
  if (after) keep("discards", after);
  keep("recent", [{ results, text }, ...recent()].slice(0, MOST_RECENT));
  document.dispatchEvent(new CustomEvent("rollbook:rolled", { detail: results }));
}
