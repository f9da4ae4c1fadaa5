// The thread in which builds are compared, so that tests go on meanwhile.
import { parentPort } from 'node:worker_threads';
import { Comparer } from './comparer.ts';

const comparer = new Comparer();

parentPort?.on('message', async ([method, ...parameters]: [keyof Comparer, ...unknown[]]) =>
  parentPort?.postMessage(await Reflect.apply(comparer[method], comparer, parameters)),
);
