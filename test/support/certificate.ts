import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { test } from '@playwright/test';

/** The options of an HTTPS server whose certificate no browser trusts. */
export async function selfSigned() {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => test.info().outputPath(name));
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=localhost', '-keyout', key, '-out', cert],
    { stdio: 'ignore' },
  );
  return { key: await readFile(key), cert: await readFile(cert) };
}
