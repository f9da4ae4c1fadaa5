// Debian's DokuWiki on loopback, for the tests and the benchmarks.
import { spawn } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const WIKI_PASSWORD = 'sloe-Harbour-52';

const DATA_FOLDERS = 'attic cache index locks log media media_attic media_meta meta pages tmp'.split(' ');
const PLUGINS_OFF = ['extension', 'popularity', 'testing', 'authad', 'authldap', 'authpdo'];

const SETTINGS = `<?php
$conf['title'] = 'Orchard';
$conf['savedir'] = DOKU_INC . 'data';
$conf['updatecheck'] = 0;
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
$conf['license'] = '';
$conf['disableactions'] = 'register,resendpwd';
`;

/** A copy of Debian's DokuWiki with a folder of its own for config and data. Only its one user may read it. */
async function install(folder) {
  const filter = (path) =>
    !path.endsWith('.htaccess') && !PLUGINS_OFF.some((name) => path.endsWith(`/plugins/${name}`));
  await cp('/usr/share/dokuwiki', folder, { recursive: true, dereference: true, filter });
  await cp('/etc/dokuwiki', join(folder, 'conf'), {
    recursive: true,
    filter: (path) => !/auth\.php|local\.php/.test(path),
  });
  for (const name of DATA_FOLDERS) await mkdir(join(folder, 'data', name), { recursive: true });
  const hash = createHash('md5').update(WIKI_PASSWORD).digest('hex');
  const files = {
    'inc/preload.php': `<?php define('DOKU_CONF', '${folder}/conf/');`,
    'conf/local.php': SETTINGS,
    'conf/acl.auth.php': '* @ALL 0\n* @user 2\n',
    'conf/users.auth.php': `tester:${hash}:Tester:tester@example.com:user\n`,
    // The wiki would make this at the first login, and a reset would then end every login.
    'data/meta/_htcookiesalt2': randomUUID(),
    'data/pages/start.txt': '====== Orchard ======\nApples grow here.\n',
  };
  for (const [path, text] of Object.entries(files)) await writeFile(join(folder, path), text);
}

/** The copy that a reset restores has the wiki's compiled styles and scripts, which take it a second to make. */
async function keepFirstData(folder, url) {
  const page = await (await fetch(url)).text();
  for (const [path] of page.matchAll(/\/lib\/exe\/(css|js|jquery)\.php[^"]*/g))
    await (await fetch(new URL(path.replaceAll('&amp;', '&'), url))).text();
  await cp(join(folder, 'data'), join(folder, 'first-data'), { recursive: true, preserveTimestamps: true });
}

/** `start` gives a new instance, with a text replaced in one of its files if asked. `reset` is for all of them. */
export async function wikis() {
  const root = await mkdtemp(join(tmpdir(), 'guirip-wiki-'));
  const servers = [];
  const start = async (edit) => {
    const folder = join(root, String(servers.length));
    await install(folder);
    if (edit) {
      const source = await readFile(join(folder, edit.file), 'utf8');
      if (!source.includes(edit.from)) throw new Error(`${edit.file} has no ${edit.from}`);
      await writeFile(join(folder, edit.file), source.replace(edit.from, edit.to));
    }
    const php = spawn(
      'php',
      ['-d', `session.save_path=${root}`, '-d', 'opcache.enable_cli=1', '-S', '127.0.0.1:0', '-t', folder],
      { stdio: ['ignore', 'ignore', 'pipe'] },
    );
    servers.push(php);
    const port = await new Promise((resolve, reject) => {
      php.on('error', reject);
      createInterface(php.stderr).on('line', (line) => line.includes('started') && resolve(/:(\d+)\)/.exec(line)[1]));
    });
    await writeFile(join(root, `port-${port}`), folder);
    const url = `http://127.0.0.1:${port}/doku.php`;
    await keepFirstData(folder, url);
    return { url, pages: join(folder, 'data/pages') };
  };
  // The wiki's background task outlasts its page, and may make the folder anew before the copy.
  const reset = `cd "$(cat ${root}/port-$(echo "$GUIRIP_TARGET" | cut -d: -f3 | cut -d/ -f1))" && { rm -rf data; cp -aT first-data data; }`;
  const stop = async () => {
    for (const php of servers) php.kill();
    await rm(root, { recursive: true, maxRetries: 3 });
  };
  return { start, reset, stop };
}
