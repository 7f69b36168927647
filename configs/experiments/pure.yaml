# IDGen alone: no learned pair point, so every link rests on hand-built points and the descent.
pairs:
  features:
    - AB head match
    - AB string match
    - AB match up to head
    - AB names
    - AB shared words
    - AB modifiers
    - AB possessors
    - AB word relation
    - AB number
    - AB gender
    - AB animacy
    - AB semantic class
    - AB sentence distance
    - AB mention distance
    - AB closer agreeing mentions
    - AB closer agreeing subjects
    - AB closer agreeing nouns
    - AB closer head matches
    - AB syntax
    - AB cataphora
    - AB parallel
    - AB voice
    - AB speech role
    - A type
    - B type
    - A form
    - B form
    - A role
    - B role
    - A case
    - B case
    - A animacy
    - B animacy
    - B semantic class
    - A nesting
    - A times nearby
    - B head seen before
    - A is a mention
    - B is a mention
    - A refers back
    - B refers back
learned:
  enabled: false
descent:
  min_support: 16
  min_gain: 5
  prior: 120
  min_documents: 1
  r: auto
linking:
  threshold: 0.5
