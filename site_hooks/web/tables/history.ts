/** What the device keeps of rolls: each panel's last outcome, its open question, and the most recent results. */
import { currentGame, type Face, readLocal, writeLocal } from "../components/index.ts";
import type { Early } from "./early.ts";
import type { DiceNeeded, NameNeeded, Refused, Rolled, RollRequest } from "./rolling.ts";

interface Seen {
  /** It was rolled in player view. Any other roll is the GM's, and is hidden there. */
  open?: boolean;
}

export interface RollTap extends RollRequest, Seen {
  /** When it was made, in milliseconds. */
  at: number;
  /** The name of the panel that shows its result. Waiting taps are stored with this key. */
  spot: string;
  edition?: string;
  early?: Early;
}

export type Outcome = { tap: RollTap; applied?: boolean } & (Rolled | Refused);

/** What the engine must be told before it can finish a tap. `entered` are the real dice of this throw so far. */
export type Question = { tap: RollTap; entered?: Face[] } & (DiceNeeded | NameNeeded);

const MOST_RECENT = 30;

export const inPlayerView = () => Boolean(currentGame()?.playerView);
export const maySee = ({ open }: Seen) => open || !inPlayerView();

export function outcomeOf(panel: string): Outcome | undefined {
  const outcome = readLocal<Outcome | undefined>(`outcome:${panel}`, undefined);
  return outcome && maySee(outcome.tap) ? outcome : undefined;
}

export function setOutcome(panel: string, outcome: Outcome | undefined): void {
  writeLocal(`outcome:${panel}`, outcome ?? null);
}

// Read once, since the pad starts afresh whenever it is handed another object.
let questions: Record<string, Question | undefined> | undefined;
const allQuestions = (): Record<string, Question | undefined> => questions ??= readLocal("questions", {});

export function questionOf(panel: string): Question | undefined {
  const question = allQuestions()[panel];
  return question && maySee(question.tap) ? question : undefined;
}

export function setQuestion(panel: string, question: Question | undefined): void {
  if (!question && !allQuestions()[panel]) return;
  allQuestions()[panel] = question;
  writeLocal("questions", questions);
}

const allRecent = () => readLocal<(Rolled & Seen)[]>("recent", []);
export const recent = () => allRecent().filter(maySee);

export function addRecent({ results, text }: Rolled, { open }: Seen): void {
  writeLocal("recent", [{ results, text, open }, ...allRecent()].slice(0, MOST_RECENT));
}

export function clearRecent(): void {
  writeLocal("recent", allRecent().filter((rolled) => !maySee(rolled)));
}
