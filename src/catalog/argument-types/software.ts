import type { ArgumentType } from '../argument-types.ts';

export const SOFTWARE_TYPES: Record<string, ArgumentType> = {};
