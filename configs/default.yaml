# Every setting, with its default. Another config lists only what it changes, and may begin
# with `extends: paper`, `extends: accurate` or another file. Paths are relative to the config.

corpus: []      # corpora to build from or evaluate on; empty means the small sample
genres: []      # read only these genres; empty means all
library: null   # where build-library writes and resolve reads; null means the packaged one
seed: 13        # for folds and training

# --- Build-time settings: a library records them, and they then come from it. ---

spacy_model: en_core_web_md  # any English pipeline with a tagger and a parser

encoder:
  name: null      # a pretrained model, as in accurate.yaml: a Hugging Face name or a folder
  layers: 12      # how many of its layers to run
  channels: []    # attention channels given to the pair scorer; empty means all
  tuned: auto     # what `idgen train-encoder` wrote; auto: the packaged one, if it fits; null: none

mentions:
  gold: false       # take the corpus's mentions; scores are then labelled as gold-mention scores
  threshold: 0.04   # keep a candidate when the detector is at least this sure of it
  epochs: 4
  width: 64         # hidden units of the detector's scorers

pairs:
  training: candidates  # soon: an anaphor's closest antecedent and all between; candidates: all it meets
  window: 30            # nearest mentions that each one meets; matching words are met at any distance
  features:             # the generalization points; the first wins a tie. docs/configuration.md lists all
    - A form
    - B form
    - AB sentence distance
    - AB string match
    - AB head match
    - AB names
    - AB modifiers
    - AB number
    - AB gender
    - AB animacy
    - AB semantic class
    - AB voice
    - AB speech role
    - AB syntax
    - A role
    - B role
    - B refers back

learned:          # a trained pair scorer, whose band is the first retrieval of each descent
  enabled: true
  without: []     # groups of features hidden from it, for ablations
  folds: 3        # scorers trained; each training pair is scored by the one that never saw its document
  epochs: 6
  width: 96

# --- Run-time settings: these default to the library's and may change. ---

descent:
  criterion: max_gain  # or min_info_entropy, max_inst_amount, min_inst_amount, max_posinst_amount, max_posinst_ratio
  min_support: 32      # a point is usable only if it retrieves this many instances
  min_gain: 30         # max_gain stops when no point's log-likelihood ratio reaches this
  min_documents: 12    # a point is usable only if its instances come from this many documents
  confidence: path     # final: the last set's positive share; path: each level shrunk toward its parent
  prior: 60            # what the parent's share is worth, in instances, under `path`
  r: 0.5               # the share that formula 5 maps to confidence 0.5; auto tunes it on the training documents

linking:
  linker: best_first  # or closest_first
  threshold: 0.3      # link only above this confidence
  constraints: true   # agreement over the whole chain, binding, speakers and names

rewriting:
  threshold: 0.7   # rewrite only when this sure that the name is right
  rewrite: auto    # pronouns or references; auto is references in chunks, and pronouns elsewhere
  chunk_size: 600  # the most characters in a chunk, and in a passage that names each entity once

evaluation:
  folds: 5
  match: auto       # exact, head or corefud; auto is head on ACE and exact elsewhere
  singletons: auto  # true or false; auto scores them when the corpus marks them
