import { html, nothing } from "lit-html";
import { changeSetting, hasMildWording, openSheet, settings, toggle } from "../components/index.ts";
import { detailsButton } from "../offline/details.ts";
import { darkSwitch } from "../theme/index.ts";
import { say } from "../words.ts";

export function openSettings(): void {
  const setting = (name: keyof typeof settings) =>
    toggle(say(`settings.${name}`), settings[name], (on) => {
      changeSetting(name, on);
      sheet.redraw();
    });
  // The theme's own switch is a stretch away, at the top of the screen.
  const dark = darkSwitch();
  const darken = (on: boolean) => {
    dark!.set(on);
    sheet.redraw();
  };
  const sheet = openSheet(say("settings.title"), () =>
    html`
      ${dark && toggle(say("settings.dark"), dark.isDark(), darken)}
      ${setting("buzz")} ${hasMildWording ? setting("mild") : nothing} ${detailsButton()}
    `);
}

const originals = new WeakMap<Element, Node[]>();

/** Show each `data-mild` phrase in the wording that this device asks for. */
export function swapWording(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-mild]")) {
    if (!originals.has(element)) originals.set(element, [...element.childNodes]);
    element.replaceChildren(...settings.mild ? [element.dataset.mild!] : originals.get(element)!);
  }
}
