import { uniq } from 'es-toolkit/array';
import { GuiripError } from '../../src/model/errors.ts';
import { isEffect } from '../../src/model/state.ts';
import { templateOf } from '../../src/model/template.ts';
import type { View } from '../../src/model/view.ts';
import type { Explorer } from './explorer.ts';
import type { RipContext } from './rip-context.ts';

/** A start page with so few controls has not much of an app on it, or none. */
const CONTROLS = { few: 10, none: 1 };

/** Refuses a start page that lacks the app because of guirip's own rules. */
export async function requireStart({ start, ripContext }: Explorer): Promise<void> {
  const { target } = ripContext.build;
  const frame = start?.foreignFrames?.find(({ isMain }) => isMain);
  if (frame)
    throw new GuiripError(
      'not-enough-tested',
      `The main part of ${target} is a frame from ${frame.origin}, which is out of scope. Add that origin, and the other build's, to "scope.origins" in the config. To test the rest alone, put "${frame.origin}/*" under "scope.excludeUrls".`,
    );
  // With a recorded backend, no socket is meant to work.
  const isRecorded = ripContext.runner.config.backend === 'recorded';
  const calls = uniq(start?.stoppedCalls ?? []).filter((call) => !(isRecorded && isSocket(call)));
  if (start && calls.length > 0 && (await waitsFor(calls, start, ripContext)))
    throw new GuiripError(
      'not-enough-tested',
      `${target} does not start without an answer to ${calls.join(', ')}, which was blocked as a write. If it only reads, put it under "allowWrites" in the config; otherwise give --reset or --writes allow. If the app can do without it, put it under "scope.excludeUrls".`,
    );
}

function isSocket(call: string): boolean {
  return call.startsWith('WS ');
}

function looksOf({ observation }: View): Set<string> {
  const drawn = observation.state.filter((widget) => !widget.plain && !isEffect(widget));
  return new Set(drawn.map(({ id, text = '' }) => `${id} ${templateOf(text)}`));
}

/** Loads the page again, and keeps it waiting for the blocked calls. A usage count makes no difference to a page. */
async function waitsFor(calls: string[], failed: View, { runner, build }: RipContext): Promise<boolean> {
  const controls = uniq(
    failed.actions.flatMap(({ speculative, action }) => (speculative ? [] : (action.widget ?? []))),
  );
  const { waiting, readsReply } = await runner.run(build, { withholdsFailures: true }, async (session) => ({
    waiting: session.view,
    readsReply: calls.some(isSocket) || (await session.awaitsWithheld()),
  }));
  const [before, after] = [looksOf(waiting), looksOf(failed)];
  const losesPlaceholder = [...before].some((looks) => !after.has(looks));
  const showsTrouble = after.size > before.size || failed.observation.state.some(({ role }) => role === 'progressbar');
  return readsReply && (losesPlaceholder || controls.length <= (showsTrouble ? CONTROLS.few : CONTROLS.none));
}
