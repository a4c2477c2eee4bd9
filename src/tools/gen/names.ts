import { COMPLAINTS, fits } from '../../catalog/arguments.ts';
import { LoadError } from '../../language/problem.ts';
import type { Kind } from './kinds.ts';

/** A name must be one that the kind's helpers would take. */
const TYPES: Partial<Record<Kind, string>> = {
  user: 'account',
  group: 'account',
  package: 'package',
  service: 'service',
  sysctl: 'sysctl-key',
  module: 'kernel-module',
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
  const parameter = { placeholder: kind === 'sysctl' ? 'KEY' : 'NAME', type: TYPES[kind] };
  return fits(parameter, name) ? undefined : COMPLAINTS.malformed(parameter);
}

function isPort(name: string): boolean {
  return /^[1-9]\d*(\/(tcp|udp))?$/.test(name) && Number.parseInt(name) <= 65_535;
}
