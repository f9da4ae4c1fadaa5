import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import postcss from 'postcss';

const SPACING = /^(padding|line-height)/;
const LENGTH = /(?<=^| )[\d.]+(px|r?em)(?= |$)/g;
const FONT_SIZE = 16;

/** The site with each padding and line height in its style sheets grown by so many pixels. */
export function roomier(site, pixels) {
  const grow = ({ prop, value }) => {
    if (prop === 'line-height' && /^[\d.]+$/.test(value)) return String(Number(value) + pixels / FONT_SIZE);
    return value.replace(LENGTH, (length) => `calc(${length} + ${pixels}px)`);
  };
  const texts = readdirSync(site.folder, { recursive: true })
    .filter((path) => path.endsWith('.css'))
    .map((path) => {
      const sheet = postcss.parse(readFileSync(join(site.folder, path), 'utf8'));
      sheet.walkDecls(SPACING, (declaration) => {
        declaration.value = grow(declaration);
      });
      return [path, String(sheet)];
    });
  return { ...site, texts: { ...site.texts, ...Object.fromEntries(texts) } };
}
