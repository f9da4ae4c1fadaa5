import { z } from 'zod';
import type { Shot } from '../model/evidence.ts';
import type { Observation } from '../model/state.ts';
import type { Snapshot } from '../model/suite.ts';
import { writeAtomically } from './disk.ts';
import {
  count,
  crashSchema,
  inKeyOrder,
  maskSchema,
  type SchemaShape,
  snapshotSettingsSchema,
  widgetSchema,
} from './schemas.ts';
import { StoredFile } from './stored-file.ts';

const pictureSchema = z.strictObject({
  width: count,
  height: count,
  boxes: z.array(z.strictObject({ x: z.number(), y: z.number(), width: z.number(), height: z.number() })),
  image: z.base64(),
} satisfies SchemaShape<Shot>);

const snapshotSchema = z.strictObject({
  settings: snapshotSettingsSchema.optional(),
  masks: z.array(maskSchema),
  observation: z.strictObject({
    draws: count,
    crashes: z.array(crashSchema),
    state: z.array(widgetSchema),
  } satisfies SchemaShape<Omit<Observation, 'results'>>),
  picture: pictureSchema.optional(),
} satisfies SchemaShape<Snapshot>);

export function readSnapshot(path: string): Promise<Snapshot> {
  return new StoredFile(path, 'snapshot').readJson(snapshotSchema);
}

/** A widget a line, so that a line diff of two snapshots reads well. */
export function writeSnapshot(path: string, { settings, masks, observation, picture }: Snapshot): Promise<void> {
  const { format, version } = new StoredFile(path, 'snapshot').headerWith(settings);
  const widgets = observation.state.map((widget) => inKeyOrder(widgetSchema, widget));
  return writeAtomically(
    path,
    `{
  "format": "${format}",
  "version": ${version},${settings ? `\n  "settings": ${JSON.stringify(snapshotSettingsSchema.parse(settings))},` : ''}
  "masks": ${itemALine(masks, '  ')},
  "observation": {
    "draws": ${observation.draws},
    "crashes": ${itemALine(observation.crashes, '    ')},
    "state": ${itemALine(widgets, '    ')}
  }${picture ? `,\n  "picture": ${JSON.stringify(inKeyOrder(pictureSchema, picture))}` : ''}
}
`,
  );
}

function itemALine(items: readonly object[], indent: string): string {
  if (items.length === 0) return '[]';
  return `[\n${items.map((item) => `${indent}  ${JSON.stringify(item)}`).join(',\n')}\n${indent}]`;
}
