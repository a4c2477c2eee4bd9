import { fileURLToPath } from 'node:url';

/** The installed package's folder. In the bundle, the launcher supplies this file's address. */
export const packageRoot: string = fileURLToPath(new URL('../..', import.meta.url));
