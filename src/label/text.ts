import type { Paint } from '../report/colour.ts';
import { figure } from '../report/wording.ts';
import { printable } from '../text/printable.ts';
import { CAPABILITIES } from './effects/effect.ts';
import type { Evidence, Label, Line, Phase } from './summary.ts';

const MOST_LINES = 4;
const NAME_WIDTH = 14;

const HEADINGS: Record<Phase, string> = {
  running: 'Running it can',
  measuring: 'Measuring, which a dry run does too, can',
  fixing: 'Fixing can',
  unreached: 'Code that nothing seems to reach can',
};

const VERDICT_TEXTS = { low: ['ok', 'LOW'], review: ['fixed', 'REVIEW'], high: ['no-fix', 'HIGH RISK'] } as const;

/** `isWhole`: all the evidence, not a few lines for each capability. */
export function labelText(label: Label, isWhole: boolean, paint: Paint): string {
  const phases: Phase[] = label.kind === 'checkbook' ? ['measuring', 'fixing', 'unreached'] : ['running'];
  const sections = phases.flatMap((phase) => {
    const rows = [
      ...CAPABILITIES.flatMap((name) =>
        rowsOf(
          name,
          label.capabilities.filter((one) => one.phase === phase && one.capability === name),
          isWhole,
        ),
      ),
      ...rowsOf(
        'UNVERIFIABLE',
        label.unverifiable.filter((one) => one.phase === phase),
        isWhole,
      ).map((row) => paint('fixed', row)),
    ];
    if (rows.length === 0 && phase === 'unreached') return [];
    return rows.length > 0 ? [`${HEADINGS[phase]} use:`, ...rows] : `${HEADINGS[phase]} use no capability.`;
  });
  const risks = label.risks.map(
    (risk) => `${paint('no-fix', `RISK: ${risk.risk}`)}  ${evidenceText(risk)}${originText(risk)}`,
  );
  const unknown =
    label.unknown_programs.length > 0 ? [printable(`Not looked into: ${label.unknown_programs.join(', ')}`)] : [];
  const [colour, verdict] = VERDICT_TEXTS[label.verdict];
  return `${[`${printable(label.file)} (${label.kind})`, ...sections, ...unknown, ...risks, paint(colour, `VERDICT: ${verdict}`)].join('\n')}\n`;
}

/** Where some must be left out, what changes the system is kept. */
function rowsOf(name: string, all: readonly (Evidence & { changes?: boolean })[], isWhole: boolean): string[] {
  const isShort = isWhole || all.length <= MOST_LINES + 1;
  const kept = new Set(
    isShort
      ? all
      : all.toSorted((one, other) => Number(other.changes ?? 0) - Number(one.changes ?? 0)).slice(0, MOST_LINES),
  );
  const texts = all.filter((one) => kept.has(one)).map(evidenceText);
  if (!isShort) texts.push(`and ${figure(all.length - MOST_LINES)} more (-v shows all)`);
  return texts.map((text, at) => `  ${(at === 0 ? name : '').padEnd(NAME_WIDTH)}${text}`);
}

function evidenceText({ file, line, detail }: Evidence): string {
  return printable(`${file}:${line}  ${detail}`);
}

function originText({ file, line, from }: Line & { from?: Line }): string {
  if (!from || (from.file === file && from.line === line)) return '';
  return printable(` (from ${from.file === file ? 'line ' : `${from.file}:`}${from.line})`);
}
