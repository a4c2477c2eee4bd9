import { test } from 'uvu';
import { registerSystem } from './contract/register.ts';

await registerSystem('trixie');
await registerSystem('sid');
for (const system of ['trixie', 'sid']) await registerSystem(system, { uutils: true });
test.run();
