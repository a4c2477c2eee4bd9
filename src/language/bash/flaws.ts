import type { SyntaxNode } from 'unbash';
import { lookalikeMessage } from '../lookalikes.ts';
import { type Flaw, flawAt } from '../problem.ts';
import { type Fragment, walk } from './fragment.ts';

const DECLARATION = /^@(check|group|use|each|when|needs|tags|files|requires)$/;
const SWALLOWED_CHECK = /\n[ \t]*@check[ \t]/;
const UNCLOSED_QUOTE = 'this quote is never closed';

export interface BashFlaw extends Flaw {
  /** Whether the flaw may only be that the fragment ends too early. */
  needsMore?: boolean;
}

/**
 * The first flaw in `root` that the bash parser lets pass: above all, a piece of the checkbook that a missing quote
 * or brace has swallowed. `unclosed` is the flaw to report for a missing brace.
 */
export function hiddenFlaw(root: SyntaxNode, { script, shift }: Fragment, unclosed?: Flaw): BashFlaw | undefined {
  const isBroken = script.errors?.some((error) => error.message.startsWith('unterminated')) ?? false;
  let flaw: BashFlaw | undefined;
  walk(root, (node, ancestors) => {
    flaw ??= flawOf(node, ancestors.at(-1));
    return !flaw;
  });
  return flaw;

  function flawOf(node: SyntaxNode, parent: SyntaxNode | undefined): BashFlaw | undefined {
    const start = node.pos + shift;
    switch (node.type) {
      case 'DoubleQuoted':
      case 'SingleQuoted': {
        const tookNameQuote = /\n[ \t]*@check[ \t]+["']$/.test(node.text);
        return tookNameQuote || (isBroken && SWALLOWED_CHECK.test(node.text))
          ? flawAt(start, UNCLOSED_QUOTE)
          : undefined;
      }
      case 'HereDoc': {
        if (node.closing || !node.delimiter) return undefined;
        const message = `this here-document has no end: expected a line with only ${node.delimiter.value}`;
        return { ...flawAt(start, message, node.end + shift), needsMore: true };
      }
      case 'Script': {
        const [error] = node.errors ?? [];
        return error && !isBroken ? flawAt(error.pos + shift, error.message) : undefined;
      }
      case 'Command': {
        const words = [node.name, ...node.args].map((word) => word?.text ?? '');
        const startsFix = (word: string, at: number): boolean =>
          (word === 'fix' && (at === 0 ? words[1] === '{' : words[at - 1] === '}')) ||
          (word === 'no-fix' && words[at - 1] === '}');
        return DECLARATION.test(words[0] ?? '') || words.some(startsFix) ? unclosed : undefined;
      }
      case 'Word':
        return parent?.type === 'Command' || parent?.type === 'Assignment' || parent?.type.startsWith('Test')
          ? lookalikeIn(node.parts ?? [{ ...node, type: 'Literal', text: node.text }], node.pos, shift)
          : undefined;
      default:
        return undefined;
    }
  }
}

/** A curly quote that opens a word, or an odd space outside quotes, was meant as syntax. */
function lookalikeIn(
  parts: readonly { type: string; pos: number; text: string }[],
  wordStart: number,
  shift: number,
): Flaw | undefined {
  for (const { type, pos, text } of parts) {
    if (type !== 'Literal') continue;
    const found = (
      pos === wordStart ? /^[“”„‘’]|(?<!\\)[\u00a0\u202f\u200b\ufeff]/ : /(?<!\\)[\u00a0\u202f\u200b\ufeff]/
    ).exec(text);
    const message = found && lookalikeMessage(found[0]);
    if (message) return flawAt(pos + shift + found.index, message);
  }
  return undefined;
}

/** The bash parser's first complaint before `limit`. `fragmentEnd` tells a real error from a text that ends early. */
export function parserFlaw(
  { script, shift }: Fragment,
  fragmentEnd: number,
  limit: number = Infinity,
): BashFlaw | undefined {
  const error = script.errors?.find(({ pos }) => pos + shift < limit);
  if (!error) return undefined;
  const start = Math.min(error.pos + shift, fragmentEnd);
  if (!error.message.startsWith('unterminated'))
    return { ...flawAt(start, error.message), needsMore: start >= fragmentEnd - 2 };
  const what = error.message.slice('unterminated '.length);
  return {
    ...flawAt(start, what.endsWith('quote') ? UNCLOSED_QUOTE : `this ${what} is never closed`),
    needsMore: true,
  };
}
