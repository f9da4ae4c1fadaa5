import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SPACING = /(?<=[{;\s])(padding[\w-]*|line-height)\s*:\s*([^;}]+)/g;
const LENGTH = /(?<=^| )[\d.]+(px|r?em)(?=[ !]|$)/g;
const FONT_SIZE = 16;

/** These style the document in TinyMCE, whose menu rightly shows another line height then. */
const DOCUMENT_STYLES = 'skins/content/';

/** The site with each padding and line height in its style sheets grown by so many pixels. */
export function roomier(site, pixels) {
  const grow = (_, property, value) => {
    const isFactor = property === 'line-height' && /^[\d.]+$/.test(value);
    const grown = isFactor
      ? Number(value) + pixels / FONT_SIZE
      : value.replace(LENGTH, (length) => `calc(${length} + ${pixels}px)`);
    return `${property}: ${grown}`;
  };
  const texts = readdirSync(site.folder, { recursive: true })
    .filter((path) => path.endsWith('.css') && !path.startsWith(DOCUMENT_STYLES))
    .filter((path) => statSync(join(site.folder, path)).isFile())
    .map((path) => [path, readFileSync(join(site.folder, path), 'utf8').replace(SPACING, grow)]);
  return { ...site, texts: { ...site.texts, ...Object.fromEntries(texts) } };
}
