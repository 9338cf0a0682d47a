/** This phone's place at a shared table, as the source of a game. It is kept on the device, so a reload comes back to it. */
import { randomId, readLocal, writeLocal } from "../components/index.ts";
import type { Path, Removal, Tap } from "../play/data.ts";
import type { GameSource, Query, Update } from "../play/source.ts";
import type { Entry } from "../saves/data.ts";
import { say } from "../words.ts";
import { Connection, storedId } from "./connection.ts";
import { type Message, type News, type Refusal, type Shown, type View, withProgress } from "./messages.ts";

/** The host would close the connection on a larger one, and it would be sent again for ever. */
const LARGEST_MESSAGE = 250_000;

export interface Membership {
  key: string;
  /** The players' link, and the page that the table was opened on. */
  join?: string;
  page?: string;
  /** The last view, to draw until the host has answered. */
  view?: View;
}

export const membership = () => readLocal<Membership | undefined>("table", undefined);

export class SharedTable implements GameSource {
  onUpdate = (_: Update) => {};
  /** Called when anything but the game itself may have changed too. */
  onChange = (_before?: View) => {};
  onShown = (_: Shown) => {};
  live = false;
  refusal?: Refusal;
  trouble = "";
  /** True while a roll of this phone's waits for its answer. */
  rolling = false;
  /** The changes that an earlier page sent, and got no answer to. */
  readonly unanswered: Message[];
  /** Settles once they have been answered. */
  readonly caughtUp: Promise<unknown>;
  private connection: Connection;
  private editing: Path | null = null;
  private removal: Removal | null = null;

  constructor(readonly member: Membership) {
    writeLocal("table", member);
    this.connection = new Connection(member.key, {
      onNews: (news) => this.receive(news),
      onLost: (refusal) => {
        Object.assign(this, { live: false, refusal });
        this.onChange(this.view);
      },
    });
    this.unanswered = Object.values(this.outbox());
    this.caughtUp = Promise.all(this.unanswered.map((message) => this.change(message)));
    this.caughtUp.catch(() => {});
  }

  get view(): View | undefined {
    return this.member.view;
  }

  /** For what only reads. Without the host it fails at once, so that no tap waits behind it. */
  ask<T>(message: Message): Promise<T> {
    return this.live ? this.connection.send(message, false) : Promise.reject(new Error(say("table.not_connected")));
  }

  /** The message stays on the device until it is answered. */
  async change(message: Message): Promise<void> {
    const id = message.id ?? randomId();
    if (new Blob([JSON.stringify({ ...message, id })]).size >= LARGEST_MESSAGE) {
      throw new Error(say("table.too_large", { kilobytes: LARGEST_MESSAGE / 1000 }));
    }
    writeLocal(`outbox:${this.member.key}`, { ...this.outbox(), [id]: { ...message, id } });
    await this.connection.send({ ...message, id }).finally(() => {
      if (!this.refusal) writeLocal(`outbox:${this.member.key}`, { ...this.outbox(), [id]: undefined });
    });
  }

  /** The page's own queue keeps a roll through a reload, and `at` is its place there. */
  roll<T>(request: object, at: number): Promise<T> {
    this.rolling = true;
    return this.connection.send<T>({
      kind: "tap",
      id: `${storedId("roller")}-${at}`,
      tap: { kind: "roll", request },
    })
      .finally(() => this.rolling = false);
  }

  leave(): void {
    this.onChange = this.onShown = () => {};
    this.connection.end();
  }

  preview(): Update | undefined {
    const { name, view } = this.view ?? {};
    return view ? { ...view, name: name!, removal: this.removal } : undefined;
  }

  async send(tap: Tap, { editing = null, removing }: Query): Promise<void> {
    // The host journalled the roll as it threw the dice.
    if (tap.kind === "rolled") return;
    this.removal = removing ? await this.ask({ kind: "removal", path: removing }) : null;
    if (`${editing}` !== `${this.editing}`) {
      this.editing = editing;
      if (this.live) await this.ask({ kind: "look", editing });
    }
    if (tap.kind === "look") return this.update();
    const named = tap.kind === "reveal" ? { kind: "reveal", number: (tap.entry as Entry).number } : tap;
    await this.change({ kind: "tap", tap: named });
  }

  journal(count: number): Promise<{ entries: Entry[]; earlier: boolean }> {
    if (this.live) return this.ask({ kind: "journal", count });
    return Promise.resolve({ entries: this.view?.view?.recent ?? [], earlier: false });
  }

  journalAsMarkdown(arithmetic: boolean): Promise<string> {
    return this.ask({ kind: "markdown", arithmetic });
  }

  private outbox(): Record<string, Message> {
    return readLocal(`outbox:${this.member.key}`, {});
  }

  private update(): void {
    const update = this.preview();
    if (update) this.onUpdate(update);
  }

  private receive(news: News): void {
    const before = this.view;
    if (news.kind === "show") return this.onShown(news);
    if (news.kind === "welcome") {
      Object.assign(this.member, { join: news.join, page: news.page });
      if (this.editing) this.connection.send({ kind: "look", editing: this.editing }).catch(() => {});
      return;
    }
    this.live = true;
    this.trouble = news.kind === "trouble" ? news.error : "";
    if (news.kind !== "trouble") {
      this.member.view = news.kind === "view" ? news : withProgress(before!, news);
      // Another tab may have gone to another table.
      if (membership()?.key === this.member.key) writeLocal("table", this.member);
    }
    this.onChange(before);
    this.update();
  }
}
