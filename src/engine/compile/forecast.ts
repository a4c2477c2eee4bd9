import { bind } from '../../catalog/arguments.ts';
import { catalog } from '../../catalog/catalog.ts';
import { applying } from '../../catalog/clauses.ts';
import type { Command } from '../../language/ast.ts';
import type { Source } from '../../language/source.ts';
import { quote } from '../../text/shell-quote.ts';

/** A word that can be expanded ahead of its check: nothing in it can fail. */
const FORESEEABLE = /^(?:[^$`\\\n]|\$\w+|\$\{\w+(?:(?::?-|%%?|##?)[\w./*-]*)?\})*$/;

/** What a short form's helper will look up, as bash words by their kind, for asserts/lib/probes/memory.sh. */
export function forecastOf({ text }: Source, { words: [name, ...words] }: Command): [kind: string, word: string][] {
  const helper = catalog().get(name?.literal ?? '');
  const clauses = helper?.says('looks up') ?? [];
  if (!helper || clauses.length === 0) return [];
  const { given } = bind(helper, words, ({ literal }) => literal);
  return applying(clauses, given).flatMap(({ kind, about }) =>
    about
      .flatMap((parameter) => given.get(parameter) ?? [])
      .flatMap(({ literal, span }): [string, string][] => {
        const written = text.slice(span.start, span.end);
        return literal !== undefined ? [[kind, quote(literal)]] : FORESEEABLE.test(written) ? [[kind, written]] : [];
      }),
  );
}
