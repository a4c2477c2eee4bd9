export const KINDS = [
  'auto',
  'file',
  'dir',
  'user',
  'group',
  'package',
  'service',
  'port',
  'sysctl',
  'module',
  'mount',
] as const;
export type Kind = (typeof KINDS)[number];
