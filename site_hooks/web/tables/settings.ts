import { html, nothing } from "lit-html";
import { changeSetting, hasMildWording, openSheet, settings, toggle } from "../components/index.ts";
import { detailsButton } from "../offline/details.ts";
import { say } from "../words.ts";

export function openSettings(): void {
  const setting = (name: keyof typeof settings) =>
    toggle(say(`settings.${name}`), settings[name], (on) => {
      changeSetting(name, on);
      sheet.redraw();
    });
  // Material's own switch is a stretch away, at the top of the screen.
  const scheme = (name: string) =>
    [...document.querySelectorAll<HTMLElement>(`[name=__palette][data-md-color-scheme=${name}]`)].at(-1);
  const darken = (dark: boolean) => {
    scheme(dark ? "slate" : "default")!.click();
    sheet.redraw();
  };
  const isDark = () => document.body.dataset.mdColorScheme === "slate";
  const sheet = openSheet(say("settings.title"), () =>
    html`
      ${scheme("slate") && scheme("default") && toggle(say("settings.dark"), isDark(), darken)}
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
