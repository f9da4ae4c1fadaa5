import type { Device, Emulation } from '../model/device.ts';
import { GuiripError } from '../model/errors.ts';
import { nearest } from '../model/nearest.ts';
import { playwright } from './playwright.ts';

/** One of Playwright's devices, by its name in any letter case. */
export function deviceNamed(given: string): Device {
  const names = Object.keys(playwright().devices);
  const name = names.find((one) => one.toLowerCase() === given.trim().replace(/\s+/g, ' ').toLowerCase());
  const { viewport } = playwright().devices[name ?? ''] ?? {};
  if (name && viewport) return { name, ...viewport };
  const meant = nearest(given, names);
  throw new GuiripError(
    'bad-config',
    `devices: Playwright has no device "${given}". ${meant ? `Did you mean "${meant}"?` : 'Give a name such as "iPhone 15" or "Pixel 7".'}`,
  );
}

/** A device that guirip chose keeps the browser's user agent, since a server may end a session whose agent changes. */
export function emulationOf({ name, width, height }: Device): Emulation {
  const { hasTouch = true, userAgent } = playwright().devices[name] ?? {};
  return { viewport: { width, height }, hasTouch, userAgent };
}
