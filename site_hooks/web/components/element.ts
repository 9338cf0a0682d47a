/** An element that outlasts its drawings, for lit to draw into. */
export function element<Tag extends keyof HTMLElementTagNameMap = "div">(className: string, tag = "div" as Tag) {
  return Object.assign(document.createElement(tag), { className });
}
