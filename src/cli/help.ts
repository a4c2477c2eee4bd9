import type { Command } from 'commander';

export function addHelpCommand(_program: Command): void {}
