import type { Command } from 'commander';

export function addNotesCommand(_program: Command): void {}
