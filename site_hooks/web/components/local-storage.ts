/** Small things that this device remembers about this book. Where storage is refused or full, they last for the visit. */
import { storageName } from "./storage.ts";

const unsaved = new Map<string, string>();

export function readLocal<T>(key: string, otherwise: T): T {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(storageName(key)) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function writeLocal(key: string, value: unknown): void {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(storageName(key), text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
