import type { Command } from 'commander';
import type { RunOptions } from '../engine/options.ts';

export type HostFlags = { host?: string[] };

export function addHostOptions(command: Command): Command {
  return command;
}

export function hostsOf(_flags: HostFlags): Promise<Pick<RunOptions, 'hosts' | 'jobs'>> {
  return Promise.resolve({});
}
