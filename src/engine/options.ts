import type { Host } from '../transport/host.ts';
import type { Variables } from '../variables/variables.ts';

export const DEFAULT_TIMEOUT_MS = 30_000;
export const DEFAULT_FIX_TIMEOUT_MS = 600_000;

export interface Filters {
  only?: readonly string[];
  tags?: readonly string[];
  skipTags?: readonly string[];
}

/** A host, with the variables that an inventory gives it. */
export interface Target extends Host {
  variables?: Variables;
}

export interface RunOptions extends Filters {
  /** This machine, by default. */
  hosts?: readonly Target[];
  /** Hosts at a time. */
  jobs?: number;
  dryRun?: boolean;
  diff?: boolean;
  sweep?: boolean;
  failFast?: boolean;
  fixedOk?: boolean;
  unknownOk?: boolean;
  verbose?: boolean;
  timeoutMs?: number;
  fixTimeoutMs?: number;
  allowDestructive?: boolean;
  allowDestructiveFor?: readonly string[];
  variables?: Variables;
  /** Variables whose values are masked in all output. */
  secrets?: ReadonlyMap<string, string>;
}
