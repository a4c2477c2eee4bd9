import { mkdirSync, writeFileSync } from 'node:fs';

/** Checkbooks that search a log of 50 MB, with a BOM and CRLF, for its last line; and one that fills in a template of 1 MiB. */
export function writeLarge(folder) {
  const linesOf = (count, line) => Array.from({ length: count }, (_, index) => line(1_000_000 + index)).join('');
  const site = (port) => linesOf(27_600, (number) => `server ${number} { listen :${port} }\n`);
  const files = {
    log: `\uFEFF${linesOf(1_000_000, (number) => `192.0.2.1 - GET /pages/${number}.html 200 12345678\r\n`)}the end\r\n`,
    template: site('{{ port }}'),
    filled: site('8080'),
    'contains.check': `@check "a" assert_file_contains ${folder}/log "the end"`,
    'lacks.check': `@check "a" assert_file_not_contains ${folder}/log $'12345678\\nPUT'`,
    'matches.check': `@check "a" assert_file_matches ${folder}/log '^the\\s+end$'`,
    'template.check': `setup { port=8080; }\n@check "a" assert_file_content ${folder}/filled ${folder}/template --template`,
  };
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
}
