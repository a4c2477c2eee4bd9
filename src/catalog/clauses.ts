import type { Clause, Helper, Parameter } from './helper.ts';

/** Reads `file PATH; mode PATH MODE unless --max`. Placeholders and options are those of the helper's usage line. */
export function parseClauses(text: string, helper: Helper): Clause[] {
  return text
    .split(';')
    .filter((clause) => clause.trim() !== '')
    .map((clause) => parseClause(clause.trim().split(/ +/), helper));
}

function parseClause(words: readonly string[], helper: Helper): Clause {
  const clause: Clause = { kind: '', about: [], if: [], unless: [] };
  let list = clause.about;
  for (const [index, word] of words.entries()) {
    if (word === 'if' || word === 'unless') list = clause[word];
    else if (index === 0 && /^[a-z]/.test(word)) clause.kind = word;
    else list.push(parameterNamed(word, helper));
  }
  return clause;
}

function parameterNamed(word: string, helper: Helper): Parameter {
  const found = helper.options.get(word) ?? parametersOf(helper).find(({ placeholder }) => placeholder === word);
  if (!found) throw new Error(`the doc comment of ${helper.name} speaks of ${word}, which its usage line lacks`);
  return found;
}

export function parametersOf({ positionals, options, command }: Helper): Parameter[] {
  return [...positionals, ...options.values(), ...(command ? [command] : [])];
}

/** The clauses that apply to a call with these parameters. */
export function applying(clauses: readonly Clause[], given: ReadonlyMap<Parameter, unknown>): Clause[] {
  const isGiven = (parameter: Parameter): boolean => given.has(parameter);
  return clauses.filter(
    (clause) => (clause.if.length === 0 || clause.if.some(isGiven)) && !clause.unless.some(isGiven),
  );
}
