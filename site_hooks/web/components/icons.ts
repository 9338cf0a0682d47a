import { html, type TemplateResult } from "lit-html";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  back: "M9 5h11v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  books: "M12 6.5C10 5 7 4.5 3.5 5v13.5c3.5-.5 6.5 0 8.5 1.5c2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5zM12 6.5V20",
  chances: "M5 20v-7M10 20V5M15 20V9M20 20v-4",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dice: "M12 2.5l8.5 4.75v9.5L12 21.5l-8.5-4.75v-9.5zM12 7l5 8.5H7zM12 2.5V7M20.5 16.75L17 15.5M3.5 16.75L7 15.5",
  find: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  journal: "M6 3.5h13v17H6zM4 8h3.5M4 12h3.5M4 16h3.5M11 8h5M11 12h5",
  link: "M10 14l4-4M8.5 11L6 13.5a3.2 3.2 0 0 0 4.5 4.5l2.5-2.5M15.5 13l2.5-2.5A3.2 3.2 0 0 0 13.5 6L11 8.5",
  lock: "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  minus: "M6 12h12",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  party:
    "M9 5a3.2 3.2 0 1 0 0 6.4A3.2 3.2 0 0 0 9 5zM3 19.5a6 5.5 0 0 1 12 0M15.5 5.2a3.2 3.2 0 0 1 0 6M17.5 14.5a6 5.5 0 0 1 3.5 5",
  pin: "M8 4h8M9.5 4v6L6.5 14h11l-3-4V4M12 14v7",
  plus: "M6 12h12M12 6v12",
  real:
    "M8.5 3h8v8h-8zM12.5 6.8v.4M2.5 15.5l3.5-1.5l5 1.5h3a1.5 1.5 0 0 1 0 3h-3.5M15.4 17l5-2l1.1 2l-7.5 4.5l-8-1.5l-3.5 1",
  recent: "M12 3.5a8.5 8.5 0 1 0 0 17a8.5 8.5 0 0 0 0-17zM12 7.5V12l3 2",
  redo: "M15 4.5l5 5l-5 5M20 9.5H9.5a5 5 0 0 0 0 10H13",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  share: "M12 15V3.5M8 7l4-4l4 4M7.5 11H5v9.5h14V11h-2.5",
  sheet: "M5 3.5h14v17H5zM12 7a2.2 2.2 0 1 0 0 4.4A2.2 2.2 0 0 0 12 7zM8 17a4 3.5 0 0 1 8 0",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3l-3 3M18 14l3 3l-3 3",
  undo: "M9 4.5l-5 5l5 5M4 9.5h10.5a5 5 0 0 1 0 10H11",
  unlock: "M6 11h12v9H6zM8.5 11V6.5a3.5 3.5 0 0 1 6.8-1.2",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`
    <svg class="rb-icon" data-icon=${name} viewBox="0 0 24 24" aria-hidden="true">
      <path d=${PATHS[name]} />
    </svg>
  `;
}
