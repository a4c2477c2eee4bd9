import { join } from 'node:path';
import { LAB_CACHE } from '../../lab/needs.ts';

// What needs no loading of modules, on whatever kernel this is. kernel.wide.test.ts does the rest, in a virtual machine.
const KERNEL = join(LAB_CACHE, 'kernel');
const barred = (name, found, more) => ({
  check: `assert_no_kernel_module ${name} --boot`,
  is: 'FIXED',
  expected: 'not loaded, also after a reboot',
  found,
  confirm: `test "$(modprobe -c | grep -cxE 'blacklist ${name}|install ${name} /bin/false')" -ge 2`,
  ...more,
});

export default {
  needs: ['modprobe', KERNEL, '/sys/module/printk'],
  minimal: true,
  given: `
    mkdir -p /etc/modprobe.d /etc/modules-load.d /lib/modules
    rm -rf /lib/modules/$(uname -r); cp -as ${KERNEL}/lib/modules/* /lib/modules/$(uname -r); depmod 2>/dev/null
    printf '%s\\n' 'blacklist no-one' 'install no_one /usr/bin/true' 'blacklist no_two' '#blacklist no_six' 'blacklist no_sixty' >/etc/modprobe.d/site.conf
    printf 'no_six\\nother\\n' >/etc/modules-load.d/check.conf`,
  cases: [
    { check: 'assert_kernel_module printk --boot', is: 'ok', why: 'it is built in' },
    { check: 'assert_no_kernel_module print', is: 'ok' },
    { check: 'assert_no_kernel_module no_one --boot', is: 'ok' },
    {
      check: 'assert_no_kernel_module printk',
      is: 'NO FIX',
      expected: 'not loaded',
      found: 'built in',
      says: /built into/,
    },
    barred('no_two', /no "install no_two/, { why: 'a blacklist alone does not stop it' }),
    barred('no_six', /no "blacklist no_six"/, { confirm: 'test "$(cat /etc/modules-load.d/check.conf)" = other' }),
    {
      check: 'assert_no_kernel_module tmpfs',
      is: 'NO FIX',
      expected: 'not loaded',
      found: 'built in',
      minimal: 'only',
    },
    barred('nfsd', /no "blacklist/, {
      why: 'it has a softdep',
      minimal: false,
      confirm: 'modprobe -n -v nfsd | tail -n 1 | grep /bin/false',
    }),
    barred('nls_cp864', /no "blacklist/, {
      given: "echo 'install nls_cp864 modprobe -i nls_cp864' >/etc/modprobe.d/50-vendor.conf",
      why: 'an earlier install line wins',
      is: 'FIX FAILED',
      minimal: false,
    }),
    { check: 'assert_kernel_module "$ODD"', is: 'UNKNOWN', reason: /NAME must be a module's name/ },
    { check: 'assert_no_kernel_module "$ODD"', is: 'UNKNOWN', reason: /NAME must be a module's name/ },
  ],
};
