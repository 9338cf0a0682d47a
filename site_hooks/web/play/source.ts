/** Where a game lives: on this device, or on a host. What draws a game knows no more of it than this. */
import type { Entry } from "../saves/data.ts";
import type { Path, Projection, Tap } from "./data.ts";

export interface Update extends Projection {
  /** The game's name. */
  name: string;
  /** The title of the step that was undone, redone or rerolled, if the viewer may know it. */
  crossed?: string;
}

/** What to describe besides the screen. */
export interface Query {
  editing?: Path | null;
  removing?: Path;
}

export interface GameSource {
  /** Called with each change, whoever made it. A tap's change may be drawn before the tap is saved. */
  onUpdate: (update: Update) => void;
  /** What can be drawn at once, before any tap is answered. */
  preview(): Update | undefined;
  /** Settles when the tap is saved, and throws if it is refused. The tap "look" changes nothing. */
  send(tap: Tap, query: Query): Promise<void>;
  /** The last `count` entries as the viewer may see them, and whether there are earlier ones. */
  journal(count: number): Promise<{ entries: Entry[]; earlier: boolean }>;
  journalAsMarkdown(arithmetic: boolean): Promise<string>;
}
