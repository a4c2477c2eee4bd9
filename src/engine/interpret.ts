import type { Frame } from '../channel/frames.ts';
import type { Source } from '../language/source.ts';
import { keepEnd, keepStart } from '../text/printable.ts';
import type { LineMap } from './compile/line-map.ts';
import type { RunOptions } from './options.ts';
import { attributeOf, type PlannedCheck, waiverOf } from './plan.ts';
import type { Redactor } from './redact.ts';
import { type Outcome, type Place, type Result, STEP_NAMES, type StepReport } from './results.ts';

const LONGEST = { name: 500, reason: 500, value: 500, command: 200, output: 1000, outputLines: 20, diff: 100_000 };

/** bash 5.2 says this when `set -e` ends an eval in a function. */
const BASH_NOISE = /^.*: pop_var_context: .*\n?/gm;

/** Makes results of what one host's runner says. */
export class Interpreter {
  readonly #host: string;
  readonly #lines: LineMap;
  readonly #redactor: Redactor;
  readonly #options: RunOptions;
  /** What the node's bash calls itself in its messages. */
  shell = 'main';

  constructor(host: string, lines: LineMap, redactor: Redactor, options: RunOptions) {
    this.#host = host;
    this.#lines = lines;
    this.#redactor = redactor;
    this.#options = options;
  }

  result(planned: PlannedCheck, outcome: Outcome, frame: Frame): Result {
    const reason = outcome === 'waived' ? waiverOf(planned) : frame.get('reason');
    const result = this.unmeasured(planned, outcome, reason);
    result.name = this.name(planned, frame);
    result.groups = frame.all('group').map((group) => this.#shown(group, LONGEST.name));
    result.durationMs = Math.max(0, Math.round(Number(frame.get('duration')) / 1000) || 0);
    for (const step of STEP_NAMES) {
      const report = this.step(frame, step, planned);
      if (report) result[step] = report;
    }
    const [hint, diff, backups] = [frame.get('hint'), frame.get('diff'), frame.all('backup')];
    if (hint) result.hint = this.#value(hint);
    if (diff) result.diff = keepStart(this.#redactor.redact(diff), LONGEST.diff).replace(/\n+$/, '');
    if (backups.length > 0)
      result.backups = backups.map((path) => keepStart(this.#redactor.mask(path), LONGEST.output));
    return result;
  }

  /** A result that has only what the checkbook says. */
  unmeasured(planned: PlannedCheck, outcome: Outcome, reason?: string): Result {
    const { item, checkbook, enclosing, tags, attributes } = planned;
    const source = placeOf(planned);
    const result: Result = {
      ...this.bare(this.#shown(item.name.text, LONGEST.name), outcome, reason),
      source,
      tags,
      groups: enclosing.flatMap((around) =>
        around.type === 'group' ? [this.#shown(around.name.text, LONGEST.name)] : [],
      ),
    };
    if (!attributeOf(attributes, 'sensitive'))
      result.sourceText = this.#shown(continuedLine(checkbook.source, source.line), LONGEST.command);
    return result;
  }

  bare(name: string, outcome: Outcome, reason?: string): Result {
    const passes =
      outcome === 'ok' ||
      outcome === 'skipped' ||
      outcome === 'waived' ||
      (outcome === 'fixed' && !!this.#options.fixedOk);
    const result: Result = { host: this.#host, name, outcome, passes, tags: [], groups: [], durationMs: 0 };
    if (reason)
      result.reason = keepStart(
        this.#redactor.redact(reason, reason.length >= LONGEST.reason ? 'end' : undefined),
        LONGEST.reason,
      );
    return result;
  }

  name({ item }: PlannedCheck, frame: Frame): string {
    const expanded = frame.get('name') ?? '';
    return this.#shown(expanded.trim() === '' ? item.name.text : expanded, LONGEST.name);
  }

  step(frame: Frame, name: string, planned?: PlannedCheck): StepReport | undefined {
    const exit = frame.get(`${name}.exit`);
    if (exit === undefined) return undefined;
    const field = (key: string): string | undefined => frame.get(`${name}.${key}`);
    const report: StepReport = { exit: Number(exit) || 0 };
    if (field('timed-out')) report.timedOut = true;
    const [expected = '', found, output] = [field('expected'), field('found'), field('output')];
    if (found !== undefined) Object.assign(report, { expected: this.#value(expected), found: this.#value(found) });
    const failed = this.#lines.find(Number(field('line')));
    const text = failed && commandAt(failed.source, failed.line, planned, name === 'fix');
    if (failed && text) {
      report.command = keepStart(this.#redactor.redact(text), LONGEST.command);
      report.place = { file: failed.source.path, line: failed.line };
    }
    const lines = this.output(output ?? '', planned && placeOf(planned), field('output-cut') ? 'start' : undefined)
      .trimEnd()
      .split('\n');
    const shown = keepEnd(lines.slice(-LONGEST.outputLines).join('\n'), LONGEST.output);
    if (shown) report[this.#options.verbose ? 'output' : 'stderr'] = shown;
    return report;
  }

  /** Captured output, redacted, and with the checkbook's file in bash's messages. A setup runs from a descriptor. */
  output(text: string, around?: Place, cut?: 'start'): string {
    return this.#redactor
      .redact(text, cut)
      .replace(BASH_NOISE, '')
      .replace(/([\w/]+): (?:eval: )?\p{L}+ (\d+): /gu, (whole, shell: string, number: string) => {
        if (shell !== this.shell && !/^\/dev\/fd\/\d+$/.test(shell)) return whole;
        const found = this.#lines.find(Number(number));
        const place = found ? { file: found.source.path, line: found.line } : around;
        return place ? `${place.file}:${place.line}: ` : '';
      });
  }

  #value(text: string): string {
    return keepStart(this.#redactor.redact(text, text.length >= LONGEST.value ? 'end' : undefined), LONGEST.value);
  }

  #shown(text: string, length: number): string {
    return keepStart(this.#redactor.mask(text, text.length >= length ? 'end' : undefined), length);
  }
}

function continuedLine(source: Source, line: number): string {
  let text = source.lineText(line).trim();
  while (text.endsWith('\\') && text.length < LONGEST.command && line < source.lineCount)
    text = `${text.slice(0, -1).trimEnd()} ${source.lineText(++line).trim()}`;
  return text;
}

function placeOf({ item, checkbook: { source } }: PlannedCheck): Place {
  return { file: source.path, line: source.lineAt(item.span.start) };
}

/** The bash on a line, without the checkbook's syntax around it. A helper's short form is no news: the result has its source. */
export function commandAt(
  source: Source,
  line: number,
  planned: PlannedCheck | undefined,
  isFix: boolean,
): string | undefined {
  const code = isFix && typeof planned?.item.fix === 'object' ? planned.item.fix : planned?.item.assertion;
  const linesDown = code && planned?.checkbook.source === source ? line - source.lineAt(code.span.start) : -1;
  const own = code && source.text.slice(code.span.start, code.span.end).split('\n')[linesDown];
  if (own !== undefined && code?.type === 'command' && code.words[0]?.literal?.startsWith('assert_')) return undefined;
  return (own ?? source.lineText(line)).trim();
}
