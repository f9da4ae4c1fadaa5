forms:
  - file: loan.yaml
    simulator: simulator.js
    # The simulator does not round, so the page may be half a cent off.
    tolerance: { absolute: 0.00501 }
