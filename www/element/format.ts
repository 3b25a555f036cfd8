/** Whether the core put the range first, as it does where a single number would look too sure. */
export function leadsWithRange(shown?: { headline: string; estimate: string }): boolean {
  return shown?.headline !== shown?.estimate;
}

export function withUnit(label: string, unit?: string): string {
  return unit && unit !== label ? `${label} (${unit})` : label;
}

export function fixed(value: number, decimals: number): string {
  const digits = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(digits) !== 0 ? `−${digits}` : digits;
}

export function signed(value: number, decimals: number): string {
  const text = fixed(value, decimals);
  return Number(text) > 0 ? `+${text}` : text;
}

/** The decimals of a number that the core has already rounded for display. */
export function decimalsOf(shown: string): number {
  return shown.split(".")[1]?.length ?? 0;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(2)}%`;
}

/** `SiO2` as `SiO₂`. */
export function subscripts(formula: string): string {
  return formula.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉".charAt(Number(digit)));
}
