/** A whole Play screen fills the window between the theme's header and its own bar, wherever the theme puts it. */
import { headerBottom } from "../theme/index.ts";

export function fitFrame(): void {
  const frame = document.querySelector<HTMLElement>("[data-framed]");
  if (!frame) return;
  const fromTop = frame.getBoundingClientRect().top + scrollY;
  // Near the top of its page it is whole as the page opens. Further down, a tap scrolls it under the header.
  frame.style.setProperty("--rb-above", `${fromTop < innerHeight / 5 ? fromTop : headerBottom()}px`);
}
