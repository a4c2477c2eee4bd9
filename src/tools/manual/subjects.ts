import type { Command } from 'commander';
import { catalog } from '../../catalog/catalog.ts';
import { keywords } from '../../language/tokens.ts';
import { subcommandsOf } from './commands.ts';
import { summaryOf } from './helpers.ts';
import { topics, topicTitle } from './topics.ts';

export const KEYWORDS: string[] = Object.keys(keywords).filter((word) => word !== 'in');

/** What `check help` knows, each with a few words on it. */
export function subjects(program: Command): Map<string, string> {
  return new Map([
    ...topics().map((topic) => [topic, topicTitle(topic)] as const),
    ...subcommandsOf(program).map((command) => [command.name(), command.description()] as const),
    ...Array.from(catalog().values(), (helper) => [helper.name, summaryOf(helper)] as const),
    ...KEYWORDS.map((keyword) => [keyword, 'a keyword'] as const),
  ]);
}
