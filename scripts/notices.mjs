// Collects the licences of the packages whose code is in guirip's bundles and reports.
import { readdirSync, readFileSync } from 'node:fs';

const HEADER = `Third-party notices

guirip's bundles and reports include code from the packages below.
Its other dependencies are installed beside it, each with its own licence.`;
const RULE = '-'.repeat(80);

/** Code that is copied into a report as that is written, so esbuild never sees it. */
const INLINED = [['node_modules/mutation-testing-elements', 'the HTML report of "guirip mutate"']];

/** What the viewer embeds is not installed, so those licences are kept here. A test holds them to its version. */
const VIEWER_NOTICES = new URL('viewer-notices.txt', import.meta.url);

/** The text of the notices for the bundles that esbuild's metafiles describe. */
export function noticesFor(metafiles) {
  const uses = [...metafiles.flatMap(packagesIn), ...INLINED];
  const folders = [...new Set(uses.map(([folder]) => folder))].sort();
  const placesOf = (folder) => new Set(uses.filter(([used]) => used === folder).map(([, place]) => place));
  const notices = folders.map((folder) => noticeOf(folder, placesOf(folder)));
  return [HEADER, ...notices, readFileSync(VIEWER_NOTICES, 'utf8')].join(`\n\n${RULE}\n`);
}

/** Pairs of a package's folder and a bundle that has some of its code. */
function packagesIn({ outputs }) {
  return Object.entries(outputs).flatMap(([bundle, { inputs }]) =>
    Object.entries(inputs).flatMap(([path, { bytesInOutput }]) => {
      const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
      return folder && bytesInOutput > 0 ? [[folder, bundle]] : [];
    }),
  );
}

function noticeOf(folder, places) {
  const read = (file) => readFileSync(`${folder}/${file}`, 'utf8').trim();
  const { name, version } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to put in the notices.`);
  return [`${name} ${version}, in ${[...places].join(', ')}`, ...files.sort().map(read)].join('\n\n');
}
