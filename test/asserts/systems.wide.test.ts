import { test } from 'uvu';
import { registerLogins } from './contract/logins.ts';
import { registerSystem } from './contract/register.ts';

for (const system of ['trixie', 'sid']) {
  await registerSystem(system);
  await registerSystem(system, { uutils: true });
  registerLogins(system);
}
test.run();
