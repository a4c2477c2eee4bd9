import type { Command } from 'commander';

export function addCompletionCommand(_program: Command): void {}
