import { getOrCreate } from '../../model/collections.ts';
import { wrap, wrapConstructor } from '../wrap.ts';

interface Policy {
  createScriptURL(address: string): object;
}

/** Puts the prelude before a worker's code that comes from a blob or a data URL, and so passes no interception. */
export function prefixInlineWorkers(scope: typeof globalThis, prelude: string): void {
  const { createObjectURL } = scope.URL;
  const blobs = new Map<string, unknown>();
  // Shared workers are told apart by their address, so one blob must always give the same.
  const prefixed = new Map<string, string>();
  wrap(scope.URL, 'createObjectURL', (call, _self, [blob]) => {
    const address = call();
    blobs.set(address, blob);
    return address;
  });
  wrap(scope.URL, 'revokeObjectURL', (call, _self, [address]) => {
    blobs.delete(String(address));
    return call();
  });

  // Under Trusted Types, only the app's own policy can vouch for the new address.
  const policies = new WeakMap<object, Policy>();
  wrap<Policy, 'createScriptURL'>(
    Reflect.get(scope, 'TrustedTypePolicy')?.prototype,
    'createScriptURL',
    (call, policy) => {
      const trusted = call();
      policies.set(trusted, policy);
      return trusted;
    },
  );

  function withPrelude(address: string): string | undefined {
    const blob = blobs.get(address) as Blob | undefined;
    if (blob)
      return getOrCreate(prefixed, address, () =>
        createObjectURL(new scope.Blob([prelude, blob], { type: blob.type })),
      );
    const [head] = /^data:[^,]*,/i.exec(address) ?? [];
    if (!head) return undefined;
    const code = address.slice(head.length);
    return head + (/;base64,$/i.test(head) ? btoa(prelude + atob(code)) : encodeURIComponent(prelude) + code);
  }

  for (const name of ['Worker', 'SharedWorker'] as const) {
    wrapConstructor(scope, name, (construct, parameters) => {
      const [given] = parameters;
      const address = withPrelude(String(given));
      if (address) parameters[0] = policies.get(given as object)?.createScriptURL(address) ?? address;
      return construct();
    });
  }
}
