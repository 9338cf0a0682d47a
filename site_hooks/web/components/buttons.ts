import { html, nothing, type TemplateResult } from "lit-html";
import { say } from "../words.ts";
import { figure, signed } from "./faces.ts";
import { icon, type IconName } from "./icons.ts";

export function button(label: string, onTap: (event: Event) => unknown, look: "" | "main" | "quiet" = "", off = false) {
  return html`
    <button type="button" class="rb-button ${look && `rb-button--${look}`}" aria-disabled=${off || nothing}
      @click=${(event: Event) => off || onTap(event)}>${label}</button>
  `;
}

interface Stepper {
  label: string;
  value: number;
  low?: number;
  high?: number;
  /** Show "+2" rather than "2". */
  signs?: boolean;
  onChange: (value: number) => void;
}

/** At either end a button is only marked disabled, since a disabled one would drop the keyboard's focus. */
export function stepper({ label, value, low = -Infinity, high = Infinity, signs, onChange }: Stepper): TemplateResult {
  const step = (way: "minus" | "plus", to: number) => {
    const allowed = low <= to && to <= high;
    return html`
      <button type="button" aria-label=${say(`stepper.${way}`, { label })} aria-disabled=${allowed ? nothing : "true"}
        @click=${() => allowed && onChange(to)}>${icon(way)}</button>
    `;
  };
  return html`
    <span class="rb-stepper" role="group" aria-label=${label} ?data-zero=${value === 0}>
      ${step("minus", value - 1)}
      <output>${signs ? signed(value) : figure(value)}</output>
      ${step("plus", value + 1)}
    </span>
  `;
}

interface Tool {
  name: IconName;
  label: string;
  onTap: (event: Event) => void;
  /** For a button that stays down. */
  pressed?: boolean;
  /** For a button that opens a panel. */
  expanded?: boolean;
  /** It is only marked disabled, so that it keeps the keyboard's focus. */
  off?: boolean;
}

/** A button that shows only its icon. */
export function iconButton({ name, label, onTap, pressed, expanded }: Tool): TemplateResult {
  return html`
    <button type="button" class="rb-button rb-button--icon" aria-label=${label} title=${label}
      aria-pressed=${pressed ?? nothing} aria-expanded=${expanded ?? nothing} @click=${onTap}>${icon(name)}</button>
  `;
}

/** A button with its label under its icon. */
export function toolButton({ name, label, onTap, pressed, off }: Tool): TemplateResult {
  return html`
    <button type="button" class="rb-tool" aria-pressed=${pressed ?? nothing} aria-disabled=${off || nothing}
      @click=${(event: Event) => off || onTap(event)}>${icon(
        name,
      )}${label}</button>
  `;
}

export function toggle(label: string | TemplateResult, on: boolean, onChange: (on: boolean) => void): TemplateResult {
  return html`
    <button type="button" class="rb-toggle" role="switch" aria-checked=${on} @click=${() =>
      onChange(!on)}>${label}</button>
  `;
}
