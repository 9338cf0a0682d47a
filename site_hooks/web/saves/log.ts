/** A game's journal, or its undo steps: numbered items, of which memory holds the newest and those not yet written. */
import { keysOf, type Transaction, withDatabase } from "./database.ts";

/** So many items are read at once, and written as one value: a write for each would make an import take seconds. */
const BATCH = 250;

export class Log<Item extends { number: number }> {
  private items = new Map<number, Item>();
  private unwritten = new Set<number>();
  /** Every item from this number on is in memory. */
  private loadedFrom: number;
  private highest = 0;

  constructor(private name: "journal" | "steps", private game: string, stored: boolean, private store?: string) {
    this.loadedFrom = stored ? Infinity : 0;
  }

  put(item: Item): void {
    this.hold(item);
    this.unwritten.add(item.number);
  }

  async get(number: number): Promise<Item | undefined> {
    while (!this.items.has(number) && this.loadedFrom > number) await this.loadEarlier();
    return this.items.get(number);
  }

  /** In order. With no `count`, all of them. */
  async last(count = Infinity): Promise<Item[]> {
    while (this.loadedFrom > 1 && this.items.size < count) await this.loadEarlier();
    return this.inMemory(count);
  }

  /** Counted down from the newest, so that each tap's few cost the same in any journal. */
  inMemory(count = Infinity): Item[] {
    const found: Item[] = [];
    for (let number = this.highest; number >= 0 && found.length < Math.min(count, this.items.size); number--) {
      if (this.items.has(number)) found.push(this.items.get(number)!);
    }
    return found.reverse();
  }

  write(transaction: Transaction): Promise<unknown> {
    const items = [...this.unwritten].sort((a, b) => a - b).map((number) => this.items.get(number)!);
    const put = (value: Item | Item[], key: number) =>
      transaction.objectStore(this.name).put(value as never, [this.game, key]);
    const writes = [];
    // Only a game that is written whole has batches, so an item that stands alone is always the newer.
    while (items.length >= BATCH && items.length + writes.length * BATCH === this.items.size && !this.loadedFrom) {
      const batch = items.splice(0, BATCH);
      writes.push(put(batch, batch.at(-1)!.number - 0.5));
    }
    return Promise.all([...writes, ...items.map((item) => put(item, item.number))]);
  }

  markUnwritten(): void {
    this.unwritten = new Set(this.items.keys());
  }

  markWritten(): void {
    this.unwritten.clear();
    this.loadedFrom ||= 1;
  }

  private hold(item: Item): void {
    this.items.set(item.number, item);
    this.highest = Math.max(this.highest, item.number);
  }

  private async loadEarlier(): Promise<void> {
    const [from, values] = await withDatabase(async (database) => {
      const { store } = database.transaction(this.name);
      const before = (await store.openKeyCursor(keysOf(this.game, 0, this.loadedFrom - 0.75), "prev"))?.key[1] ?? 0;
      const from = Math.max(1, Math.ceil(before) - BATCH + 1);
      return [from, await store.getAll(keysOf(this.game, from - 0.5, from + 2 * BATCH - 1))] as const;
    }, this.store);
    const newestFirst = [...values.filter((value) => !Array.isArray(value)), ...values.filter(Array.isArray).flat()];
    for (const item of newestFirst as Item[]) {
      if (item.number >= from && !this.items.has(item.number)) this.hold(item);
    }
    this.loadedFrom = Math.min(this.loadedFrom, from);
  }
}
