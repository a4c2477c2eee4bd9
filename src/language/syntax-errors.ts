import { EOF, type IParserErrorMessageProvider, type IToken, type TokenType } from 'chevrotain';
import { didYouMean } from '../text/nearest.ts';
import { keepStart } from '../text/printable.ts';
import { findLookalike } from './lookalikes.ts';
import { type Flaw, flawAt } from './problem.ts';
import { endOfLine } from './source.ts';
import { keywords, LoneQuote, Newline, spanOfToken } from './tokens.ts';

function oneOf(paths: TokenType[][]): string {
  const labels = [...new Set(paths.map(([first]) => first?.LABEL ?? ''))].filter(Boolean);
  return labels.length > 1 ? `${labels.slice(0, -1).join(', ')} or ${labels.at(-1)}` : labels.join('');
}

/** Each message is only what was expected; `unexpected` makes the sentence. */
export const expectations: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected, ruleName }) =>
    ruleName === 'name' ? 'a name in quotes' : oneOf([[expected]]),
  buildNoViableAltMessage: ({ expectedPathsPerAlt, customUserDescription }) =>
    customUserDescription ?? oneOf(expectedPathsPerAlt.flat()),
  buildEarlyExitMessage: ({ expectedIterationPaths }) => oneOf(expectedIterationPaths),
  buildNotAllInputParsedMessage: () => 'the end of the file',
};

export function unexpected(text: string, token: IToken, expected: string): Flaw {
  const start = token.tokenType === EOF ? text.trimEnd().length : token.startOffset;
  const lookalike = findLookalike(
    token.tokenType === LoneQuote ? text.slice(start, endOfLine(text, start)) : token.image.slice(0, 200),
  );
  if (lookalike) return flawAt(start + lookalike.index, lookalike.message);
  if (token.tokenType === LoneQuote) return flawAt(start, 'this quote is never closed on its line');
  if (token.tokenType === EOF || token.tokenType === Newline)
    return flawAt(start, `expected ${expected}, found the end of the line`);
  return {
    span: spanOfToken(token),
    message: `expected ${expected}, found ${keepStart(token.image.split('\n')[0] ?? '', 40)}`,
  };
}

const LINE_STARTERS = Object.keys(keywords).filter(
  (word) => word.startsWith('@') || word === 'setup' || word === 'teardown',
);

/** A line that begins with nothing that the language knows. */
export function strayLine(text: string, token: IToken): Flaw {
  const { image } = token;
  const span = spanOfToken(token);
  if (image === '}') return { span, message: 'this } closes nothing' };
  if (image === 'fix' || image === 'no-fix')
    return { span, message: `${image} must follow the assertion of a @check, and only once` };
  if (/^\w+=/.test(image)) return { span, message: 'variables are set in setup { … }' };
  const suggestion = didYouMean(image.toLowerCase(), LINE_STARTERS, image.length / 3);
  if (/^@[\w-]+$/.test(image)) return { span, message: `there is no ${keepStart(image, 40)}${suggestion}` };
  const flaw = unexpected(text, token, '@check, an attribute, setup or teardown');
  return flaw.message.startsWith('expected') ? { ...flaw, message: flaw.message + suggestion } : flaw;
}
