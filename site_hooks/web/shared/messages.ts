/** What the host sends to a phone at a table. docs/manual/protocol.md describes each message. */
import type { Projection, Screen } from "../play/data.ts";
import type { Entry } from "../saves/data.ts";

export interface Seat {
  id: string;
  who: number;
  /** Empty where the game has characters. */
  name: string;
  present: boolean;
}

export interface View {
  kind: "view";
  name: string;
  system: string;
  revision: number;
  closed: boolean;
  gm: boolean;
  lobby: { title: string; has_characters: boolean; characters: { id: number; name: string; taken: boolean }[] };
  /** Null without a seat. */
  view: Projection | null;
  /** Only the GM gets these. */
  seats?: Seat[];
}

/** All that has changed in a view whose world, party and question have not. */
export interface Progress {
  kind: "progress";
  revision: number;
  steps: Pick<Screen, "undo" | "redo" | "reroll">;
  /** What each character is doing, by id. */
  busy: Record<number, string>;
  recent: Entry[] | null;
}

export function withProgress(last: View, { revision, steps, busy, recent }: Progress): View {
  const view = last.view!;
  const party = view.screen.party.map((member) => ({ ...member, doing: busy[member.id] ?? "" }));
  return {
    ...last,
    revision,
    view: { ...view, screen: { ...view.screen, ...steps, party }, recent: recent ?? view.recent },
  };
}

export interface Shown {
  kind: "show";
  page?: string;
  entry?: Entry;
}

export type News = View | Progress | Shown | { kind: "welcome"; page: string; join: string } | {
  kind: "trouble";
  error: string;
};

export interface Reply {
  kind: "reply";
  id: string;
  ok?: unknown;
  error?: string;
  /** It came too fast, and was not looked at. */
  again?: boolean;
}

export type Message = { kind: string; id?: string } & Record<string, unknown>;

export type Refusal = "unknown" | "outdated" | "full" | "tabs";
