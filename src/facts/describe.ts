import { printable } from '../text/printable.ts';
import type { Probe } from './facts.ts';
import type { Verdict } from './verdict.ts';

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const WIDEST_NAME = 40;

/** A host's name, and below it a fact a line. */
export function describeFacts({ host, error, facts }: Probe): string {
  const rows = Object.entries({ error, ...facts }).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const text = /^(memory|disk)_/.test(name) ? size(Number(value)) : printable(String(value));
    return `  ${name.padEnd(17)} ${text}\n`;
  });
  return `${printable(host)}\n${rows.join('')}`;
}

/** A host a line. */
export function describeVerdicts(verdicts: readonly (Verdict & { host: string })[]): string {
  const width = verdicts.reduce((widest, { host }) => Math.max(widest, Math.min(WIDEST_NAME, host.length)), 0);
  return verdicts
    .map(({ host, verdict, reason = '' }) => printable(`${host.padEnd(width)}  ${verdict.padEnd(11)}  ${reason}`))
    .map((line) => `${line.trimEnd()}\n`)
    .join('');
}

function size(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${(bytes / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${UNITS[power]}`;
}
