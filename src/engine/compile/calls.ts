import type { Name } from '../../language/ast.ts';
import { hasVariables } from '../../language/words.ts';
import { quote, quoteAll } from '../../text/shell-quote.ts';
import { nameWord } from './user-code.ts';

/** A check, as the runner is told of it. `assertion` and `fix` are bash. */
export interface CheckCall {
  id: number;
  name: Name;
  line: number;
  assertion: string;
  fix: string;
  settings: string[];
}

/** For src/runner/loop.sh. */
export function callOf({ id, name, line, assertion, fix, settings }: CheckCall): string {
  const written = hasVariables(name) ? [`__written=${name.text}`] : [];
  return `check::check ${id} ${nameWord(name)} ${quoteAll([line, assertion, fix, ...written, ...settings])}`;
}

/** For src/runner/sprint.sh. */
export function rowOf(calls: readonly CheckCall[]): string {
  if (calls.every(isPlain)) {
    const lines = calls.map((call) => `${call.id}|${call.name.text}|${afterName(call).join('|')}|`);
    return `check::plain_row ${quote(lines.join('\n'))}`;
  }
  const lines = calls.map((call) => `${call.id} ${nameWord(call.name)} ${quoteAll(afterName(call))}`);
  return ['check::row', ...lines].join(' \\\n');
}

function isPlain({ name, assertion, fix }: CheckCall): boolean {
  return !hasVariables(name) && !/[|\n]/.test(name.text + assertion + fix);
}

function afterName({ name, line, assertion, fix }: CheckCall): (string | number)[] {
  return [line, assertion, fix === assertion.replace(' ', ' --fix ') ? '=' : fix, hasVariables(name) ? name.text : ''];
}
