/** Handing a place or a character to another phone, with no server: the link itself carries it. */
import { html, nothing, svg } from "lit-html";
import { encode } from "uqr";
import { button, shareText } from "../components/index.ts";
import { config, siteUrl } from "../config.ts";
import type { GameFile, ReceivedPart } from "../saves/data.ts";
import { listGames, unusedName } from "../saves/database.ts";
import { download, packLink, readFile, unpackLink } from "../saves/files.ts";
import { Save } from "../saves/save.ts";
import { storeViewer } from "../saves/viewer.ts";
import { say } from "../words.ts";
import { gameSheet } from "./controls.ts";
import { DeviceGame } from "./device-game.ts";
import { type Session, sessionOf } from "./session.ts";

export const MARK = "#receive=";
/** A denser code than this cannot be read off a phone's screen. */
const MOST_IN_A_CODE = 1800;

export function share(session: Session, what: "place" | "character", title: string): void {
  session.run(async () => {
    const text = await session.device!.ask<string>("share", { what });
    const link = siteUrl(session.screen!.url).href.split("#")[0] + MARK + await packLink(text);
    // A copy that runs from a folder has no address that another device could open.
    const linked = !config.packed;
    gameSheet(session, title, () =>
      html`
        ${linked && link.length <= MOST_IN_A_CODE ? html`<p>${say("handover.scan")}</p>${codeView(link)}` : nothing}
        <div class="rb-row" data-link=${link}>
          ${linked ? button(say("handover.link"), () => shareText(link), "main") : nothing}
          ${button(say("handover.file"), () => download(title, "rollbook.json", text))}
        </div>
      `);
  });
}

export function codeView(link: string) {
  const { data, size } = encode(link, { ecc: "L", border: 3 });
  const dots = data.flatMap((row, y) => row.map((dark, x) => dark ? `M${x} ${y}h1v1h-1z` : "")).join("");
  return html`
    <svg class="rb-code" viewBox="0 0 ${size} ${size}" role="img" aria-label=${say(
      "handover.code",
    )}>${svg`<path d=${dots} />`}</svg>
  `;
}

/** A link changes nothing until the player says so. */
export function offerToReceive({ system, parcel }: ReceivedPart): void {
  const session = sessionOf(system);
  const accept = async () => {
    await session.act({ kind: "receive", parcel });
    if (!session.error) sheet.close();
  };
  const sheet = gameSheet(session, say("play.received"), () =>
    html`
      <p>${say(`handover.${parcel.rollbook}`, {
        name: String(parcel.contents.name ?? ""),
        game: session.name,
      })}</p>
      <div class="rb-options">${button(say("play.back"), () => sheet.close())}${button(
        say("handover.accept"),
        accept,
        "main",
      )}</div>
    `);
  session.refresh();
}

function offerGame(file: GameFile): void {
  const session = sessionOf(file.system);
  const accept = () => session.run(() => playOnDevice(session, file)).then(() => void (session.error || sheet.close()));
  const sheet = gameSheet(session, file.name, () =>
    html`
      <p>${say("handover.game", { name: file.name })}</p>
      <div class="rb-options">
        ${button(say("play.back"), () => sheet.close())}${button(say("handover.accept"), accept, "main", session.busy)}
      </div>
    `);
}

/** The file becomes a new game on this device, so that it overwrites nothing. */
export async function playOnDevice(session: Session, file: GameFile): Promise<void> {
  const save = Save.from(file, unusedName(await listGames().catch(() => []), file.name));
  storeViewer(save.record.id, file.viewer ?? {});
  await (session.device ?? new DeviceGame(file.system)).open(save);
}

export function receiveLink(session: Session): void {
  if (!location.hash.startsWith(MARK)) return;
  const packed = location.hash.slice(MARK.length);
  session.run(async () => {
    const file = await readFile(unpackLink(packed));
    // Only now, so that a reload while the engine starts does not lose the link.
    history.replaceState(history.state, "", location.pathname + location.search);
    if ("parcel" in file) offerToReceive(file);
    else offerGame(file);
  });
}
