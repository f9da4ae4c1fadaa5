import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

const OWN_ORIGIN_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

const EDITOR_PAGE = `<!doctype html><meta charset="utf-8"><title>Notes</title><script src="tinymce.js"></script>
<textarea><p>First draft</p></textarea>
<script>tinymce.init({ selector: 'textarea', promotion: false, branding: false, plugins: 'lists link table code' })</script>`;

/** Real apps from npm: the release, the page to open, and that page's markup where the package has none. */
const APPS = {
  'TodoMVC vanillajs': { release: 'todomvc@0.1.1', entry: 'examples/vanillajs/' },
  'TodoMVC backbone': { release: 'todomvc@0.1.1', entry: 'examples/backbone/' },
  JSONEditor: { release: 'jsoneditor@9.10.3', entry: 'examples/03_switch_mode.html' },
  TinyMCE: { release: 'tinymce@6.8.2', entry: 'notes.html', page: EDITOR_PAGE },
};

/** The folder of a published package. Subjects are large and only measured, so they are no dependencies. */
function unpacked(release) {
  const cwd = join('node_modules', '.cache', 'guirip-subjects', release);
  if (!existsSync(join(cwd, 'package'))) {
    mkdirSync(cwd, { recursive: true });
    const tarball = execFileSync('npm', ['pack', '--silent', release], { cwd, encoding: 'utf8' }).trim();
    execFileSync('tar', ['xzf', tarball], { cwd });
  }
  return join(cwd, 'package');
}

export function folderOf(name) {
  return join(unpacked(APPS[name].release), APPS[name].entry);
}

/** Serves an app on loopback, cut off from third parties, for as long as the process has other work. Gives its URL. */
export async function served(name) {
  const { release, entry, page } = APPS[name];
  const files = sirv(unpacked(release), { maxAge: 3600 });
  const server = createServer((request, response) => {
    response.setHeader('content-security-policy', OWN_ORIGIN_ONLY);
    if (page && request.url.startsWith(`/${entry}`)) response.setHeader('content-type', 'text/html').end(page);
    else files(request, response);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}/${entry}`;
}
