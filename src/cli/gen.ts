import type { Command } from 'commander';

export function addGenCommand(_program: Command): void {}
