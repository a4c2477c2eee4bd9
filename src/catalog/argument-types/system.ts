import type { ArgumentType } from '../argument-types.ts';

export const SYSTEM_TYPES: Record<string, ArgumentType> = {};
