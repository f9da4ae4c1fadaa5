/** A window other than the config's. */
export interface Device {
  /** One of Playwright's, or such as "a phone". */
  name: string;
  width: number;
  height: number;
}

/** What a browser is told, to pass for a device. */
export interface Emulation {
  viewport: { width: number; height: number };
  hasTouch: boolean;
  userAgent?: string;
}

/** The widths at which a media query holds. */
export interface WidthRange {
  min: number;
  max: number;
}

const PIXELS_IN_EM = 16;
const LENGTH = String.raw`([\d.]+)(px|r?em)`;

/** Each way to write a limit, by which end of the range it is. */
const LIMITS = {
  min: new RegExp(`min-(?:device-)?width: ?${LENGTH}|width ?>=? ?${LENGTH}|${LENGTH} ?<=? ?width`, 'g'),
  max: new RegExp(`max-(?:device-)?width: ?${LENGTH}|width ?<=? ?${LENGTH}|${LENGTH} ?>=? ?width`, 'g'),
};

/** As a step holds it. It has its size, which a later Playwright may give the name no longer. */
export function deviceInWords({ name, width, height }: Device): string {
  return `${name} (${width}×${height})`;
}

export function parseDevice(words: string): Device {
  const [, name = '', width, height] = /^(.*) \((\d+)×(\d+)\)$/.exec(words) ?? [];
  return { name, width: Number(width), height: Number(height) };
}

/** The device that the steps switch to, in words. */
export function deviceOf(steps: readonly { gesture: string; value?: string }[]): string | undefined {
  return steps.find(({ gesture }) => gesture === 'device')?.value;
}

/** The widths in a media query, in pixels. */
export function breakpointsIn(media: string): number[] {
  return [...limitsIn(media, 'min'), ...limitsIn(media, 'max')];
}

/** For queries that must all hold. */
export function widthRangeOf(media: readonly string[]): WidthRange {
  const all = media.join(' ');
  return {
    min: Math.max(0, ...limitsIn(all, 'min')),
    max: Math.min(Number.POSITIVE_INFINITY, ...limitsIn(all, 'max')),
  };
}

function limitsIn(media: string, end: keyof WidthRange): number[] {
  return Array.from(media.matchAll(LIMITS[end]), (match) => {
    const [number, unit] = match.slice(1).filter(Boolean);
    return Math.round(Number(number) * (unit === 'px' ? 1 : PIXELS_IN_EM));
  });
}
