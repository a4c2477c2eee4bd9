import type { Command } from 'commander';

export function addFactsCommand(_program: Command): void {}
