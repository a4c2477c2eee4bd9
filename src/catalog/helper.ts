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
  /** It measures in moments, on this node alone, and runs none of the user's code: many may share a process. */
  isQuick: boolean;
  positionals: Parameter[];
  options: Map<string, Parameter>;
  /** What follows `--`, where the usage has one. */
  command?: Parameter;
  /** The doc comment and the function, as written. */
  source: string;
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
