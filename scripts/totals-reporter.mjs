/** Closes a test run with one plain line, which any CI log reader can parse. */
export default class TotalsReporter {
  onBegin(_config, suite) {
    this.suite = suite;
  }

  onEnd() {
    const outcomes = this.suite.allTests().map((test) => test.outcome());
    const passed = outcomes.filter((outcome) => outcome === 'expected').length;
    console.log(`${passed} passed, ${outcomes.length - passed} failed`);
  }
}
