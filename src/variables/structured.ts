import { type Document, isAlias, isMap, isNode, isScalar, isSeq, parseDocument, type YAMLMap } from 'yaml';
import { lookalikeMessage } from '../language/lookalikes.ts';
import { flawAt, LoadError, type Problem } from '../language/problem.ts';
import type { Source } from '../language/source.ts';
import { variableNameFlaw } from '../language/variable-names.ts';
import type { Unusable, Value, Variables } from './variables.ts';

const DEEPEST_MERGE = 4;

/** YAML, or JSON, which is YAML too. Scalars arrive as they were typed: `0644` and `1.10` are not numbers. */
export function readStructured(source: Source): Variables {
  const isJson = /\.json$/i.test(source.path);
  // JSON may be indented with tabs, and can have none inside a string.
  const document = parseDocument(isJson ? source.text.replaceAll('\t', ' ') : source.text, {
    schema: 'failsafe',
    prettyErrors: false,
    // `silent` would also drop a second document in silence.
    logLevel: 'error',
  });
  const reader = new StructureReader(source, document);
  const [error] = document.errors;
  if (error)
    throw new LoadError([
      {
        source,
        ...flawAt(error.pos[0], error.code === 'MULTIPLE_DOCS' ? 'expected one YAML document' : error.message),
      },
    ]);
  if (isJson) refuseBadJson(source);
  const { contents } = document;
  if (contents === null || (isScalar(contents) && contents.value === '')) return new Map();
  if (!isMap(contents)) throw new LoadError([reader.problem(contents, 'expected a map of names to values')]);
  return reader.variables(contents);
}

/** YAML would read `{"a": 1 "b": 2}` or a comment as part of a value. */
function refuseBadJson(source: Source): void {
  try {
    JSON.parse(source.text);
  } catch (error) {
    const message = error instanceof Error ? error.message : '';
    const at = Number(
      /position (\d+)/.exec(message)?.[1] ??
        Math.max(0, source.text.indexOf(/^Unexpected token '(.)'/.exec(message)?.[1] ?? '')),
    );
    throw new LoadError([
      { source, ...flawAt(at, `not valid JSON: ${message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, '')}`) },
    ]);
  }
}

class StructureReader {
  readonly #source: Source;
  readonly #document: Document;

  constructor(source: Source, document: Document) {
    this.#source = source;
    this.#document = document;
  }

  variables(map: YAMLMap): Variables {
    const variables = new Map<string, Value>();
    for (const [name, { key, value }] of this.#entries(map, 0)) {
      const flaw = variableNameFlaw(name);
      if (flaw) throw new LoadError([this.problem(key, flaw)]);
      variables.set(name, this.#value(this.#resolved(value)));
    }
    return variables;
  }

  problem(node: unknown, message: string): Problem {
    const [start = 0, end = start + 1] = (isNode(node) && node.range) || [];
    return { source: this.#source, ...flawAt(start, message, end) };
  }

  #value(node: unknown): Value {
    const unusable = (message: string): Unusable => ({ unusable: this.problem(node, message) });
    if (isNode(node) && node.tag?.startsWith('!') && node.tag !== '!unsafe')
      return unusable(`it has the tag ${node.tag}`);
    if (!isSeq(node) && !isMap(node)) return this.#text(node) ?? unusable('bash cannot hold a NUL character');
    const entries = isMap(node)
      ? [...this.#entries(node, 0)].map(([key, { value }]) => ({ key, value }))
      : node.items.map((value) => ({ key: 'item', value }));
    const texts = new Map<string, string>();
    const list: string[] = [];
    for (const { key, value } of entries) {
      const text = this.#text(this.#resolved(value));
      if (text === undefined) return unusable('it is deeper than a list or a flat map, or holds a NUL');
      if (key === '' || key.includes('\0')) return unusable('bash cannot hold one of its keys');
      texts.set(key, text);
      list.push(text);
    }
    return isMap(node) ? texts : list;
  }

  #text(node: unknown): string | undefined {
    if (node === null) return '';
    if (!isScalar(node) || String(node.value).includes('\0')) return undefined;
    const text = String(node.value);
    if (node.type !== 'PLAIN' || node.tag) return text;
    const lookalike = lookalikeMessage(text[0] ?? ' ');
    if (lookalike) throw new LoadError([this.problem(node, lookalike)]);
    if (/^(true|false|True|False|TRUE|FALSE)$/.test(text)) return text.toLowerCase();
    return /^(~|null|Null|NULL)$/.test(text) ? '' : text;
  }

  /** With what `<<` merges in. */
  #entries(map: YAMLMap, depth: number): Map<string, { key: unknown; value: unknown }> {
    const own = new Map<string, { key: unknown; value: unknown }>();
    const merged: YAMLMap[] = [];
    for (const { key, value } of map.items) {
      if (!isScalar(key)) throw new LoadError([this.problem(key, 'expected a name')]);
      if (key.value !== '<<' || key.type !== 'PLAIN') {
        own.set(String(key.value), { key, value });
        continue;
      }
      const resolved = this.#resolved(value);
      for (const other of isSeq(resolved) ? resolved.items.map((item) => this.#resolved(item)) : [resolved]) {
        if (!isMap(other) || depth >= DEEPEST_MERGE)
          throw new LoadError([this.problem(key, '<< must merge maps, at most 4 deep')]);
        merged.push(other);
      }
    }
    return new Map([...merged.toReversed().flatMap((other) => [...this.#entries(other, depth + 1)]), ...own]);
  }

  #resolved(node: unknown): unknown {
    if (!isAlias(node)) return node;
    const target = node.resolve(this.#document);
    if (!target) throw new LoadError([this.problem(node, `there is no anchor &${node.source}`)]);
    return target;
  }
}
