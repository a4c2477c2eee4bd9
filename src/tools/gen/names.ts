import { argumentsFlaw } from '../../catalog/arguments.ts';
import { catalog } from '../../catalog/catalog.ts';
import { LoadError } from '../../language/problem.ts';
import type { Kind } from './kinds.ts';

/** A name must be one that the kind's helper would take: the name, then whatever else that helper needs. */
const CALLS: Partial<Record<Kind, string[]>> = {
  user: ['assert_user'],
  group: ['assert_group'],
  package: ['assert_package'],
  service: ['assert_service_running'],
  sysctl: ['assert_sysctl', '1'],
  module: ['assert_kernel_module'],
};

/** Throws a LoadError unless `name` can be one of this kind. */
export function refuseMalformed(kind: Kind, name: string): void {
  const flaw = flawOf(kind, name);
  if (flaw) throw new LoadError(`${kind} ${JSON.stringify(name)}: ${flaw}`);
}

function flawOf(kind: Kind, name: string): string | undefined {
  if (name === '') return 'the name is empty';
  // Node has replaced the bytes, and what is left would name something else.
  if (name.includes('\ufffd')) return 'the name is not valid UTF-8';
  if (kind === 'auto' && !/^\w[\w.+@-]*$/.test(name)) return 'expected the name of a package or a service';
  if (kind === 'port' && !isPort(name)) return 'expected 1 to 65535, with or without /tcp or /udp';
  const [helperName = '', ...rest] = CALLS[kind] ?? [];
  const helper = catalog().get(helperName);
  return helper && argumentsFlaw(helper, ['--', name, ...rest])?.message;
}

function isPort(name: string): boolean {
  return /^[1-9]\d*(\/(tcp|udp))?$/.test(name) && Number.parseInt(name) <= 65_535;
}
