import type { Arguments, Block, Call, Command, Name, Negation } from '../../language/ast.ts';
import { codeText } from '../../language/code-text.ts';
import type { Span } from '../../language/source.ts';
import type { Edit, TrimmedSource } from '../../language/trimmed-source.ts';
import { BASH_OWN } from '../../language/variable-names.ts';
import { hasVariables } from '../../language/words.ts';
import { quote } from '../../text/shell-quote.ts';

const QUOTED_VARIABLES = /^(?:[\w./:=,+@%-]|"(?:[^$`\\"]|\$[A-Za-z]|\$\{[A-Za-z]\w*\})*")+$/;
const REFUSE_EMPTY = ` && { [[ -n $__run_substituted ]] || check::note doubt 'a $(…) in a path gave nothing'; }`;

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
  return codeText(source, block, block.span, [
    ...block.calls.filter((call) => isWatched(call) && !call.inBackground).flatMap((call) => pathEdits(source, call)),
    ...block.negations.filter(isWatched).flatMap((negation) => negationEdits(source, negation, purpose === 'setup')),
  ]);
}

/** bash does not tell the runner of a missing command that is named by its path. */
function pathEdits({ text }: TrimmedSource, { name, arguments: words }: Call): Edit[] {
  const written = text.slice(name.span.start, name.span.end);
  if (written.includes('/')) return [insert(name.span.start, 'check::by_path ')];
  if (!/^("?)\$(\w+|@|\{\w+(\[@\])?\})\1$/.test(written)) return [];
  // The variable may name a function, in which check::by_path would turn `set -e` off. This word expands to nothing.
  const watch = ` $(set -- ${written}; [[ \${1-} != */* || -e $1 ]] || check::note missing "\${1:0:200}")`;
  return [insert((words.at(-1) ?? name).span.end, watch)];
}

function negationEdits({ text }: TrimmedSource, { span, endsIn, inputs }: Negation, mayAlsoFix: boolean): Edit[] {
  const negated = `check::negated "$?" ${endsIn} "\${PIPESTATUS[@]}"`;
  // `! :` fails as the statement did, and as harmlessly.
  const after = mayAlsoFix ? `if ${negated}; then :; elif check::measuring; then false; else ! :; fi` : negated;
  const guards = inputs.map(
    ({ start, end }) =>
      `test -r ${text.slice(start, end)} || check::note doubt 'the input of a command after ! cannot be read'; `,
  );
  return [insert(span.start, `{ ${guards.join('')}`), insert(span.end, `; ${after}; }`)];
}

function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** A short form, which is its helper's fix too where the runner sets `__run_fix_word`. */
export function commandCode(source: TrimmedSource, command: Command): string {
  const isHelper = callsHelper(command);
  const textOf = expander(source, command, isHelper ? command.words : []);
  const words = command.words.map(({ span }) => textOf(span));
  const { assignments, redirections, hereDocuments } = command;
  const fixWord = isHelper ? ['$__run_fix_word'] : [];
  const isSteady = command.words.every(({ literal }, index) => isSteadyWord(words[index] ?? '', literal !== undefined));
  const guards = command.variables.map(({ shown, probe }) => `check::require ${quote(shown)} "${probe}"; `).join('');
  if (isSteady && assignments.length + redirections.length === 0)
    return guards + words.toSpliced(1, 0, ...fixWord).join(' ');
  const expand = `[[ -n \${__run_words+x} ]] || check::take_words ${words.join(' ')}; `;
  const exports = assignments.map((span) => `local -x ${textOf(span)}; `).join('');
  const input = `${redirections.map((span) => ` ${textOf(span)}`).join('')}${hereDocuments ? `\n${textOf(hereDocuments)}` : ''}`;
  const call = ['"${__run_words[0]}"', ...fixWord, '"${__run_words[@]:1}"'].join(' ');
  return `check::preparing; ${guards}${expand}${exports}{ check::prepared; ${call}; }${input}`;
}

export function callsHelper({ words }: Command): boolean {
  return words[0]?.literal?.startsWith('assert_') ?? false;
}

/** Whether a word is the same each time that it is expanded, whatever bash's options are. */
function isSteadyWord(word: string, isLiteral: boolean): boolean {
  if (isLiteral) return !dependsOnNode(word);
  const names = Array.from(word.matchAll(/\$\{?(\w+)/g), ([, name = '']) => name);
  return QUOTED_VARIABLES.test(word) && !names.some((name) => BASH_OWN.test(name) || /^(PATH|LC_ALL)$/.test(name));
}

/** A glob; or `$'\u…'`, which depends on the locale. */
function dependsOnNode(word: string): boolean {
  if (!/[*?[$]/.test(word)) return false;
  return /\$'.*\\u/is.test(word) || /[*?]|\[.*\]/s.test(word.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, '_'));
}

/** Bash that gives the runner the words of an `@each`. */
export function wordsCode(source: TrimmedSource, list: Arguments): string {
  const guards = list.variables
    .map(({ name, probe }) => `check::require_declared ${quote(name)} "${probe}"; `)
    .join('');
  const words = list.words.map(({ span }) => expander(source, list)(span));
  return `check::preparing; shopt -s nullglob; shopt -u failglob; ${guards}check::take_words ${words.join(' ')}; check::prepared`;
}

/** In the words of `mayBePaths`, a `$(…)` beside a slash must give something: /srv/$(…) may not become /srv/. */
function expander(source: TrimmedSource, code: Arguments, mayBePaths: Arguments['words'] = []): (span: Span) => string {
  const isInPath = ({ start, end }: Span): boolean =>
    mayBePaths.some(({ span }) => span.start <= start && end <= span.end) &&
    (/\/"?$/.test(source.text.slice(start - 2, start)) || /^"?\//.test(source.text.slice(end, end + 2)));
  const edits = code.substitutions.map((span): Edit => {
    const written = codeText(source, code, span);
    const value = (span.quoted ? `"${written}"` : written) + (isInPath(span) ? REFUSE_EMPTY : '');
    return { ...span, text: `$(check::substitute ${quote(value)})` };
  });
  return (span) => codeText(source, code, span, edits);
}
