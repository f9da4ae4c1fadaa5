// Each app starts a `golden` build and `candidates` that behave as it does. The first of those has other code.
import { isDeepStrictEqual } from 'node:util';
import { WIKI_PASSWORD, wikis } from '../../scripts/wikis.mjs';
import { adminSite } from '../admin.mjs';
import { serve, siteOf } from '../subjects.mjs';
import { minified } from './minified.mjs';
import { roomier } from './roomier.mjs';

const published = (name, folders) => async () => {
  const site = siteOf(name);
  const candidates = { minified: await serve(minified(site, folders)) };
  // Some have all their styles in their scripts.
  const withRoom = roomier(site, 2);
  if (!isDeepStrictEqual(withRoom, site)) candidates.roomier = await serve(withRoom);
  return { golden: await serve(site), candidates };
};

async function admin() {
  return {
    golden: await serve(await adminSite()),
    candidates: {
      'for older browsers': await serve(await adminSite({ target: 'es2017' })),
      unminified: await serve(await adminSite({ minify: false })),
    },
  };
}

async function wiki() {
  const { start, reset, stop } = await wikis();
  const unminified = { file: 'conf/local.php', from: '<?php', to: "<?php $conf['compress'] = 0;" };
  const steps = [{ fill: { Username: 'tester', Password: WIKI_PASSWORD } }, { click: 'Log In' }];
  return {
    golden: (await start()).url,
    candidates: { unminified: (await start(unminified)).url },
    config: { login: { steps }, reset },
    stop,
  };
}

export const APPS = {
  'TodoMVC backbone': published('TodoMVC backbone'),
  'TodoMVC Vue': published('TodoMVC Vue'),
  'TodoMVC Ember': published('TodoMVC Ember'),
  JSONEditor: published('JSONEditor', ['dist']),
  TinyMCE: published('TinyMCE'),
  FullCalendar: published('FullCalendar'),
  Gentelella: published('Gentelella', ['build']),
  'bpmn-js': published('bpmn-js', ['dist']),
  Monaco: published('Monaco', ['dev/vs/editor']),
  'reveal.js': published('reveal.js', ['dist']),
  Tabulator: published('Tabulator', ['dist']),
  admin,
  DokuWiki: wiki,
};
