/** Who is looking at each game on this device. Player view is the device's, so that no other game opens unhidden. */
import { readLocal, writeLocal } from "../components/index.ts";
import type { Viewer } from "./data.ts";

export const playerView = () => readLocal<boolean | undefined>("player-view", undefined);

export function viewerOf(game: string): Viewer {
  return { ...readLocal<Viewer>(`viewer:${game}`, {}), player_view: playerView() };
}

/** Only a viewer that was `chosen` with the switch ends player view: one that came with a game does not. */
export function storeViewer(game: string, { player_view, ...viewer }: Viewer, chosen = false): void {
  writeLocal(`viewer:${game}`, viewer);
  if (player_view || chosen) writeLocal("player-view", player_view);
}
