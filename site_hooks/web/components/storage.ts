/**
 * Which storage on this origin is this book's.
 *
 * An id alone cannot say. A book with no id takes one from its folder's name, which changes when the folder is renamed,
 * and which two folders may share. So the origin keeps a list of its books, each with its id, its address and a
 * fingerprint of its text. In doubt a book gets storage of its own, and the list of games offers the others' to copy.
 */
import { config, siteUrl } from "../config.ts";

export interface Book {
  /** What its databases and keys are named by. For the first book with an id it is that id, as in release 0.2.0. */
  store: string;
  id: string;
  title: string;
  path: string;
  fingerprint: string;
}

const LIST = "rollbook:books";
/** An id that was made from a folder's name. `rollbook new` adds a random part to it. */
const FOLDER_ID = /^[0-9a-f]{12}(?=$|-)/;
/** Shares of their text that two versions of one book have in common: after an evening's edits, and after a rewrite. */
const [EDITED, REWRITTEN] = [0.8, 0.3];

const { id, title, fingerprint } = config;
// A folder may be unpacked anywhere, so its address says nothing.
const path = config.packed ? "" : siteUrl("").pathname;
const folderId = id.match(FOLDER_ID)?.[0];

/** An estimate, from 0 to 1, of how much of their text the two have in common. */
function likeness(other: Book): number {
  const [ours, theirs] = [fingerprint, other.fingerprint].map((each) => each.split(" ").map((hash) => +`0x0${hash}`));
  const lowest = [...new Set([...ours, ...theirs])].sort((a, b) => a - b).slice(
    0,
    Math.max(ours.length, theirs.length),
  );
  return lowest.filter((hash) => ours.includes(hash) && theirs.includes(hash)).length / lowest.length;
}

function isThisBook(other: Book): boolean {
  const hasOwnId = other.id !== other.id.match(FOLDER_ID)?.[0];
  if (!hasOwnId) return other.path === path && likeness(other) >= (other.id === folderId ? REWRITTEN : EDITED);
  // At another address, the book has either moved, or been copied along with its id to start another.
  return other.id === id && (other.path === path || (other.title === title && likeness(other) >= EDITED));
}

/** Where storage is refused, nothing has been kept. */
function stored<T>(read: (storage: Storage) => T, otherwise: T): T {
  try {
    return read(localStorage) ?? otherwise;
  } catch {
    return otherwise;
  }
}

function listedBooks(): Book[] {
  return stored<Book[]>((storage) => JSON.parse(storage.getItem(LIST)!), []);
}

function chooseStore(): string {
  const books = listedBooks();
  const rank = (book: Book) => 4 * +(book.path === path) + 2 * +(book.id === id) + likeness(book);
  const [known] = books.filter(isThisBook).sort((a, b) => rank(b) - rank(a));
  const names = [folderId ?? id, ...books.map((_, count) => `${id}~${count + 2}`)];
  const store = known?.store ?? names.find((name) => books.every((book) => book.store !== name))!;
  const list = [...books.filter((book) => book !== known), { store, id, title, path, fingerprint }];
  stored((storage) => storage.setItem(LIST, JSON.stringify(list)), undefined);
  return store;
}

const ownStore = chooseStore();

/** A name for a database or a key that no other book on this origin uses. */
export function storageName(what: string, store = ownStore): string {
  return `rollbook:${store}:${what}`;
}

/** The other books on this origin in which a game was played. Those last opened in 0.2.0 have only a store's name. */
export function otherBooks(): (Partial<Book> & Pick<Book, "store">)[] {
  const books = listedBooks();
  return stored(Object.keys, []).map((key) => key.match(/^rollbook:(.*):game:last$/)?.[1] ?? ownStore)
    .filter((store) => store !== ownStore)
    .map((store) => books.find((book) => book.store === store) ?? { store });
}
