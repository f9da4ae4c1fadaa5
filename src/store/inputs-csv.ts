import { getOrCreate, groupBy } from '../model/collections.ts';
import type { KeyPath } from '../model/errors.ts';
import type { Blocks, Condition, InputSpec } from '../model/partitions.ts';
import { type RefuseLine, readSheet, type Sheet, type SheetRow } from './sheet.ts';

const INVALID = /^invalid\s*:\s*/i;
const EXPECT = /^expect(ed)?\s*:\s*/i;
const REQUIREMENTS = /^requirements?$/i;
const PARTITION = /^partitions?( name)?$/i;
const BLOCKS = /^(blocks?( ?\d+)?)?$/i;

export interface LocatedSpec {
  readonly spec: InputSpec;
  readonly lineOf: (at: KeyPath) => number | undefined;
}

/** A name with its cells, each with its line. */
interface CsvListing {
  readonly name: string;
  readonly line: number;
  readonly cells: { text: string; line: number }[];
}

/** The header tells the layout: ready rows, a partition in each row, or a partition in each column. */
export function specFromCsv(text: string, refuse: RefuseLine): LocatedSpec {
  const sheet = readSheet(text, refuse);
  const names = sheet.header.cells.filter(Boolean);
  if (PARTITION.test(names[0] ?? '')) return partitionsOf(listingsByRow(sheet, refuse));
  checkColumns(sheet, refuse);
  return names.some((name): boolean => EXPECT.test(name))
    ? readyRows(sheet)
    : partitionsOf(listingsByColumn(sheet, refuse));
}

function checkColumns({ header, rows }: Sheet, refuse: RefuseLine): void {
  const again = header.cells.find((name, column): boolean => name !== '' && header.cells.indexOf(name) !== column);
  if (again) throw refuse(`two columns are named "${again}"; rename or delete one`, header.line);
  for (const { cells, line } of rows) {
    if (String(cells) === String(header.cells)) throw refuse('the header comes again; delete this line', line);
    const stray = cells.find((cell, column): boolean => cell !== '' && !header.cells[column]);
    if (stray === undefined) continue;
    const wayOut = 'name its column, put its cell in quotes, or delete what stands above the header';
    throw refuse(`"${stray}" has no name above it in the header on line ${header.line}; ${wayOut}`, line);
  }
}

function listingsByColumn({ header, rows }: Sheet, refuse: RefuseLine): CsvListing[] {
  return header.cells.flatMap((name, column): CsvListing[] => {
    const cells = rows.map(({ cells, line }) => ({ text: cells[column] ?? '', line }));
    const again = [...groupBy(cells, ({ text }): string => text).values()].find(([, second]) => second?.text)?.[1];
    if (again) {
      const wayOut =
        'keep one, delete a column that is no partition, or mark ready rows with a column "expect: Output"';
      throw refuse(`"${name}" has the block "${again.text}" twice; ${wayOut}`, again.line);
    }
    return name ? [{ name, line: header.line, cells }] : [];
  });
}

/** A row with no name, as under a merged cell, or with the name of another, adds blocks to that one. */
function listingsByRow({ header, rows }: Sheet, refuse: RefuseLine): CsvListing[] {
  const first = header.cells.findIndex(Boolean);
  const other = header.cells.slice(first + 1).find((name): boolean => !BLOCKS.test(name));
  if (other !== undefined)
    throw refuse(`after "${header.cells[first]}" only columns named "Blocks" may come; delete "${other}"`, header.line);
  const listings = new Map<string, CsvListing>();
  let name = '';
  for (const { cells, line } of rows) {
    name = cells[first] || name;
    if (!name) throw refuse('these blocks have no partition; name it in the first column', line);
    const listing = getOrCreate(listings, name, (): CsvListing => ({ name, line, cells: [] }));
    listing.cells.push(...cells.slice(first + 1).map((text) => ({ text, line })));
  }
  const list = [...listings.values()].find(
    ({ cells }): boolean => cells.length === 1 && /[,;] /.test(cells[0]?.text ?? ''),
  );
  if (list) throw refuse(`"${list.cells[0]?.text}" looks like a list; give each block a cell of its own`, list.line);
  return [...listings.values()];
}

function partitionsOf(listings: readonly CsvListing[]): LocatedSpec {
  const filled = listings.map(
    (listing): CsvListing => ({ ...listing, cells: listing.cells.filter(({ text }) => text) }),
  );
  const sections = {
    partitions: filled.filter(({ name }): boolean => !INVALID.test(name)),
    invalid: filled
      .filter(({ name }): boolean => INVALID.test(name))
      .map((listing): CsvListing => ({ ...listing, name: listing.name.replace(INVALID, '') })),
  };
  const blocksOf = (section: readonly CsvListing[]): Blocks =>
    Object.fromEntries(section.map(({ name, cells }) => [name, cells.map(({ text }): string => text)]));
  return {
    spec: { partitions: blocksOf(sections.partitions), invalid: blocksOf(sections.invalid) },
    lineOf: ([section, name, index]: KeyPath): number | undefined => {
      const listing = sections[section === 'invalid' ? section : 'partitions'].find((one) => one.name === name);
      return (listing?.cells[Number(index)] ?? listing)?.line;
    },
  };
}

/** A table of ready rows is a tree of leaves alone. */
function readyRows({ header, rows }: Sheet): LocatedSpec {
  const leafOf = ({ cells }: SheetRow): Condition => {
    const [when, expect, requirements]: [string[][], string[][], string[]] = [[], [], []];
    for (const [column, name] of header.cells.entries()) {
      const text = cells[column] ?? '';
      if (REQUIREMENTS.test(name)) requirements.push(...text.split(/\s*[,;\n]\s*/).filter(Boolean));
      else if (name && !EXPECT.test(name)) when.push([name, text]);
      else if (text) expect.push([name.replace(EXPECT, ''), text]);
    }
    return { when: Object.fromEntries(when), expect: Object.fromEntries(expect), requirements };
  };
  return { spec: { tree: rows.map(leafOf) }, lineOf: ([, index]: KeyPath) => (rows[Number(index)] ?? header).line };
}
