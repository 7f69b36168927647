# The default resolver with a pretrained encoder that was fine-tuned for coreference.
# It needs the `accurate` extra and `idgen setup -c accurate`.
encoder:
  name: FacebookAI/roberta-base
  layers: 10
  # Channel 2 * (layer * heads + head) is attention from the later word, and the next from the earlier.
  # These ranked antecedents best on the training splits; another encoder needs its own, or [] for all.
  channels: [17, 27, 29, 30, 32, 37, 40, 46, 56, 57, 61, 87, 89, 90, 93, 94, 96, 99, 100, 103, 105,
    109, 111, 113, 117, 118, 120, 124, 133, 137, 143, 150, 160, 161, 162, 163, 164, 165, 171, 172, 173,
    177, 179, 182, 183, 185, 186, 191, 197, 200, 201, 204, 206, 210, 211, 214, 219, 221, 224, 228, 231,
    235, 238, 239]
rewriting:
  threshold: 0.8
