import { categoryOf } from '../../engine/results.ts';
import { diffLineKind, type Fact } from '../evidence.ts';
import { type Finding, titleOf, type Variant, variantFacts, variantsOf } from '../findings.ts';
import { hostsText } from '../host-list.ts';
import { placeText } from '../places.ts';
import { fullName, listText, outcomeLabel, several } from '../wording.ts';
import { hanging, labelled, MARKS, plain, type Style } from './layout.ts';

export const MOST_HOSTS = 40;
const MOST_VARIANTS = 3;
const MOST_NAMES = 3;

/** What is wrong, where, on which hosts, and why. */
export function findingLines(finding: Finding, fleetSize: number, style: Style): string[] {
  const { paint } = style;
  const [first] = finding.results;
  const category = categoryOf(first.outcome);
  const title = `${paint(category, outcomeLabel(first))}  ${paint('strong', plain(titleOf(finding)))}`;
  const on = (hosts: ReadonlySet<string>): string[] =>
    fleetSize > 1 ? labelled('on', [paint(category, plain(hostsText(hosts, fleetSize, MOST_HOSTS)))], style) : [];

  const variants = variantsOf(finding);
  const shown = variants.length > MOST_VARIANTS + 1 ? variants.slice(0, MOST_VARIANTS) : variants;
  const others = variants.slice(shown.length);
  const lines = [
    ...hanging(`${paint(category, MARKS[category])} `, 2, title, style),
    ...whereLines(finding, style),
    ...shown.flatMap((variant) => [
      ...on(variant.hosts),
      ...[...variantFacts(variant), ...backupFacts(variant)].flatMap((fact) => factLines(fact, style)),
    ]),
  ];
  if (others.length === 0) return lines;
  const hosts = new Set(others.flatMap((variant) => [...variant.hosts]));
  const note = `in ${several(others.length, 'other way')}, which the html and json formats show`;
  return [...lines, ...on(hosts), ...labelled('', [paint('detail', note)], style)];
}

function whereLines({ results }: Finding, style: Style): string[] {
  if (results.length > 1) return labelled('checks', [plain(listText(results.map(fullName), MOST_NAMES))], style);
  const [{ source, sourceText }] = results;
  const line = sourceText ? `  ${style.paint('detail', plain(sourceText))}` : '';
  return source ? hanging('  ', 4, plain(placeText(source) ?? '') + line, style) : [];
}

function backupFacts({ backups, hosts }: Variant): Fact[] {
  const [host] = backups[0] ?? [];
  const paths = backups.filter(([owner]) => owner === host).map(([, path]) => path);
  if (paths.length === 0) return [];
  return [['backup', paths.join('\n') + (hosts.size > 1 ? ` (on ${host}; each host has its own)` : '')]];
}

function factLines([label, text]: Fact, style: Style): string[] {
  const lines = text.split('\n').map(plain);
  return labelled(label, label === 'diff' ? lines.map((line) => paintDiffLine(line, style)) : lines, style);
}

function paintDiffLine(line: string, { paint }: Style): string {
  const kind = diffLineKind(line);
  return kind === 'context'
    ? line
    : paint(({ heading: 'detail', added: 'ok', removed: 'failed' } as const)[kind], line);
}
