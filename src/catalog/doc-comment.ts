import { parseClauses } from './clauses.ts';
import { type Clause, type Helper, type Parameter, type Topic, TOPICS } from './helper.ts';
import { parseUsage } from './usage.ts';

const FIELD = new RegExp(`^(fix|destructive fix|no fix|reads|changes|${TOPICS.join('|')}): `);

/** A helper whose doc comment, which docs/writing-helpers.md describes, is read when it is first asked for. */
export class DocumentedHelper implements Helper {
  readonly name: string;
  readonly family: string;
  readonly source: string;
  readonly #clauses: Partial<Record<Topic, Clause[]>> = {};
  #fields: Map<string, string> | undefined;
  #parameters: ReturnType<typeof parseUsage> | undefined;

  constructor(name: string, family: string, source: string) {
    this.name = name;
    this.family = family;
    this.source = source;
  }

  get usage(): string {
    return this.#signature().replace(/(?<=[A-Z0-9]):[a-z-]+/g, '');
  }

  get description(): string {
    return this.#field('description') ?? '';
  }

  get fix(): Helper['fix'] {
    const [none, destructive] = [this.#field('no fix'), this.#field('destructive fix')];
    const kind = none !== undefined ? 'none' : destructive !== undefined ? 'destructive' : 'safe';
    return { kind, description: none ?? destructive ?? this.#field('fix') ?? '' };
  }

  get capabilities(): Helper['capabilities'] {
    return { measuring: this.#field('reads')?.split(' ') ?? [], fixing: this.#field('changes')?.split(' ') ?? [] };
  }

  get positionals(): Parameter[] {
    return this.#parsedUsage().positionals;
  }

  get options(): Map<string, Parameter> {
    return this.#parsedUsage().options;
  }

  get command(): Parameter | undefined {
    return this.#parsedUsage().command;
  }

  says(topic: Topic): Clause[] {
    return (this.#clauses[topic] ??= parseClauses(this.#field(topic) ?? '', this));
  }

  #signature(): string {
    return this.source.slice('## '.length, this.source.indexOf('\n'));
  }

  #parsedUsage(): ReturnType<typeof parseUsage> {
    return (this.#parameters ??= parseUsage(this.#signature().slice(this.name.length + 1)));
  }

  #field(key: string): string | undefined {
    return (this.#fields ??= fieldsOf(this.source)).get(key);
  }
}

/** A line without a label goes on with the field before it. */
function fieldsOf(source: string): Map<string, string> {
  const fields = new Map<string, string>();
  let key = 'description';
  for (const line of source.split('\n').slice(1)) {
    if (!line.startsWith('## ')) break;
    const [label = '', named] = FIELD.exec(line.slice(3)) ?? [];
    key = named ?? key;
    fields.set(key, `${fields.get(key) ?? ''} ${line.slice(3 + label.length)}`.trim());
  }
  return fields;
}
