import { quote } from '../../src/text/shell-quote.ts';

/**
 * Builds tiny packages in a disposable host, and makes them apt's only repository, /srv/deb. A later call adds to it.
 * apt's index is not refreshed, so at first there is none.
 *
 * A package is `{ name, version?, files?, scripts?, fields? }`. `files` maps absolute paths to their text: those that
 * begin with `#!` are executable, and those in /etc are conffiles. `scripts` maps `postinst` and the like to shell code.
 * `fields` are further control fields, such as `{ Depends: 'other' }`.
 */
export function publishDebs(host, packages) {
  return host.sh(debRepository(packages));
}

/** The bash that does so. */
export function debRepository(packages) {
  return `
    if [ ! -d /srv/deb ]; then
      mkdir -p /srv/deb
      rm -rf /etc/apt/sources.list.d/* /var/lib/apt/lists/* /etc/apt/apt.conf.d/{20packagekit,50appstream,70debconf}
      echo 'deb [trusted=yes] file:/srv/deb ./' >/etc/apt/sources.list
    fi
    ${packages.map(buildDeb).join('\n')}
  `;
}

/** A package with a service of its own name that only sleeps. It is neither enabled nor started. */
export function withUnit(name) {
  const unit = '[Service]\nExecStart=/bin/sleep infinity\n[Install]\nWantedBy=multi-user.target\n';
  return { name, files: { [`/lib/systemd/system/${name}.service`]: unit } };
}

function buildDeb({ name, version = '1.0-1', files = {}, scripts = {}, fields = {} }) {
  const control = {
    Package: name,
    Version: version,
    Architecture: 'all',
    Maintainer: 'lab',
    Description: 'lab',
    ...fields,
  };
  const stanza = Object.entries(control)
    .map(([field, value]) => `${field}: ${value}\n`)
    .join('');
  const conffiles = Object.keys(files).filter((path) => path.startsWith('/etc/'));
  const content = {
    ...files,
    '/DEBIAN/control': stanza,
    ...(conffiles.length > 0 && { '/DEBIAN/conffiles': `${conffiles.join('\n')}\n` }),
    ...Object.fromEntries(
      Object.entries(scripts).map(([script, code]) => [`/DEBIAN/${script}`, `#!/bin/sh\n${code}\n`]),
    ),
  };
  const deb = `${name}_${version.replace(':', '.')}_${control.Architecture}.deb`;
  return `
    cd "$(mktemp -d)" && chmod 755 .
    ${Object.entries(content).map(writeBelow).join('\n')}
    dpkg-deb -Znone -b . /srv/deb/${deb} >/dev/null
    cd /srv/deb
    printf '%sFilename: ./%s\\nSize: %s\\nSHA256: %.64s\\n\\n' ${quote(stanza)} ${deb} $(wc -c <${deb}) "$(sha256sum ${deb})" >>Packages`;
}

function writeBelow([path, text]) {
  return `printf %s ${quote(text)} | install -D -m ${text.startsWith('#!') ? 755 : 644} /dev/stdin .${quote(path)}`;
}
