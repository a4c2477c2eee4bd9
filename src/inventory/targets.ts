import type { Target } from '../engine/options.ts';
import { LoadError } from '../language/problem.ts';
import { parseAddress } from '../transport/address.ts';
import type { SshRoute } from '../transport/host.ts';

/** What the command line says of hosts. */
export interface Selection {
  names?: readonly string[];
  inventories?: readonly string[];
  limit?: string;
  via?: string;
  ssh?: Pick<SshRoute, 'configFile' | 'identities' | 'options' | 'transport'>;
  sudo?: boolean;
  sudoUser?: string;
  sudoPassword?: string;
}

/** Throws a LoadError. */
export function selectTargets(selection: Selection): Promise<Target[]> {
  const { names = ['local'], via, ssh } = selection;
  const sudo = selection.sudo ? { user: selection.sudoUser, password: selection.sudoPassword } : undefined;
  const targets = [...new Set(names)].map((name): Target => {
    const address = parseAddress(name);
    if (typeof address === 'string') throw new LoadError(`-H: ${address}`);
    if (via !== undefined) return { name, sudo, route: { type: 'via', command: via.replaceAll('{host}', name) } };
    return { name, sudo, route: name === 'local' ? { type: 'local' } : { type: 'ssh', ...address, ...ssh } };
  });
  return Promise.resolve(targets);
}
