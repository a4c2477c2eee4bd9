import type { Piece } from '../../../analysis/checkbook.ts';
import { literalOf, statementsOf, type Step } from '../../../language/bash/outline.ts';
import type { Source } from '../../../language/source.ts';
import type { Report, Subject } from '../rule.ts';

/** A command's shape, in which `X` is any one word that is no option, and the helper that says the same. */
const COVERED: [shapes: string, helper: string][] = [
  ['test -f X', 'assert_file'],
  ['test -d X', 'assert_dir'],
  ['! test -f X', 'assert_no_file'],
  ['! test -d X', 'assert_no_dir'],
  ['id X | id -u X | getent passwd X', 'assert_user'],
  ['! id X | ! id -u X | ! getent passwd X', 'assert_no_user'],
  ['getent group X', 'assert_group'],
  ['! getent group X', 'assert_no_group'],
  ['systemctl is-enabled X', 'assert_service_enabled'],
  ['systemctl is-active X | service X status | rc-service X status', 'assert_service_running'],
  ['dpkg -s X | dpkg -l X | dpkg-query -W X | dpkg-query -s X | rpm X | pacman -Q X | apk info -e X', 'assert_package'],
  ['! dpkg -s X | ! dpkg -l X | ! rpm X | ! pacman -Q X', 'assert_no_package'],
  ['command -v X | which X', 'assert_command'],
  ['pgrep -x X | pidof X', 'assert_process'],
  ['! pgrep -x X | ! pidof X', 'assert_no_process'],
  ['mountpoint X', 'assert_mount'],
  ['nc -z X X', 'assert_tcp_connect'],
];

const HELPERS = new Map(COVERED.flatMap(([shapes, helper]) => shapes.split(' | ').map((shape) => [shape, helper])));
const VERBS = /^(passwd|group|is-enabled|is-active|status|info)$/;

/** An assertion in braces that is one command, and one that a helper stands for. */
export function coveredBlocks({ pieces }: Subject): Report[] {
  return pieces.flatMap(({ role, code, outline, checkbook: { source }, items }: Piece) => {
    const isInBraces = code?.type === 'block' && source.text[code.span.start - 1] === '{';
    const [step, ...others] = role === 'assertion' && isInBraces ? statementsOf(outline) : [];
    const call = step && others.length === 0 ? helperFor(step, source, false) : undefined;
    return step && call
      ? { rule: 'use-helper', source, span: step.span, items, message: `a helper covers this: ${call}` }
      : [];
  });
}

function helperFor(step: Step, source: Source, isNegated: boolean): string | undefined {
  if (step.type === 'not' || step.type === 'test')
    return helperFor(step.body, source, isNegated !== (step.type === 'not'));
  if (
    step.type !== 'command' ||
    step.assignments.length > 0 ||
    step.redirections.some(({ operator }) => operator.startsWith('<'))
  )
    return undefined;
  const all = step.words.map((word) => ({
    literal: literalOf(word),
    written: source.text.slice(word.span.start, word.span.end),
  }));
  const [name, ...rest] = all.filter(({ literal }) => !/^(-q|--quiet|--|\])$/.test(literal ?? ''));
  const words = rest.filter(({ literal }) => literal !== '!');
  const negation = isNegated !== words.length < rest.length ? '! ' : '';
  const isOperand = ({ literal = '' }: (typeof words)[number]): boolean =>
    !literal.startsWith('-') && !VERBS.test(literal);
  const operands = words.filter(isOperand).map(({ written }) => written);
  const program = name?.literal?.replace(/^\[\[?$/, 'test');
  const shape = words.map((word) => (isOperand(word) ? 'X' : word.literal)).join(' ');
  if (program === 'grep') {
    const [, flags = ''] = /^((?:-[qsFx]+ )*)X X$/.exec(shape) ?? [];
    const helper = flags.includes('x')
      ? !negation && 'assert_file_line'
      : negation
        ? 'assert_file_not_contains'
        : 'assert_file_contains';
    return flags.includes('F') && helper ? `${helper} ${operands.toReversed().join(' ')}` : undefined;
  }
  const helper = HELPERS.get(`${negation}${program} ${shape}`);
  // A template's instance exists only under systemd, so there the helper's other back ends gain nothing.
  return helper && !(program === 'systemctl' && operands[0]?.includes('@'))
    ? `${helper} ${operands.join(' ')}`
    : undefined;
}
