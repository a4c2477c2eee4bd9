/** What a helper's doc comment says. */
export interface Helper {
  name: string;
  /** The file in `asserts/`, without `.sh`. */
  family: string;
  usage: string;
  description: string;
  fix: { kind: 'safe' | 'destructive' | 'none'; description: string };
  /** What measuring and fixing can touch. */
  capabilities: { measuring: string[]; fixing: string[] };
  positionals: Parameter[];
  options: Map<string, Parameter>;
  /** What follows `--`, where the usage has one. */
  command?: Parameter;
  /** The doc comment and the function, as written. */
  source: string;
  /** The clauses of one of its lines for tools; none if it has no such line. */
  says(topic: Topic): Clause[];
}

export interface Parameter {
  /** The variable that holds it in the helper. */
  variable: string;
  /** As the usage line spells it; a flag has none. */
  placeholder?: string;
  /** A key of `ARGUMENT_TYPES`; a flag has none. */
  type?: string;
  isRequired: boolean;
  isList: boolean;
}

/** docs/writing-helpers.md says what each means. */
export const TOPICS = ['writes', 'runs', 'fix runs', 'contacts', 'seeks', 'claims', 'looks up'] as const;
export type Topic = (typeof TOPICS)[number];

/** `mode PATH MODE unless --max`: a kind, the parameters that it is about, and when it applies. */
export interface Clause {
  kind: string;
  about: Parameter[];
  /** If there are any, one of them must be given. */
  if: Parameter[];
  unless: Parameter[];
}
