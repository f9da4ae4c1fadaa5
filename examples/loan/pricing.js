const BASE_RATES = { Fixed: 6.5, Adjustable: 5.875, Balloon: 6 };
const LARGEST_CONFORMING = 766_550;

function rateOf({ product, years, amount, down, score, property, waivesEscrow }) {
  let rate = BASE_RATES[product];
  if (years <= 15) rate -= 0.5;
  if (amount > LARGEST_CONFORMING) rate += product === 'Adjustable' ? 0.375 : 0.25;
  if (score < 680) rate += down < 20 ? 1 : 0.75;
  if (score >= 760 && property !== 'Rental') rate -= 0.125;
  if (property === 'Condo' && down < 20) rate += 0.375;
  if (property === 'Rental') rate += product === 'Balloon' ? 0.875 : 0.625;
  if (waivesEscrow && years > 15) rate += 0.125;
  return rate;
}

function insuranceOf({ amount, down, score, years }) {
  if (down >= 20) return 0;
  const yearly = score >= 760 ? 0.003 : 0.006;
  return (amount * (years <= 15 ? yearly / 2 : yearly)) / 12;
}

/** `toCents` rounds a sum of money. */
export function price(loan, toCents) {
  if (loan.score < 620 || (loan.property === 'Rental' && loan.down < 10)) return undefined;
  const rate = rateOf(loan);
  // A balloon loan is paid as if it ran for 30 years, and the rest is due at its end.
  const months = 12 * (loan.product === 'Balloon' ? 30 : loan.years);
  const monthly = rate / 1200;
  const payment = (loan.amount * monthly) / (1 - (1 + monthly) ** -months);
  return { rate, payment: toCents(payment), insurance: toCents(insuranceOf(loan)) };
}
