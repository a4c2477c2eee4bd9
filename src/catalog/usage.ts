import { ARGUMENT_TYPES } from './argument-types.ts';
import type { Helper, Parameter } from './helper.ts';

const TERM =
  /(\[)?(?:(--?[\w-]+|--)(?: (?=[A-Z]))?)?(?:([A-Z][A-Z0-9_]*)(?::([a-z-]+))?)?(\.\.\.)?\]?(\.\.\.)?(?: |$)/gy;

/** Reads `PATH NAME... [VALUE] [--flag] [--option VALUE]... -- COMMAND...`, each placeholder with an optional `:type`. */
export function parseUsage(terms: string): Pick<Helper, 'positionals' | 'options' | 'command'> {
  const parameters: Pick<Helper, 'positionals' | 'options' | 'command'> = { positionals: [], options: new Map() };
  let done = 0;
  for (const [term, bracket, option, placeholder, typeName, dots, outerDots] of terms.matchAll(TERM)) {
    if (term === '') break;
    done += term.length;
    const name = (option === '--' ? undefined : option?.replace(/^-+/, '')) ?? placeholder?.toLowerCase() ?? '';
    const parameter: Parameter = {
      variable: `__arg_${name.replaceAll('-', '_')}`,
      placeholder,
      type: placeholder && typeOf(placeholder, typeName ?? (option === '--' ? 'any' : undefined)),
      isRequired: !bracket,
      isList: Boolean(dots ?? outerDots),
    };
    if (option === '--') parameters.command = parameter;
    else if (option) parameters.options.set(option, parameter);
    else parameters.positionals.push(parameter);
  }
  if (done < terms.length) throw new Error(`cannot read the usage line from "${terms.slice(done)}"`);
  return parameters;
}

function typeOf(placeholder: string, named: string | undefined): string {
  if (named && !ARGUMENT_TYPES[named]) throw new Error(`there is no argument type "${named}"`);
  return named ?? (ARGUMENT_TYPES[placeholder.toLowerCase()] ? placeholder.toLowerCase() : 'text');
}
