/** The same cases for each of iptables' back ends, `nft` and `legacy`. */
export function iptablesFamily(backEnd) {
  const added = (words, listing, rules) => ({
    check: `assert_iptables_rule ${words}`,
    is: 'FIXED',
    expected: /^-A /,
    found: /^-[NP] /,
    confirm: `test "$(${listing} | grep ^-A | paste -s -d ';')" = '${rules}'`,
  });
  const unknown = (words, reason, more) => ({ check: `assert_iptables_rule ${words}`, is: 'UNKNOWN', reason, ...more });
  return {
    needs: [`iptables-${backEnd}`],
    // The legacy back end makes its lock file even to read.
    ignoring: /^\/run\/xtables\.lock$/,
    given: `
      for name in iptables ip6tables; do ln -sf $name-${backEnd} /usr/sbin/$name; done
      for chain in LAST FIRST ODD; do iptables -N $chain; done
      iptables -A LAST -j RETURN; iptables -A FIRST -j RETURN
      iptables -A INPUT -p tcp -m tcp --dport 22 -s 10.0.0.1/32 -j ACCEPT`,
    cases: [
      {
        check: 'assert_iptables_rule INPUT -s 10.0.0.1 -p tcp --dport ssh -j ACCEPT',
        is: 'ok',
        why: 'spelt otherwise',
      },
      added('LAST ! -s 10.0.0.0/8 -j DROP', 'iptables -S LAST', '-A LAST -j RETURN;-A LAST ! -s 10.0.0.0/8 -j DROP'),
      added('--insert FIRST -p udp -j DROP', 'iptables -S FIRST', '-A FIRST -p udp -j DROP;-A FIRST -j RETURN'),
      added('-6 INPUT -s ::2 -j DROP', 'ip6tables -S', '-A INPUT -s ::2/128 -j DROP'),
      added('-t nat POSTROUTING -o out0 -j MASQUERADE', 'iptables -t nat -S', '-A POSTROUTING -o out0 -j MASQUERADE'),
      {
        ...added('ODD -m comment --comment "x$ODD" -j ACCEPT'),
        confirm: 'iptables -L ODD | grep -F -- "/* x$ODD */"',
      },
      unknown('ABSENT -j ACCEPT', /ABSENT/),
      unknown('INPUT --dport 22 -j ACCEPT', /unknown option/),
      unknown('INPUT -j ABSENT', /ABSENT/),
      unknown('-t absent INPUT -j ACCEPT', /absent/),
      unknown('INPUT -F', /Cannot use -F with -C/),
      unknown('INPUT -h', /help/),
      unknown('INPUT -j ACCEPT', /Permission denied/, { as: 'nobody' }),
      ...(backEnd === 'nft'
        ? [unknown('INPUT -j ACCEPT', /iptables is not installed/, { without: ['iptables'] })]
        : []),
    ],
  };
}
