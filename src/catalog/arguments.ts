import { ARGUMENT_TYPES } from './argument-types.ts';
import type { Helper, Parameter } from './helper.ts';

export interface Binding<Word> {
  /** A flag has no words. */
  given: Map<Parameter, Word[]>;
  /** The first thing that is wrong, as far as the literal words show. */
  flaw?: ArgumentFlaw;
  /** The values of options that a later one has replaced. */
  overridden: [option: Parameter, value: Word][];
}

export interface ArgumentFlaw {
  /** The argument at fault; past the last one where one is missing. */
  index: number;
  message: string;
}

export const COMPLAINTS = {
  noValue: (option: string): string => `${option} needs a value`,
  noSuchOption: 'no such option: ',
  tooMany: 'one argument too many: ',
  missing: ({ placeholder }: Parameter): string => `${placeholder} is missing`,
  malformed: ({ placeholder, type = '' }: Pick<Parameter, 'placeholder' | 'type'>): string =>
    `${placeholder} must be ${ARGUMENT_TYPES[type]?.description}`,
};

/**
 * Gives each word of a call to its parameter. A word without a literal text is only known on the node, and may be any
 * number of words there: it is taken for one, and nothing after it is a flaw. bash-binder.ts writes these rules as bash.
 */
export function bind<Word>(
  { positionals, options, command }: Helper,
  words: readonly Word[],
  literalOf: (word: Word) => string | undefined,
): Binding<Word> {
  const binding: Binding<Word> = { given: new Map(), overridden: [] };
  let [count, endOfOptions, isSure] = [0, false, true];
  const complain = (index: number, message: string): void => {
    if (isSure) binding.flaw ??= { index, message };
  };
  const take = (parameter: Parameter, index: number): void => {
    const word = words[index] as Word;
    if (!fits(parameter, literalOf(word))) complain(index, COMPLAINTS.malformed(parameter));
    const earlier = binding.given.get(parameter) ?? [];
    if (!parameter.isList) for (const value of earlier.splice(0)) binding.overridden.push([parameter, value]);
    earlier.push(word);
    binding.given.set(parameter, earlier);
  };
  for (let index = 0; index < words.length; index++) {
    const text = literalOf(words[index] as Word);
    const option = endOfOptions || text === undefined ? undefined : options.get(text);
    isSure &&= text !== undefined;
    if (text === '--' && !endOfOptions) endOfOptions = true;
    else if (endOfOptions && command) take(command, index);
    else if (option && !option.type) binding.given.set(option, []);
    else if (option && index + 1 === words.length) complain(index, COMPLAINTS.noValue(text ?? ''));
    else if (option) take(option, ++index);
    else {
      const parameter = positionals[count++] ?? (positionals.at(-1)?.isList ? positionals.at(-1) : undefined);
      if (parameter) take(parameter, index);
      else complain(index, `${/^--./s.test(text ?? '') ? COMPLAINTS.noSuchOption : COMPLAINTS.tooMany}${text}`);
    }
  }
  const missing = [positionals[count], command].find((one) => one?.isRequired && !binding.given.has(one));
  if (missing) complain(words.length, COMPLAINTS.missing(missing));
  return binding;
}

const compiled = new Map<string, RegExp>();

/** Whether the text is of that type. One that is not known yet may be. */
export function fits({ type = 'any' }: Pick<Parameter, 'type'>, text: string | undefined): boolean {
  if (!compiled.has(type)) compiled.set(type, new RegExp(ARGUMENT_TYPES[type]?.pattern ?? '', 's'));
  return text === undefined || (compiled.get(type)?.test(text) ?? false);
}
