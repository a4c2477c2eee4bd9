import { matchesWildcard } from '../text/wildcard.ts';
import { type Context, eitherEnd } from './context.ts';
import { type Ends, Reach } from './effect.ts';
import { type Field, HOLE, isKnown, known, originIn } from './values.ts';

const NUMERIC: Record<string, (one: number, other: number) => boolean> = {
  '-eq': (one, other) => one === other,
  '-ne': (one, other) => one !== other,
  '-lt': (one, other) => one < other,
  '-le': (one, other) => one <= other,
  '-gt': (one, other) => one > other,
  '-ge': (one, other) => one >= other,
};

/** How `test`, `[` or `[[` with these arguments can end. */
export function testEnds(args: readonly Field[], context: Context): Ends {
  for (const [at, { text }] of args.entries()) {
    // To ask whether a variable is set is to expect that it may not be.
    const asked = /^-[nzv]$/.test(text) ? args[at + 1] : undefined;
    const name = text === '-v' ? asked?.text : originIn(asked ? [asked] : [], 'unset')?.what;
    if (name) context.machine.expected.add(name);
  }
  const words = args.some((arg) => isRefusedFix(arg, context))
    ? args.map((arg) => (isKnown(arg) ? arg : known('other')))
    : args;
  return endsOf(words.some(({ isMany }) => isMany) ? undefined : truthOf(words), words, context);
}

/** An assertion cannot pass `--fix` to a helper of the checkbook's own, whatever its arguments expand to. */
export function isRefusedFix({ text }: Field, { trace, locals }: Context): boolean {
  return text === '--fix' && trace.isAssertion && locals !== undefined;
}

/**
 * Permission counts as not given. So where the answer rests on it, the other way is reached with permission alone: that
 * makes a guard of any test that works as one, however it is spelt.
 */
export function endsOf(truth: boolean | undefined, fields: readonly Field[], context: Context): Ends {
  const isGuard = originIn(fields, 'permission') !== undefined;
  const isInDoubt =
    originIn(fields, 'measured') ||
    (context.machine.isOpen && fields.length > 0 && !isGuard && context.locals === undefined);
  if (truth === undefined || isInDoubt) return eitherEnd(context);
  const otherwise = Math.min(context.reach, isGuard ? Reach.permitted : Reach.never);
  return truth ? { ok: context.reach, failed: otherwise } : { ok: otherwise, failed: context.reach };
}

export function matches(field: Field, pattern: Field): boolean | undefined {
  if (pattern.text === '*') return true;
  if (!isKnown(field) || /[\0[?(]/.test(pattern.text)) return undefined;
  return matchesWildcard(pattern.text, field.text);
}

function truthOf(args: readonly Field[]): boolean | undefined {
  const [first, second, third] = args;
  if (!first) return false;
  if (!second) return isFilled(first);
  const and = args.findIndex(({ text }, at) => text === '-a' && at > 1);
  if (and >= 0 && !args.some(({ text }) => text === '-o' || text === '(')) {
    const sides = [truthOf(args.slice(0, and)), truthOf(args.slice(and + 1))];
    return sides.includes(false) ? false : sides.includes(undefined) ? undefined : true;
  }
  if (first.text === '!' && args.length !== 3) return not(truthOf(args.slice(1)));
  if (!third) return first.text === '-n' ? isFilled(second) : first.text === '-z' ? not(isFilled(second)) : undefined;
  if (args.length > 3) return undefined;
  if (/^(==?|!=)$/.test(second.text)) {
    const isSame = third.text === '*' ? undefined : matches(first, third);
    return second.text === '!=' ? not(isSame) : isSame;
  }
  if (second.text === '=~')
    return first.text === '' && /^\^?\(?\w[\w|]*\w?\)?\$?$/.test(third.text) ? false : undefined;
  const compare = NUMERIC[second.text];
  if (compare)
    return /^\d*$/.test(first.text + third.text) ? compare(Number(first.text), Number(third.text)) : undefined;
  return first.text === '!' ? not(truthOf(args.slice(1))) : undefined;
}

function isFilled(field: Field): boolean | undefined {
  return field.text.replace(HOLE, '') !== '' || (isKnown(field) ? false : undefined);
}

function not(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}
