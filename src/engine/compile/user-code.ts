import type { Arguments, Block, Command, Name, Negation } from '../../language/ast.ts';
import { codeText } from '../../language/code-text.ts';
import type { Span } from '../../language/source.ts';
import type { Edit, TrimmedSource } from '../../language/trimmed-source.ts';
import { hasVariables } from '../../language/words.ts';
import { quote } from '../../text/shell-quote.ts';

/** One bash word. A variable that is not set stays as it is written. */
export function nameWord(name: Name): string {
  if (!hasVariables(name)) return quote(name.text);
  return name.parts
    .map((part) => (typeof part === 'string' ? part && quote(part) : `"\${${part.variable}-\\$${part.variable}}"`))
    .join('');
}

/**
 * A block's bash, line for line as written. Code that measures is watched for what bash would let pass; of a setup that
 * is its functions, which assertions may call.
 */
export function blockCode(source: TrimmedSource, block: Block, purpose: 'measure' | 'setup' | 'change'): string {
  const isWatched = ({ inFunction }: { inFunction: boolean }): boolean =>
    purpose === 'measure' || (purpose === 'setup' && inFunction);
  const byPath = block.calls.filter((call) => isWatched(call) && !call.inBackground && isPath(source, call.name.span));
  return codeText(source, block, block.span, [
    ...block.negations.filter(isWatched).flatMap((negation) => negationEdits(negation, purpose === 'setup')),
    ...byPath.map(({ name }) => insert(name.span.start, 'check::by_path ')),
  ]);
}

function isPath(source: TrimmedSource, { start, end }: Span): boolean {
  return source.text.slice(start, end).includes('/');
}

function negationEdits({ span, endsInGrep }: Negation, mayAlsoFix: boolean): Edit[] {
  const negated = `check::negated "$?" ${endsInGrep ? 'grep' : 'other'} "\${PIPESTATUS[@]}"`;
  // `! :` fails as the statement did, and as harmlessly.
  const after = mayAlsoFix ? `if ${negated}; then :; elif check::measuring; then false; else ! :; fi` : negated;
  return [insert(span.start, '{ '), insert(span.end, `; ${after}; }`)];
}

function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** A short form's assertion, and the same command with `--fix`. */
export function commandCode(source: TrimmedSource, command: Command): { assertion: string; fix: string } {
  const textOf = expander(source, command);
  const words = command.words.map(({ span }) => textOf(span));
  const { assignments, redirections, hereDocuments } = command;
  const isLiteral = command.words.every(({ literal }) => literal !== undefined) && !words.some(mayBeGlob);
  if (isLiteral && assignments.length + redirections.length === 0) {
    return { assertion: words.join(' '), fix: words.toSpliced(1, 0, '--fix').join(' ') };
  }
  const guards = command.variables.map(({ name, probe }) => `check::require ${quote(name)} "${probe}"; `).join('');
  const expand = `((\${#__argv[@]})) || check::arguments ${words.join(' ')}; `;
  const exports = assignments.map((span) => `local -x ${textOf(span)}; `).join('');
  const input = `${redirections.map((span) => ` ${textOf(span)}`).join('')}${hereDocuments ? `\n${textOf(hereDocuments)}` : ''}`;
  const running = (call: string): string =>
    `check::preparing; ${guards}${expand}${exports}{ check::prepared; ${call}; }${input}`;
  return { assertion: running('"${__argv[@]}"'), fix: running('"${__argv[0]}" --fix "${__argv[@]:1}"') };
}

function mayBeGlob(word: string): boolean {
  return /[*?[]/.test(word) && /[*?]|\[.*\]/s.test(word.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, '_'));
}

/** Bash that gives the runner the words of an `@each`. */
export function wordsCode(source: TrimmedSource, list: Arguments): string {
  const guards = list.variables
    .map(({ name, probe }) => `check::require_declared ${quote(name)} "${probe}"; `)
    .join('');
  const words = list.words.map(({ span }) => expander(source, list)(span));
  return `check::preparing; shopt -s nullglob; shopt -u failglob; ${guards}check::arguments ${words.join(' ')}; check::prepared`;
}

function expander(source: TrimmedSource, code: Arguments): (span: Span) => string {
  const edits = code.substitutions.map((span): Edit => {
    const written = codeText(source, code, span);
    return { ...span, text: `$(check::substitute ${quote(span.quoted ? `"${written}"` : written)})` };
  });
  return (span) => codeText(source, code, span, edits);
}
