import { maxBy, uniqBy } from 'es-toolkit/array';
import type { Device, WidthRange } from '../../src/model/device.ts';
import { GESTURES } from '../../src/model/gestures/index.ts';
import type { View } from '../../src/model/view.ts';

const WIDTH = { narrowest: 320, phone: 390, widestPhone: 480, widestTablet: 1280 };
const HEIGHT = { phone: 844, tablet: 1024 };

/** A narrower band between two breakpoints is a seam, such as from `max-width: 767px` to `min-width: 768px`. */
const NARROWEST_BAND = 100;

/** What an app has shown of caring for other devices. */
export class Responsiveness {
  private readonly breakpoints = new Set<number>();
  private hearsTouch = false;

  note({ breakpoints = [], actions }: View): void {
    for (const width of breakpoints) this.breakpoints.add(width);
    this.hearsTouch ||= actions.some(({ action }) => GESTURES[action.gesture].needsTouch);
  }

  /** A phone, and a tablet in the widest band of widths that neither it nor the window is in. */
  devicesBeside(ownWidth: number): Device[] {
    const below = [...this.breakpoints]
      .filter((width) => width >= WIDTH.narrowest && width < ownWidth)
      .sort((a, b) => a - b);
    const above = below.filter((width) => width >= WIDTH.phone);
    const phone =
      above.length > 0 || (this.hearsTouch && below.length === 0) ? WIDTH.phone : below[0] && WIDTH.narrowest;
    const bands = above.slice(1).map((max, index) => ({ min: above[index] ?? 0, max }));
    const band = maxBy(
      bands.filter(({ min, max }) => max - min >= NARROWEST_BAND),
      ({ min, max }) => max - min,
    );
    return uniqBy([...(phone ? [deviceAt(phone)] : []), ...(band ? [deviceWithin(band)] : [])], ({ width }) => width);
  }
}

export function isWithin(width: number, { min, max }: WidthRange): boolean {
  return width >= min && width <= max;
}

/** Well inside the range, so that a breakpoint that moves by a pixel changes nothing. */
export function deviceWithin(range: WidthRange): Device {
  const min = Math.max(range.min, WIDTH.narrowest);
  const max = Number.isFinite(range.max) ? range.max : min + 2 * NARROWEST_BAND;
  return deviceAt(isWithin(WIDTH.phone, range) ? WIDTH.phone : Math.min(max, Math.round((min + max) / 2)));
}

function deviceAt(width: number): Device {
  if (width <= WIDTH.widestPhone) return { name: 'a phone', width, height: HEIGHT.phone };
  return { name: width <= WIDTH.widestTablet ? 'a tablet' : 'a wide screen', width, height: HEIGHT.tablet };
}
