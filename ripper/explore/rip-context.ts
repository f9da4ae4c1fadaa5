import type { Runner } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import type { ModelBuilder } from './model-builder.ts';

export interface RipContext {
  runner: Runner;
  build: Build;
  modelBuilder: ModelBuilder;
}
