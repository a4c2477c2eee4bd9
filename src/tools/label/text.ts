import type { Paint } from '../../report/colour.ts';
import { figure } from '../../report/wording.ts';
import { printable } from '../../text/printable.ts';
import { CAPABILITIES } from '../../analysis/effect.ts';
import type { Evidence, Label, Line, Phase } from './summary.ts';

const MOST_LINES = 4;
const NAME_WIDTH = 14;

const HEADINGS: Record<Phase, string> = {
  running: 'Running',
  measuring: 'Measuring, in a dry run too',
  fixing: 'Fixing',
  unreached: 'Code that nothing seems to reach',
};

const VERDICT_TEXTS = { low: ['ok', 'LOW'], review: ['fixed', 'REVIEW'], high: ['no-fix', 'HIGH RISK'] } as const;

type Row = Evidence & { changes?: boolean };

/** `isWhole`: all the evidence, not a few lines for each capability. */
export function labelText(label: Label, isWhole: boolean, paint: Paint): string {
  const { file, kind, risks, unknown_programs: unknown } = label;
  const phases: Phase[] = kind === 'checkbook' ? ['measuring', 'fixing', 'unreached'] : ['running'];
  const [colour, verdict] = VERDICT_TEXTS[label.verdict];
  const lines = [
    `${printable(file)} (${kind})`,
    ...phases.flatMap((phase) => sectionOf(label, phase, isWhole, paint)),
    ...(unknown.length > 0 ? [printable(`Programs that were not looked into: ${unknown.join(', ')}`)] : []),
    ...risks.map((risk) => `${paint('no-fix', `RISK: ${risk.risk}`)}  ${evidenceText(risk)}${originText(risk)}`),
    paint(colour, `VERDICT: ${verdict}`),
  ];
  return `${lines.join('\n')}\n`;
}

function sectionOf({ capabilities, unverifiable }: Label, phase: Phase, isWhole: boolean, paint: Paint): string[] {
  const rowsOf = (name: string, all: readonly Row[]): string[] => {
    const own = all.filter((one) => one.phase === phase);
    const kept = isWhole ? own : mostTelling(own);
    const more = own.length > kept.length ? [`and ${figure(own.length - kept.length)} more (-v shows all)`] : [];
    return [...kept.map(evidenceText), ...more].map(
      (text, at) => `  ${(at === 0 ? name : '').padEnd(NAME_WIDTH)}${text}`,
    );
  };
  const withCapability = (name: string): Row[] => capabilities.filter(({ capability }) => capability === name);
  const rows = [
    ...CAPABILITIES.flatMap((name) => rowsOf(name, withCapability(name))),
    ...rowsOf('UNVERIFIABLE', unverifiable).map((row) => paint('fixed', row)),
  ];
  if (rows.length > 0) return [`${HEADINGS[phase]}:`, ...rows];
  return phase === 'unreached' ? [] : [`${HEADINGS[phase]}: no capability`];
}

/** Where some must be left out, each line of the file gets one row, and what changes the system comes first. */
function mostTelling(all: readonly Row[]): readonly Row[] {
  if (all.length <= MOST_LINES + 1) return all;
  const ranked = all.toSorted((one, other) => Number(other.changes ?? 0) - Number(one.changes ?? 0));
  const byLine = new Map<string, Row>();
  for (const row of ranked)
    if (byLine.size < MOST_LINES && !byLine.has(`${row.file}:${row.line}`)) byLine.set(`${row.file}:${row.line}`, row);
  const kept = [...byLine.values()];
  return all.filter((row) => kept.includes(row));
}

function evidenceText({ file, line, detail }: Evidence): string {
  return printable(`${file}:${line}  ${detail}`);
}

function originText({ file, line, from }: Line & { from?: Line }): string {
  if (!from || (from.file === file && from.line === line)) return '';
  return printable(` (from ${from.file === file ? 'line ' : `${from.file}:`}${from.line})`);
}
