import type { SshRoute } from '../transport/host.ts';

/** What the command line says of hosts. */
export interface Selection {
  names?: readonly string[];
  inventories?: readonly string[];
  limit?: string;
  via?: string;
  ssh: Pick<SshRoute, 'configFile' | 'identities' | 'options' | 'transport'>;
  sudo?: boolean;
  sudoUser?: string;
  sudoPassword?: string;
}
