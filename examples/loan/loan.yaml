partitions:
  Product: [Fixed, Adjustable, Balloon]
  Term: [30, 15, 10]
  Amount: [320000, 50000, 766550, 766551]
  Down payment: [20, 10, 19]
  Credit score: [700, 620, 679, 680, 760]
  Property: [House, Condo, Rental]
  Waive escrow: [no, yes]
invalid:
  Credit score: [619]
bases:
  - { Product: Fixed }
  - { Product: Adjustable, Term: 15, Amount: 766551, Down payment: 10, Credit score: 760, Property: Condo }
constraints:
  - when: { Product: Balloon }
    only: { Term: [15, 10] }

requirements:
  R1: A fixed loan over 30 years costs 6.5%
  R2: Terms of 15 years or less cost half a point less
  R3: Loans above $766,550 cost a quarter point more, or three eighths if adjustable
  R4: With less than 20% down, the loan is insured
  R5: A credit score below 620 is declined
  R6: A rental with less than 10% down is declined
  R7: An offer is valid for 60 days
tree:
  - when: { Product: Fixed }
    expect: { Decision: Approved }
    branches:
      - when: { Term: 30 }
        requirements: [R1]
        expect: { Rate: 6.5%, Monthly payment: "$2,022.62" }
      - when: { Term: 15 }
        requirements: [R2]
        expect: { Rate: 6% }
      - when: { Amount: 766551 }
        requirements: [R3]
        expect: { Rate: 6.75% }
      - when: { Down payment: 19 }
        requirements: [R4]
        expect: { Insurance: $160 }
  - when: { Product: Adjustable, Amount: 766551 }
    requirements: [R3]
    expect: { Rate: 6.25% }
  - expect: { Decision: Declined }
    branches:
      - when: { Credit score: 619 }
        requirements: [R5]
      - when: { Property: Rental, Down payment: 9 }
        requirements: [R6]
