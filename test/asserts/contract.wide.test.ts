import { test } from 'uvu';
import { registerFamilies } from './contract/register.ts';

await registerFamilies({ ofOtherSystems: true });
test.run();
