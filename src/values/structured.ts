import type { Source } from '../language/source.ts';
import { variableNameFlaw } from '../language/variable-names.ts';
import { refuse, valueOf } from './datum.ts';
import { readDocument } from './document.ts';
import type { Value, Variables } from './variables.ts';

/** The variables of a YAML or JSON file. Throws a LoadError. */
export function readStructured(source: Source): Variables {
  const root = readDocument(source, 'plain');
  const variables = new Map<string, Value>();
  if (root.type === 'null') return variables;
  if (root.type !== 'map') refuse(root.place, 'expected a map of names to values');
  for (const [name, datum] of root.entries) {
    const flaw = variableNameFlaw(name);
    if (flaw) refuse(root.keyPlaces?.get(name) ?? datum.place, flaw);
    variables.set(name, valueOf(datum));
  }
  return variables;
}
