import { test } from 'uvu';
import { registerLogins } from './contract/logins.ts';
import { registerSystem } from './contract/register.ts';

for (const system of ['trixie', 'sid']) {
  await registerSystem(system);
  registerLogins(system);
}
// In uutils 0.0.30, chown takes digits for an id, and mv does not replace a link to a folder. Those fixes fail.
await registerSystem('trixie', { withUutils: ['editor', 'content'] });
await registerSystem('sid', { withUutils: ['editor', 'content', 'file'] });
test.run();
