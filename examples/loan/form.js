import { price } from './pricing.js';

const FORM = `<h1>Loan pricing</h1>
<form>
  <label>Product <select name="product"><option>Fixed<option>Adjustable<option>Balloon</select></label>
  <label>Term (years) <select name="years"><option>30<option>15<option>10</select></label>
  <label>Amount ($) <input name="amount" type="number" min="50000" max="1500000" required></label>
  <label>Down payment (%) <input name="down" type="number" min="3" max="80" value="20" required></label>
  <label>Credit score <input name="score" type="number" min="300" max="850" value="700" required></label>
  <fieldset>
    <legend>Property</legend>
    <label><input type="radio" name="property" value="House" checked> House</label>
    <label><input type="radio" name="property" value="Condo"> Condo</label>
    <label><input type="radio" name="property" value="Rental"> Rental</label>
  </fieldset>
  <label><input type="checkbox" name="waivesEscrow"> Waive escrow</label>
  <button>Price</button>
</form>
<dl></dl>`;

const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

export function startForm(toCents) {
  document.body.innerHTML = FORM;
  const form = document.querySelector('form');
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const { product, property, waivesEscrow, ...numbers } = Object.fromEntries(new FormData(form));
    const amounts = Object.fromEntries(Object.entries(numbers).map(([name, text]) => [name, Number(text)]));
    const offer = price({ product, property, waivesEscrow, ...amounts }, toCents);
    const lines = {
      Decision: offer ? 'Approved' : 'Declined',
      ...(offer && {
        Rate: `${offer.rate.toFixed(3)}%`,
        'Monthly payment': dollars.format(offer.payment),
        Insurance: dollars.format(offer.insurance),
      }),
    };
    document.querySelector('dl').innerHTML = Object.entries(lines)
      .map(([name, value]) => `<dt>${name}</dt><dd>${value}</dd>`)
      .join('');
  });
}
