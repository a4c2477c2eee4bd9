const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const LONGEST_MS = 366 * 86_400_000;

export const DURATION_FORM = 'a duration such as 500ms, 30s, 2m or 1h30m';

/** Milliseconds, or undefined if `text` is no positive duration. A bare number counts seconds. */
export function parseDuration(text: string): number | undefined {
  const spelt = /^\d+(\.\d+)?$/.test(text) ? `${text}s` : text;
  if (spelt.length > 40 || !/^(\d+(\.\d+)?(ms|[smhd]))+$/.test(spelt)) return undefined;
  let total = 0;
  for (const [, amount, unit = ''] of spelt.matchAll(/([\d.]+)([a-z]+)/g))
    total += Number(amount) * (UNIT_MS[unit] ?? 0);
  return total > 0 && total <= LONGEST_MS ? Math.ceil(total) : undefined;
}
