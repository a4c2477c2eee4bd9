/** A node, and how to reach it. */
export interface Host {
  /** What reports call it. */
  name: string;
  route: { type: 'local' };
}

export const LOCAL_HOST: Host = { name: 'local', route: { type: 'local' } };
