import { ARGUMENT_TYPES } from './argument-types.ts';
import type { Helper, Parameter } from './helper.ts';

export interface ArgumentFlaw {
  /** The argument at fault; past the last one where one is missing. */
  index: number;
  message: string;
}

/**
 * What is wrong with a call, as far as its literal arguments show. An undefined word is only known on the node, and may
 * be any number of words there. `check::read_arguments` applies the same rules on the node.
 */
export function argumentsFlaw(helper: Helper, words: readonly (string | undefined)[]): ArgumentFlaw | undefined {
  const { positionals, options, command } = helper;
  let [count, commandCount, endOfOptions] = [0, 0, false];
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    if (word === undefined) return undefined;
    const option = endOfOptions ? undefined : options.get(word);
    let parameter: Parameter | undefined = option;
    if (word === '--' && !endOfOptions) endOfOptions = true;
    else if (endOfOptions && command) commandCount++;
    else if (option?.type && ++index === words.length) return { index: index - 1, message: `${word} needs a value` };
    else if (!option) {
      parameter = positionals[count++] ?? (positionals.at(-1)?.isList ? positionals.at(-1) : undefined);
      if (!parameter)
        return { index, message: `${/^--./.test(word) ? 'no such option' : 'one argument too many'}: ${word}` };
    }
    const message = parameter && valueFlaw(parameter, words[index]);
    if (message) return { index, message };
  }
  const missing = positionals[count]?.isRequired ? positionals[count] : commandCount === 0 ? command : undefined;
  return missing && { index: words.length, message: `${missing.placeholder} is missing` };
}

const compiled = new Map<string, RegExp>();

function valueFlaw({ type, placeholder }: Parameter, value: string | undefined): string | undefined {
  const wanted = type === undefined ? undefined : ARGUMENT_TYPES[type];
  if (!wanted || value === undefined) return undefined;
  if (!compiled.has(wanted.pattern)) compiled.set(wanted.pattern, new RegExp(wanted.pattern, 's'));
  return compiled.get(wanted.pattern)?.test(value) ? undefined : `${placeholder} must be ${wanted.description}`;
}
