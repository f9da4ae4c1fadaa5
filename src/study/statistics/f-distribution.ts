const PRECISION = 1e-15;
/** From here on, four terms of Stirling's series give twelve digits. */
const STIRLING_FROM = 10;

/** The chance that a variable with an F distribution exceeds `f`. */
export function fTail(f: number, numeratorDegrees: number, denominatorDegrees: number): number {
  const x = denominatorDegrees / (denominatorDegrees + numeratorDegrees * f);
  const [a, b] = [denominatorDegrees / 2, numeratorDegrees / 2];
  // The series falls quickly only on the near side of the distribution's centre.
  return x < (a + 1) / (a + b + 2) ? incompleteBeta(x, a, b) : 1 - incompleteBeta(1 - x, b, a);
}

/** The regularized function, by its hypergeometric series. All terms are positive, so tiny tails keep their digits. */
function incompleteBeta(x: number, a: number, b: number): number {
  let series = 1;
  for (let n = 0, term = 1; term > PRECISION * series; n++) {
    term *= (x * (a + b + n)) / (a + 1 + n);
    series += term;
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return (Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta) * series) / a;
}

function logGamma(x: number): number {
  if (x < STIRLING_FROM) return logGamma(x + 1) - Math.log(x);
  const correction = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5) - 1 / (1680 * x ** 7);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + correction;
}
