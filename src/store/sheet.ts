import { CsvError, type Info, parse } from 'csv-parse/sync';
import { unguardFormula } from '../model/formula-guard.ts';
import { withoutFence } from './pasted.ts';

/** Makes the error for what is wrong on a line. */
export type RefuseLine = (problem: string, line?: number) => Error;

export interface SheetRow {
  readonly line: number;
  /** Up to the last that is not empty. */
  readonly cells: readonly string[];
}

export interface Sheet {
  readonly header: SheetRow;
  readonly rows: readonly SheetRow[];
}

/** The rows that one separator gives. */
interface SheetReading {
  readonly rows: SheetRow[];
  /** Why the rows end early. */
  readonly failure?: Error;
  /** The line on which the separator first comes. */
  readonly start: number;
  /** How many rows it splits, and how many of those are no wider than the header. */
  readonly split: number;
  readonly fitting: number;
}

const SEPARATORS = [',', ';', '\t', '|'];
/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?.*/i;

/** The table in a CSV text, without the titles above it and without empty rows. */
export function readSheet(text: string, refuse: RefuseLine): Sheet {
  const lines = withoutFence(text).replace(/\r\n?/g, '\n');
  const named = SEPARATOR_LINE.exec(lines)?.[1];
  const body = lines.replace(SEPARATOR_LINE, '');
  const readings = (named ? [named] : SEPARATORS).map((separator) => readWith(body, separator, refuse));
  const rows = likeliest(readings, refuse);
  const [first, second] = rows;
  if (!first) throw refuse('it is empty; give a header with the names of the partitions, and their blocks below');
  const header = rows.find(isWide);
  if (header?.cells.every((cell): boolean => /^[-\d.,]*$/.test(cell)))
    throw refuse(
      'the header has only numbers; put names above them, or for one column a first line "sep=;"',
      header.line,
    );
  if (header) return { header, rows: rows.slice(rows.indexOf(header) + 1) };
  if (second && second.line > first.line + 1)
    throw refuse('this may be a title or the name of the only column; delete it or the empty row below it', first.line);
  return { header: first, rows: rows.slice(1) };
}

/** A title has one cell. */
function isWide({ cells }: SheetRow): boolean {
  return cells.filter(Boolean).length > 1;
}

function readWith(text: string, delimiter: string, refuse: RefuseLine): SheetReading {
  const rows: SheetRow[] = [];
  let lastLine = 0;
  const keep = (record: string[], { lines }: Info): null => {
    const cells = record.slice(0, record.findLastIndex(Boolean) + 1).map(unguardFormula);
    if (cells.length > 0) rows.push({ line: lastLine + 1, cells });
    lastLine = lines;
    return null;
  };
  try {
    parse(text, { delimiter, trim: true, relax_column_count: true, relax_quotes: true, on_record: keep });
    return readingOf(text, delimiter, rows);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem = 'a quote is not closed where its cell ends; close it, and double any quote inside';
    return { ...readingOf(text, delimiter, rows), failure: refuse(problem, lastLine + 1) };
  }
}

function readingOf(text: string, separator: string, rows: SheetRow[]): SheetReading {
  const [header, ...below] = rows.filter(isWide);
  return {
    rows,
    start: text.slice(0, text.indexOf(separator)).split('\n').length,
    split: header ? below.length + 1 : 0,
    fitting: below.filter(({ cells }): boolean => cells.length <= (header as SheetRow).cells.length).length,
  };
}

/** The reading that splits most rows. Of equals, the one in which most rows fit the header. */
function likeliest(readings: readonly SheetReading[], refuse: RefuseLine): SheetRow[] {
  const [best, ...others] = readings.toSorted(
    (one, other): number => other.split - one.split || other.fitting - one.fitting,
  ) as [SheetReading, ...SheetReading[]];
  const failure =
    best.failure ?? others.find((other) => other.failure && other.split > 0 && other.start < best.start)?.failure;
  if (failure) throw failure;
  // What the best reading takes for a title may be the header of another.
  const rival = others.find(
    ({ start, split, fitting }): boolean =>
      split > 1 && (start < best.start || (start === best.start && split === best.split && fitting === best.fitting)),
  );
  if (!rival) return best.rows;
  throw refuse('it is not clear which sign separates the cells; add a first line such as "sep=;"', rival.start);
}
