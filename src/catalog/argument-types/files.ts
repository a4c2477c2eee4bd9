import type { ArgumentType } from '../argument-types.ts';

export const FILE_TYPES: Record<string, ArgumentType> = {
  mode: { pattern: '^0?[0-7]{3,4}$', description: 'an octal mode such as 644' },
};
