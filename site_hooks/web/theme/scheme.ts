/** Light or dark. */
import { content } from "./layout.ts";

/** The theme's own switch, where it has one that we can work. */
export function darkSwitch(): { isDark(): boolean; set(dark: boolean): void } | undefined {
  const [light, dark] = ["default", "slate"].map((name) =>
    [...document.querySelectorAll<HTMLElement>(`[name=__palette][data-md-color-scheme=${name}]`)].at(-1)
  );
  return light && dark && {
    isDark: () => document.body.dataset.mdColorScheme === "slate",
    set: (on) => (on ? dark : light).click(),
  };
}

/** Keep `<html data-rb-scheme>` true. Every theme switches in its own way, but in all of them dark has light text. */
export function followScheme(): void {
  // The stylesheet reads Material's own mark, which is there before the first paint.
  if (document.body.dataset.mdColorScheme) return;
  const root = document.documentElement;
  const update = () => {
    const scheme = isLight(getComputedStyle(content()).color) ? "dark" : "light";
    if (root.dataset.rbScheme !== scheme) root.dataset.rbScheme = scheme;
  };
  const observer = new MutationObserver(update);
  for (const element of [root, document.body]) observer.observe(element, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
  // A theme may swap its stylesheet, fade from one colour to the other, or switch by a checkbox alone.
  for (const type of ["load", "transitionend", "change"]) document.addEventListener(type, update, { capture: true });
  update();
}

/** By painting it, since a computed colour may be written in any colour space. */
function isLight(colour: string): boolean {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}
