/**
 * A tap's way to the engine and back.
 *
 * Every tap joins a line that is kept on the device, and leaves it only with its answer. So a tap made while the engine
 * loads outlives the page and the tab, and is finished once, by whichever page is open when the engine is ready.
 */
import { type Face, keep, type Needs, recall, type Result, tell } from "../components/index.ts";
import { ask } from "../engine.ts";
import { say } from "../words.ts";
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
  announce(tap.spot);
  finishWaiting();
}

function announce(spot: string): void {
  news.dispatchEvent(new CustomEvent("spot", { detail: spot }));
}

let finishing = false;

export async function finishWaiting(): Promise<void> {
  if (finishing) return;
  finishing = true;
  for (let tap; (tap = waiting()[0]);) {
    const { what, modifier, count, distinct, faces, real, at } = tap;
    const request = { op: "roll", what, modifier, count, distinct, faces, real, names: names(), discards: discards() };
    const reply = await ask<Rolled | Question>(request).catch((error: Error) => ({ error: error.message }));
    const line = waiting();
    // Another tab may have finished it meanwhile.
    if (line[0]?.at === at) {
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
  if (after) {
    if (discards().some((card, index) => card !== after[index])) tell(say("deck.reshuffled"));
    keep("discards", after);
  }
  keep("recent", [{ results, text }, ...recent()].slice(0, MOST_RECENT));
  document.dispatchEvent(new CustomEvent("rollbook:rolled", { detail: results }));
}
