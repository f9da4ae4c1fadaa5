import { entryFor } from '../model/fields.ts';
import type { InputRow } from '../model/partitions.ts';
import { type Config, heldStill } from './schema.ts';

const RELATIVE_DATE = /^today(?: ?([+-]) ?(\d{1,4}) (day|week|month|year)s?)?$/i;

/** The values that the user gives to fields. */
export class GivenValues {
  /** `today` is the page's date, as `2025-06-16`. */
  constructor(
    private readonly bases: InputRow = {},
    private readonly today = '',
  ) {}

  static of(config: Config, bases: InputRow): GivenValues {
    const { date } = heldStill(config);
    const inZone = { timeZone: config.page.timeZone || undefined };
    // Canada writes dates as ISO 8601 does.
    return new GivenValues(bases, new Date(date || Date.now()).toLocaleDateString('en-CA', inZone));
  }

  blockOf(field: string): string | undefined {
    return entryFor(field, this.bases)?.[1];
  }

  baseOf(field: string): string | undefined {
    const base = this.blockOf(field);
    return base && this.typed(base);
  }

  /** The text to type for a block: itself, or the date that it describes. */
  typed(block: string): string {
    const match = RELATIVE_DATE.exec(block);
    if (!match) return block;
    const [, sign = '+', digits = '0', unit = 'day'] = match;
    return shifted(this.today, Number(sign + digits), unit.toLowerCase());
  }
}

/** A month after the 31st of January is the last day of February. */
function shifted(date: string, count: number, unit: string): string {
  const [year = 0, month = 0, day = 0] = date.split('-').map(Number);
  const months = month - 1 + count * ({ month: 1, year: 12 }[unit] ?? 0);
  const lastDay = new Date(Date.UTC(year, months + 1, 0)).getUTCDate();
  const days = Math.min(day, lastDay) + count * ({ day: 1, week: 7 }[unit] ?? 0);
  return new Date(Date.UTC(year, months, days)).toISOString().slice(0, 10);
}
