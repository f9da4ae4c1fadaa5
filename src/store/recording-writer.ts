import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Step } from '../model/action.ts';
import { getOrCreate } from '../model/collections.ts';
import type { State, Widget } from '../model/state.ts';
import type { RecordedTest, Recording, Reply } from '../model/suite.ts';
import { writeAtomically } from './disk.ts';
import type { RecordingLine, StateLine } from './recording-lines.ts';
import {
  crashSchema,
  inKeyOrder,
  maskSchema,
  recordingSettingsSchema,
  replySchema,
  stepSchema,
  widgetSchema,
} from './schemas.ts';
import { StoredFile } from './stored-file.ts';

export function writeRecording(path: string, recording: Recording): Promise<void> {
  // Parsing puts the keys in the schema's order.
  const settings = recordingSettingsSchema.optional().parse(recording.settings);
  return writeAtomically(path, chunksOf(new StoredFile(path, 'recording').headerWith(settings), recording));
}

function* chunksOf(header: object, { seed, background, reaching, masks, tests }: Recording): Generator<string> {
  yield jsonLine({ ...header, seed, background, reaching, masks: masks.map((mask) => inKeyOrder(maskSchema, mask)) });
  const encoder = new Encoder();
  for (const test of tests) yield encoder.linesFor(test).map(jsonLine).join('');
  yield jsonLine({ tests: tests.length } satisfies RecordingLine);
}

function jsonLine(value: object): string {
  // JSON leaves Unicode's own line separators as they are, and some line readers split on them.
  return `${JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}

/** Numbers widgets, steps and states, and writes each where a test first needs it. */
class Encoder {
  private readonly numbers = {
    widget: new Map<string, number>(),
    step: new Map<string, number>(),
    reply: new Map<string, number>(),
    state: new Map<string, number>(),
  };
  /** Most widgets and states are objects that were met before, and need no second look. */
  private readonly met = new WeakMap<object, number>();
  private lines: RecordingLine[] = [];
  private lastLoad: State | undefined;

  linesFor({ row, ran, steps, observations, stuck, replies }: RecordedTest): RecordingLine[] {
    this.lines = [];
    const test = {
      row: [...row],
      ran: isDeepStrictEqual(ran, row) ? undefined : [...ran],
      steps: steps.map((step) => this.step(step)),
      observations: observations.map(({ state, draws, crashes, results }, index) => ({
        state: this.state(state, observations[index - 1]?.state ?? this.lastLoad),
        draws: draws || undefined,
        crashes: crashes.length > 0 ? crashes.map((crash) => inKeyOrder(crashSchema, crash)) : undefined,
        results,
      })),
      stuck,
      replies: replies?.map((reply) => this.reply(reply)),
    };
    this.lastLoad = observations[0]?.state;
    return [...this.lines, { test }];
  }

  private step(given: Step): number {
    const step = inKeyOrder(stepSchema, { ...given, base: given.base && inKeyOrder(stepSchema, given.base) });
    return this.number('step', JSON.stringify(step), () => ({ step }));
  }

  private reply(given: Reply): number {
    return getOrCreate(this.met, given, () => {
      const reply = inKeyOrder(replySchema, given);
      return this.number('reply', JSON.stringify(reply), () => ({ reply }));
    });
  }

  private widget(given: Widget): number {
    return getOrCreate(this.met, given, () => {
      const widget = inKeyOrder(widgetSchema, given);
      return this.number('widget', JSON.stringify(widget), () => ({ widget }));
    });
  }

  private state(state: State, before: State | undefined): number {
    return getOrCreate(this.met, state, () => {
      const widgets = state.map((widget) => this.widget(widget));
      const key = createHash('sha256').update(Uint32Array.from(widgets)).digest('base64');
      return this.number('state', key, () => {
        const base = before?.map((widget) => this.widget(widget)) ?? [];
        return { state: { from: before && this.met.get(before), parts: editOf(base, widgets) } };
      });
    });
  }

  private number(kind: keyof Encoder['numbers'], key: string, makeLine: () => RecordingLine): number {
    return getOrCreate(this.numbers[kind], key, () => {
      this.lines.push(makeLine());
      return this.numbers[kind].size;
    });
  }
}

function editOf(base: number[], widgets: number[]): StateLine['parts'] {
  const positions = new Map(base.map((widget, position) => [widget, position] as const).reverse());
  const parts: StateLine['parts'] = [];
  for (const widget of widgets) {
    const run = parts.at(-1);
    const start = positions.get(widget);
    if (Array.isArray(run) && base[run[0] + run[1]] === widget) run[1]++;
    else parts.push(start === undefined ? widget : [start, 1]);
  }
  return parts;
}
