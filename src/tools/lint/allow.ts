import type { Checkbook, Item } from '../../language/ast.ts';
import { blocksOf } from '../../language/bash/confirm.ts';
import type { Span } from '../../language/source.ts';
import { checkbooksOf, itemsOf } from '../../language/traverse.ts';
import { didYouMean } from '../../text/nearest.ts';
import { CURES, type Report } from './rule.ts';

const COMMENT = /(?<=^|[ \t])#[ \t]*check-lint:(.*)$/gm;

interface Target {
  span: Span;
  item?: Item;
}

interface Allowance extends Target {
  path: string;
  rules: string[];
}

/** Drops what `# check-lint: allow RULE` comments allow, and adds a report for each of those that is wrong. */
export function withoutAllowed(reports: readonly Report[], root: Checkbook): Report[] {
  const mistakes: Report[] = [];
  const allowances = checkbooksOf(root).flatMap((checkbook) => allowancesIn(checkbook, mistakes));
  // A rule that names no items is about a place: those around it may be in other files.
  const usesOf = new Map(
    itemsOf(root).flatMap(({ item, enclosing }) =>
      item.type === 'use' ? item.checkbooks.map(({ source }) => [source, [...enclosing, item]] as const) : [],
    ),
  );
  const isAllowed = ({ rule, code, source, span, items }: Report): boolean =>
    allowances.some(
      (allowance) =>
        allowance.rules.some((name) => name === rule || name === code) &&
        ((allowance.path === source.path && holds(allowance.span, span.start)) ||
          (items ?? usesOf.get(source as Checkbook['source']))?.some((item) => item === allowance.item)),
    );
  return [...reports.filter((report) => !isAllowed(report)), ...mistakes];
}

function allowancesIn(checkbook: Checkbook, mistakes: Report[]): Allowance[] {
  const { source } = checkbook;
  const comments = [...source.text.matchAll(COMMENT)];
  if (comments.length === 0) return [];
  const targets = targetsIn(checkbook);
  const data = [
    ...blocksOf(checkbook),
    ...targets.flatMap(({ item }) => (item?.type === 'check' ? item.assertion : [])),
  ].flatMap((code) => code.data);
  return comments.flatMap(({ 0: whole, 1: rest = '', index: start }) => {
    if (data.some((span) => holds(span, start))) return [];
    const refuse = (message: string): [] => {
      mistakes.push({ rule: 'bad-allow', source, span: { start, end: start + whole.length }, message });
      return [];
    };
    // A reason may follow `--`, a colon, a bracket or a `#`.
    const [verb, ...rules] = rest
      .replace(/( -- |[:(#]).*/, '')
      .split(/[\s,]+/)
      .filter(Boolean);
    if (verb !== 'allow' || rules.length === 0) return refuse('this names no rule to allow');
    const unknown = rules.find((name) => !Object.hasOwn(CURES, name) && !/^SC\d{4}$/.test(name));
    if (unknown) return refuse(`there is no rule ${unknown}${didYouMean(unknown, Object.keys(CURES))}`);
    const lineStart = source.text.lastIndexOf('\n', start) + 1;
    const around = targets.findLast(
      ({ span, item }) => item?.type !== 'group' && span.start <= start && lineStart < span.end,
    );
    const target = around ?? targets.find(({ span }) => span.start >= lineStart);
    return target ? { ...target, path: source.path, rules } : refuse('no check follows this comment');
  });
}

/** In the order of the file. An item begins with its attributes. */
function targetsIn({ setup, teardown, items }: Checkbook): Target[] {
  const within = (item: Item): Target[] => [
    { item, span: { start: (item.attributes[0] ?? item).span.start, end: item.span.end } },
    ...(item.type === 'group' ? [{ item, span: item.span }, ...item.items.flatMap(within)] : []),
  ];
  const blocks = [setup, teardown].flatMap((block) => (block ? { span: block.span } : []));
  return [...blocks, ...items.flatMap(within)].toSorted((one, other) => one.span.start - other.span.start);
}

function holds({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset < end;
}
