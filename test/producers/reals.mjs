// OpenCL's functions that JavaScript lacks, in doubles, with OpenCL's special cases.

export const negative = (x) => x < 0 || Object.is(x, -0);
export const copysign = (a, b) => (negative(b) ? -Math.abs(a) : Math.abs(a));
export const rint = (x) => copysign(Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x), x);
export const regular = (x) => Number.isFinite(x) && x !== 0;
export const fmin = (a, b) => (Number.isNaN(a) || b < a ? b : a);
export const fmax = (a, b) => (Number.isNaN(a) || b > a ? b : a);
export const pow = (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b);

export function logb(x) {
  const guess = Math.floor(Math.log2(Math.abs(x)));
  return 2 ** guess > Math.abs(x) ? guess - 1 : guess;
}

export function powr(a, b) {
  if (a < 0 || Number.isNaN(a) || (b === 0 && !regular(a))) return NaN;
  return Math.abs(a) ** b;
}

export function rootn(a, n) {
  if (n === 0 || (a < 0 && n % 2 === 0)) return NaN;
  return copysign(Math.abs(a) ** (1 / n), n % 2 === 0 ? 1 : a);
}

export function sinpi(x) {
  const turn = Math.abs(x) % 2;
  const size = Math.sin(Math.PI * Math.min(turn % 1, 1 - (turn % 1)));
  return (turn > 1 ? -size : size) * (negative(x) ? -1 : 1);
}

export const cospi = (x) => sinpi(0.5 - (Math.abs(x) % 2)) + 0;

/** The remainder, and the quotient modulo 128. */
export function remquo(a, b) {
  if (!Number.isFinite(a) || b === 0 || Number.isNaN(b)) return [NaN, 0];
  const rest = Math.abs(a % (128 * b));
  const quotient = rint(rest / Math.abs(b));
  const size = quotient === 0 ? rest : rest - quotient * Math.abs(b);
  return [negative(a) ? -size : size, (quotient % 128) * (negative(a) === negative(b) ? 1 : -1) + 0];
}

/** A double that rounds to the same float as a * b + c does. */
export function fma(a, b, c) {
  const [product, sum] = [a * b, a * b + c];
  const lost = (product - (sum - (sum - product))) + (c - (sum - product));
  if (!regular(lost)) return sum;
  const [bits] = new BigUint64Array(Float64Array.of(sum).buffer);
  return new Float64Array(BigUint64Array.of((negative(lost) === negative(sum) ? bits : bits - 1n) | 1n).buffer)[0];
}

function erfSeries(x) {
  let [sum, term] = [x, x];
  for (let n = 1; n < 60; n++) {
    term *= -x * x / n;
    sum += term / (2 * n + 1);
  }
  return copysign(sum * 2 / Math.sqrt(Math.PI), x);
}

// Laplace's continued fraction.
export function erfc(x) {
  if (Math.abs(x) < 2) return 1 - erfSeries(x);
  if (x < 0) return 2 - erfc(-x);
  let fraction = x;
  for (let n = 200; n > 0; n--) fraction = x + n / 2 / fraction;
  return Math.exp(-x * x) / Math.sqrt(Math.PI) / fraction;
}

export const erf = (x) => (Math.abs(x) < 2 ? erfSeries(x) : 1 - erfc(x));

export function lgamma(x) {
  if (Math.abs(x) === Infinity || x === 0) return Infinity;
  if (x === 1 || x === 2) return 0;
  if (x < 0) return Math.log(Math.PI / Math.abs(x * sinpi(x))) - lgamma(-x);
  let product = 1;
  for (; x < 30; x++) product *= x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5)
    - Math.log(product);
}

export const gammaSign = (x) => (x > 0 ? 1 : Math.sign(sinpi(x)) + 0);
export const tgamma = (x) => (x === 0 ? 1 / x : gammaSign(x) * Math.exp(lgamma(x)));

/** `round` takes a number to a whole one. */
export function toHalf(a, round = rint) {
  if (!regular(a)) return a;
  const unit = 2 ** (Math.max(logb(a), -14) - 10);
  const rounded = round(a / unit) * unit;
  return Math.abs(rounded) <= 65504 ? rounded : copysign(round(copysign(0.9, a)) === 0 ? 65504 : Infinity, a);
}
