import type { Command as BashCommand, Redirection, Statement } from 'unbash';
import type { Arguments, Block, Command } from '../ast.ts';
import { type Flaw, flawAt } from '../problem.ts';
import { endOfLine, type Span } from '../source.ts';
import { noteExpansions } from './expansions.ts';
import { type BashFlaw, hiddenFlaw, parserFlaw } from './flaws.ts';
import { argumentOf, type Fragment, parseFragment, spanOf, walk } from './fragment.ts';
import { plainHelperCall } from './plain-call.ts';
import { broken, type Scanned, widen } from './scanned.ts';
import { surveyBlock } from './survey.ts';

const USE_A_BLOCK = 'use the block form, @check "NAME" { … }';
const BRACE_FOLLOWS = /\s*\{/y;

export interface ShortForm {
  assertion: Command | Block;
  /** `no-fix` stood on the first line of a command with a here-document, where it can be no token of its own. */
  refusesFix: boolean;
}

interface Line {
  fragment: Fragment;
  statement: Statement;
  span: Span;
  hereDocuments?: Span;
}

/** Reads the one simple command of a short form, up to `fix {` or `no-fix`. */
export function scanShortForm(text: string, start: number): Scanned<ShortForm> {
  const plain = plainHelperCall(text, start);
  if (plain) return { end: plain.span.end, value: { assertion: plain, refusesFix: false } };
  let keyword: Span | undefined;
  const scanned = scanLine(text, start, '', (fragment) => (keyword = fixKeyword(text, fragment)));
  if (!scanned.value) return scanned;
  const line = scanned.value;
  const { command, background } = line.statement;
  if (command.type === 'TestCommand' || command.type === 'ArithmeticCommand') {
    return { end: scanned.end, value: { assertion: blockOf(line), refusesFix: false } };
  }
  const flaw = notSimple(text, line);
  if (flaw || background || command.type !== 'Command') return broken(text, start, flaw ?? flawAt(start, USE_A_BLOCK));
  const assertion = commandOf(command, line);
  if ('message' in assertion) return broken(text, start, assertion);
  return { end: scanned.end, value: { assertion, refusesFix: keyword !== undefined && keyword.start < scanned.end } };
}

/** Reads the condition of a `@when`: a line of bash, which runs as a block does. */
export function scanCondition(text: string, start: number): Scanned<Block> {
  const scanned = scanLine(text, start, '');
  if (!scanned.value) return scanned;
  const flaw = leftOver(text, scanned.value.span.end, 'put a condition of several commands in a block, @when { … }');
  return flaw && !scanned.value.hereDocuments
    ? broken(text, start, flaw)
    : { end: scanned.end, value: blockOf(scanned.value) };
}

/** Reads the words of an `@each`. */
export function scanWords(text: string, start: number): Scanned<Arguments> {
  const scanned = scanLine(text, start, ': ');
  if (!scanned.value) return scanned;
  const { statement, span } = scanned.value;
  const message = 'expected only words here: quote this, or put the command in $(…)';
  const { command } = statement;
  const isWords = command.type === 'Command' && command.redirects.length === 0 && !statement.background;
  const found = isWords
    ? (leftOver(text, span.end, message) ?? commandOf(command, scanned.value))
    : flawAt(start, message, span.end);
  if ('message' in found) return broken(text, start, found);
  return { end: scanned.end, value: { ...found, words: found.words.slice(1) } };
}

/** Reads one bash statement, over as many lines as its quotes, continuations and here-documents take. */
function scanLine(
  text: string,
  start: number,
  lead: string,
  findKeyword?: (fragment: Fragment) => Span | undefined,
): Scanned<Line> {
  for (let end = endOfLine(text, start); ; end = widen(text, start, end)) {
    const whole = parseFragment(text, { start, end }, lead);
    const keyword = findKeyword?.(whole);
    const found = keyword ? lineBefore(keyword, text, { start, end }) : lineOf(whole, text, { start, end });
    if ('statement' in found) return { end: found.hereDocuments?.end ?? found.span.end, value: found };
    if (!found.needsMore || end === text.length) return broken(text, start, found);
  }
}

function lineBefore(keyword: Span, text: string, window: Span): Line | BashFlaw {
  const before = { start: window.start, end: keyword.start };
  const found = lineOf(parseFragment(text, before), text, before, false);
  if (!('message' in found) || !found.message.includes('here-document')) return found;
  if (text[keyword.start] === 'f')
    return flawAt(keyword.start, "put fix { … } on the line after the here-document's end", keyword.end);
  const blanked = ' '.repeat(keyword.end - keyword.start) + text.slice(keyword.end, window.end);
  return lineOf(parseFragment(text, before, '', blanked), text, window);
}

function lineOf(fragment: Fragment, text: string, window: Span, mayGoOn: boolean = true): Line | BashFlaw {
  const { script, shift } = fragment;
  const [statement] = script.commands;
  if (!statement) return parserFlaw(fragment, window.end) ?? flawAt(window.start, 'expected a command');
  const span = { start: window.start, end: Math.min(statement.end + shift, window.end) };
  const lineEnd = endOfLine(text, span.end);
  const flaw = hiddenFlaw(statement, fragment) ?? parserFlaw(fragment, window.end, lineEnd + 1);
  if (flaw) return flaw;
  if (
    mayGoOn &&
    /(^|[^\\])(\\\\)*\\$/.test(text.slice(Math.max(span.start, window.end - 80), window.end)) &&
    /^[\s\\]*$/.test(text.slice(span.end, window.end))
  ) {
    return { ...flawAt(window.end - 1, 'expected another line after this \\'), needsMore: true };
  }
  let hereDocuments: Span | undefined;
  walk(statement, (node) => {
    if (node.type !== 'HereDoc' || !node.closing || node.closing.end + shift <= span.end) return;
    hereDocuments = { start: hereDocuments?.start ?? node.body.pos + shift, end: node.closing.end + shift };
  });
  return { fragment, statement, span, hereDocuments };
}

/** Where `fix {`, or a final `no-fix`, stands among what bash takes for the command's arguments. */
function fixKeyword(text: string, { script, shift }: Fragment): Span | undefined {
  let command = script.commands[0]?.command;
  while (command?.type === 'AndOr' || command?.type === 'Pipeline') command = command.commands[0];
  if (command?.type === 'TestCommand' || command?.type === 'ArithmeticCommand') {
    const end = command.end + shift;
    return /^[\s\\]*?(fix|no-fix)\b/.test(text.slice(end, end + 200)) ? { start: end, end } : undefined;
  }
  if (command?.type !== 'Command') return undefined;
  const word = command.args.find((candidate, index, all) => {
    BRACE_FOLLOWS.lastIndex = candidate.end + shift;
    return candidate.text === 'fix'
      ? BRACE_FOLLOWS.test(text)
      : candidate.text === 'no-fix' && (all[index + 1]?.text ?? 'fix') === 'fix';
  });
  return word && spanOf(word, shift);
}

function notSimple(text: string, { statement, fragment, span }: Line): Flaw | undefined {
  const { command } = statement;
  const message = (what: string): string => `the short form is one simple command, without ${what}: ${USE_A_BLOCK}`;
  if (command.type === 'Pipeline' && command.prefixes.length > 0)
    return flawAt(span.start, message(text[span.start] === '!' ? '!' : 'time'));
  const first = command.type === 'Pipeline' || command.type === 'AndOr' ? command.commands[0] : command;
  if (first?.type === 'Pipeline')
    return notSimple(text, { statement: { ...statement, command: first }, fragment, span });
  if (first?.type !== 'Command' || !first.name) return flawAt(span.start, `expected a simple command: ${USE_A_BLOCK}`);
  const after = first.end + fragment.shift;
  const [gap = '', operator] = /^(?:[ \t]|\\\n)*(\|[|&]?|&&?|;)/.exec(text.slice(after, after + 200)) ?? [];
  return operator ? flawAt(after + gap.length - operator.length, message(operator), after + gap.length) : undefined;
}

function leftOver(text: string, offset: number, message: string): Flaw | undefined {
  const at = text.slice(offset, endOfLine(text, offset)).search(/\S/);
  return at < 0 || text[offset + at] === '#' ? undefined : flawAt(offset + at, message);
}

function blockOf({ statement, fragment, span, hereDocuments }: Line): Block {
  return surveyBlock(statement, fragment.shift, { start: span.start, end: hereDocuments?.end ?? span.end });
}

function commandOf(bash: BashCommand, { fragment: { shift }, span, hereDocuments }: Line): Command | Flaw {
  const words = bash.name ? [bash.name, ...bash.args] : [];
  const command: Command = {
    type: 'command',
    span,
    words: words.map((word) => argumentOf(word, shift)),
    assignments: bash.prefix.filter(({ type }) => type === 'Assignment').map((node) => spanOf(node, shift)),
    redirections: bash.redirects.map((node) => spanOf(node, shift)),
    hereDocuments,
    data: [],
    variables: [],
    substitutions: [],
    runsCode: false,
  };
  const output = command.words[0]?.literal?.startsWith('assert_')
    ? bash.redirects.find(isMisplacedRedirection)
    : undefined;
  if (output) {
    const message = 'bash would take this for a redirection: quote it if it is an argument (">=4.0"); otherwise';
    return flawAt(output.pos + shift, `${message} ${USE_A_BLOCK}`, output.end + shift);
  }
  return noteExpansions(command, bash, shift) ?? command;
}

/** An unquoted `>=4.0` would write a file, and `<2` would read one. */
function isMisplacedRedirection(redirection: Redirection): boolean {
  return (
    redirection.type === 'Redirect' &&
    (redirection.operator !== '<' || /^(=|\d[\w.,~+:-]*$)/.test(redirection.target?.text ?? ''))
  );
}
