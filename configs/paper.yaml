# The pipeline of Zhang, Qin and Liu. docs/method.md gives our readings where the paper is silent.
mentions:
  threshold: 0.35
  epochs: 2
  width: 32
pairs:
  training: soon
  window: 150
  features:  # Soon's twelve, the two mention types and head match; the first wins a tie
    - AB sentence distance
    - A pronoun
    - B pronoun
    - AB string match
    - B definite
    - B demonstrative
    - AB number
    - AB semantic class
    - AB gender
    - AB both names
    - AB alias
    - AB appositive
    - A type
    - B type
    - AB head match
learned:
  enabled: false
descent:
  criterion: min_inst_amount
  min_support: 32
  min_documents: 1
  confidence: final
  r: auto
linking:
  linker: closest_first
  threshold: 0.5
  constraints: false
rewriting:
  threshold: 0.6
