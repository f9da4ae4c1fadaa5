// What the form should show, worked out another way than the app does: from a rate sheet, and month by month.
export default function simulate(inputs) {
  const { Product: product, Property: property } = inputs;
  const [years, amount, down, score] = ['Term', 'Amount', 'Down payment', 'Credit score'].map((name) => +inputs[name]);
  if (score < 620 || (property === 'Rental' && down < 10)) return { Decision: 'Declined' };

  const [isShort, isJumbo, isInsured] = [years <= 15, amount > 766_550, down < 20];
  const eighths = [
    [true, { Fixed: 52, Adjustable: 47, Balloon: 48 }[product]],
    [isShort, -4],
    [isJumbo, product === 'Adjustable' ? 3 : 2],
    [score < 680, isInsured ? 8 : 6],
    [score >= 760 && property !== 'Rental', -1],
    [property === 'Condo' && isInsured, 3],
    [property === 'Rental', product === 'Balloon' ? 7 : 5],
    [inputs['Waive escrow'] === 'yes' && !isShort, 1],
  ];
  const rate = eighths.reduce((sum, [applies, count]) => sum + (applies ? count / 8 : 0), 0);

  let worthOfADollarAMonth = 0;
  for (let month = product === 'Balloon' ? 360 : 12 * years; month > 0; month--)
    worthOfADollarAMonth = (worthOfADollarAMonth + 1) / (1 + rate / 1200);
  const premium = isInsured ? (score >= 760 ? 25 : 50) / (isShort ? 2 : 1) : 0;
  return {
    Decision: 'Approved',
    Rate: rate,
    'Monthly payment': amount / worthOfADollarAMonth,
    Insurance: (amount * premium) / 100_000,
  };
}
