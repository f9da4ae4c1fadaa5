import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { test as base } from '@playwright/test';

export const MAIN = resolve('dist/src/cli/main.js');

/** Its commands note in `$LOG` that they ran, and its server the id of its process. */
const APP = {
  '.gitignore': 'dist\n.env\nnode_modules\n',
  'src/app.js': "save.onclick = () => {\n  out.textContent = 'Saved';\n};\n",
  'build.mjs': `import fs from 'node:fs';
    fs.appendFileSync(process.env.LOG, 'build\\n');
    fs.appendFileSync('.gitignore', '# Builds do this.\\n');
    fs.mkdirSync('dist/src', { recursive: true });
    fs.copyFileSync('src/app.js', 'dist/src/app.js');
    fs.writeFileSync('dist/index.html', '<title>Shop</title><p>' + fs.readFileSync('.env') + '</p><button id="save">Save</button><p id="out"></p><script src="src/app.js"></script>');`,
  'serve.mjs': `import fs from 'node:fs';
    import http from 'node:http';
    http.createServer(({ url }, response) => {
      const path = 'dist' + (url === '/' ? '/index.html' : url);
      response.setHeader('content-type', path.endsWith('.js') ? 'text/javascript' : 'text/html');
      response.end(fs.existsSync(path) ? fs.readFileSync(path) : '');
    }).listen(process.env.PORT, '127.0.0.1', () => fs.appendFileSync(process.env.LOG, 'pid ' + process.pid + '\\n'));`,
  'guirip.yaml': `workers: 1
exclude: [reload]
webServer: { build: node build.mjs, command: node serve.mjs, url: "http://127.0.0.1:3000" }`,
};

export class Repository {
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;

  constructor(
    readonly scratch: string,
    name = 'shop',
  ) {
    this.root = join(scratch, name);
    const own = Object.entries(process.env).filter(([key]) => !/^(GITHUB_|CI_|PW_?|TEST_)/.test(key));
    this.env = { ...Object.fromEntries(own), LOG: join(scratch, 'log'), GUIRIP_CACHE: join(scratch, 'cache') };
  }

  write(files: Record<string, string>) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), content);
    }
  }

  read(path: string) {
    return readFileSync(join(this.root, path), 'utf8');
  }

  git(...words: string[]) {
    const who = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
    return execFileSync('git', [...who, ...words], { cwd: this.root, encoding: 'utf8', stdio: 'pipe' });
  }

  commit() {
    this.git('add', '.');
    this.git('commit', '-m', 'Change');
  }

  breakSave() {
    this.write({ 'src/app.js': APP['src/app.js'].replace('Saved', 'Lost') });
  }

  start(words: string[], env = {}) {
    return spawn(process.execPath, words, { cwd: this.root, env: { ...this.env, ...env } });
  }

  async node(words: string[], env = {}) {
    const child = this.start(words, env);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { status, stdout, stderr };
  }

  guirip(line: string) {
    return this.node([MAIN, ...line.split(' ')]);
  }

  get log() {
    return existsSync(this.env.LOG) ? readFileSync(this.env.LOG, 'utf8').trim().split('\n') : [];
  }

  get servers() {
    return this.log.flatMap((line) => (line.startsWith('pid ') ? Number(line.slice(4)) : []));
  }

  /** A process that has ended may stay listed until its new parent asks after it. */
  get running() {
    const stateOf = (pid) =>
      existsSync(`/proc/${pid}`) ? readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')[2] : 'Z';
    return this.servers.filter((pid) => stateOf(pid) !== 'Z');
  }
}

/** A small app with one commit on `main`, outside this repository. */
export const test = base.extend<{ repository: Repository }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  repository: async ({}, use) => {
    const repository = new Repository(realpathSync(mkdtempSync(join(tmpdir(), 'guirip-builds-'))));
    repository.write({ ...APP, '.env': 'API_TOKEN=hush-hush-1234' });
    repository.git('init', '--initial-branch=main');
    repository.commit();
    await use(repository);
    rmSync(repository.scratch, { recursive: true, force: true });
  },
});
