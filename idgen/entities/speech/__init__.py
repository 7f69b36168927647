"""The steps from quotation marks to speakers: tags, turns, characters, cues and their joint weighing."""
