/** Small things that this device remembers about this book. Where storage is refused or full, they last for the visit. */
import { storageName } from "./storage.ts";

const unsaved = new Map<string, string>();

export function recall<T>(what: string, otherwise: T): T {
  try {
    return JSON.parse(unsaved.get(what) ?? localStorage.getItem(storageName(what)) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function keep(what: string, value: unknown): void {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(storageName(what), text);
    unsaved.delete(what);
  } catch {
    unsaved.set(what, text);
  }
}
