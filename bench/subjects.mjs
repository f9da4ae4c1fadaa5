import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import sirv from 'sirv';
import { unpacked } from './cache.mjs';
import { CALENDAR_PAGE, CODE_PAGE, DIAGRAM_PAGE, EDITOR_PAGE, GRID_PAGE } from './pages.mjs';

const OWN_ORIGIN_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

const HEADERS = {
  '.html': { 'content-type': 'text/html' },
  '.css': { 'content-type': 'text/css; charset=utf-8', 'cache-control': 'public,max-age=3600' },
  '.js': { 'content-type': 'text/javascript; charset=utf-8', 'cache-control': 'public,max-age=3600' },
};

/** Real apps from npm: the release, the page to open, and that page's markup where the package has none. */
const APPS = {
  'TodoMVC vanillajs': { release: 'todomvc@0.1.1', entry: 'examples/vanillajs/' },
  'TodoMVC backbone': { release: 'todomvc@0.1.1', entry: 'examples/backbone/' },
  'TodoMVC Vue': { release: 'todomvc@0.1.1', entry: 'examples/vue/' },
  'TodoMVC Ember': { release: 'todomvc@0.1.1', entry: 'examples/emberjs/' },
  Gentelella: { release: 'gentelella@1.4.0', entry: 'production/index.html' },
  'bpmn-js': { release: 'bpmn-js@17.11.1', entry: 'process.html', page: DIAGRAM_PAGE },
  Monaco: { release: 'monaco-editor@0.52.2', entry: 'settings.html', page: CODE_PAGE },
  'reveal.js': { release: 'reveal.js@5.1.0', entry: 'demo.html' },
  Tabulator: { release: 'tabulator-tables@6.3.0', entry: 'stock.html', page: GRID_PAGE },
  FullCalendar: { release: 'fullcalendar@6.1.15', entry: 'rota.html', page: CALENDAR_PAGE },
  JSONEditor: { release: 'jsoneditor@9.10.3', entry: 'examples/03_switch_mode.html' },
  TinyMCE: { release: 'tinymce@6.8.2', entry: 'notes.html', page: EDITOR_PAGE },
};

export function folderOf(name) {
  return join(unpacked(APPS[name].release), APPS[name].entry);
}

/** An app's `folder`, the path of its `entry` page, and the `texts` that are served by path in place of files. */
export function siteOf(name) {
  const { release, entry, page } = APPS[name];
  return { folder: unpacked(release), entry, texts: page ? { [entry]: page } : {} };
}

/** Serves a site on loopback, cut off from third parties, for as long as the process has other work. Gives its URL. */
export async function serve({ folder, entry, texts }, port = 0) {
  const files = sirv(folder, { maxAge: 3600 });
  const server = createServer((request, response) => {
    response.setHeader('content-security-policy', OWN_ORIGIN_ONLY);
    const path = request.url.slice(1).split('?')[0];
    if (Object.hasOwn(texts, path)) response.writeHead(200, HEADERS[extname(path)]).end(texts[path]);
    else files(request, response);
  });
  await once(server.listen(port, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}/${entry}`;
}

export function served(name) {
  return serve(siteOf(name));
}
