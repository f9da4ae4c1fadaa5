// Runs at the top of every instrumented script: in a page, a frame or a worker. Once it has run it calls no built-in
// that an app can replace, which rules out iterators and the methods of arrays.
import { createChannel } from './channel.ts';
import { createLoopGuard } from './loop-guard.ts';
import { createProbes } from './probes.ts';
import type { Runtime, RuntimeSettings } from './protocol.ts';
import { createSwitches } from './switches.ts';

/** Both are defined by the prelude that wraps this bundle. */
declare const settings: RuntimeSettings;
declare const made: { runtime?: Runtime };

const channel = createChannel(settings);
made.runtime = {
  ...createSwitches(settings.mode, channel),
  ...createProbes(channel),
  ...createLoopGuard(settings.mode, channel),
};
