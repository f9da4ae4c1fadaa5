/** The first of these that a policy has governs script elements. */
const SCRIPT_DIRECTIVES = ['script-src-elem', 'script-src', 'default-src'];
const HASH = /^'sha(256|384|512)-/i;
const SCHEME = /^[a-z][\w+.-]*:$/i;

function relaxOne(policy: string): string {
  const directives = policy.split(';').map((directive) => directive.trim().split(/\s+/));
  const named = (name: string): string[] | undefined => directives.find(([first]) => first?.toLowerCase() === name);
  const sources = SCRIPT_DIRECTIVES.map(named).find(Boolean);
  if (!sources?.some((source) => HASH.test(source))) return policy;
  // A hash also admits a script of any host through its `integrity`, which is taken off.
  const relaxed = ['script-src-elem', '*', "'unsafe-inline'", ...sources.filter((source) => SCHEME.test(source))];
  const others = directives.filter((directive) => directive[0] && directive !== named('script-src-elem'));
  return [relaxed, ...others].map((directive) => directive.join(' ')).join('; ');
}

/**
 * A Content-Security-Policy under which instrumented scripts run. They keep their URLs and nonces and use no `eval`,
 * so only a policy that lists scripts by hash is changed, and only in what it says of script elements.
 */
export function relaxPolicy(header: string): string {
  // A comma parts two policies, and a script must pass both.
  return header.replace(/[^,]+/g, relaxOne);
}
