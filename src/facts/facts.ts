const TEXTS = [
  'hostname',
  'os',
  'kernel',
  'distro',
  'family',
  'version',
  'arch',
  'init',
  'pkg',
  'bash',
  'user',
] as const;
const NUMBERS = [
  'uid',
  'cpus',
  'load',
  'memory_total',
  'memory_available',
  'disk_total',
  'disk_available',
  'inodes_available',
] as const;
const LONGEST_TEXT = 200;

/** What a node said of itself. A fact that could not be found is left out. Sizes are in bytes. */
export type Facts = Partial<
  Record<(typeof TEXTS)[number] | 'package_lock', string> &
    Record<(typeof NUMBERS)[number], number> & { root_read_only: boolean }
>;

export const SHORTFALLS = ['missing', 'broken'] as const;

export interface Finding {
  state: 'met' | (typeof SHORTFALLS)[number];
  reason?: string;
}

/** One probe of one host, as it is also saved. */
export interface Probe {
  host: string;
  probed_at: string;
  /** Why the probe did not run. */
  error?: string;
  facts: Facts;
  /** By the requirement's text. */
  requirements: Record<string, Finding>;
}

/** Takes what is well-formed, in a fixed order, from a node or from a saved file. */
export function factsFrom(find: (name: string) => unknown): Facts {
  const facts: Facts = {};
  const textOf = (name: string): string => {
    const value = find(name);
    return ['string', 'number', 'boolean'].includes(typeof value) ? String(value).slice(0, LONGEST_TEXT) : '';
  };
  for (const name of TEXTS) if (textOf(name)) facts[name] = textOf(name);
  for (const name of NUMBERS) if (/^\d+(\.\d+)?$/.test(textOf(name))) facts[name] = Number(textOf(name));
  if (/^(true|false)$/.test(textOf('root_read_only'))) facts.root_read_only = textOf('root_read_only') === 'true';
  if (textOf('package_lock')) facts.package_lock = textOf('package_lock');
  return facts;
}
