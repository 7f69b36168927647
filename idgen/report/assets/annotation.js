// One document's mentions and entities, with the edits made to them. It knows nothing of the page.
//
// An edit is { label, at, mentions, entities, added }. `at` is the mention to show, the next two give new
// properties by id, and `added` has the spans of new mentions. Applying one returns the edit that undoes it.

const COLOURS = 12; // as in page.css

class Annotation {
  constructor(data, storageKey) {
    const { toUnits, toPoints } = offsetConverters(data.text);
    Object.assign(this, { id: data.id, text: data.text, singletons: data.singletons, rest: data.rest });
    Object.assign(this, { storageKey, toUnits, toPoints, done: [], undone: [], isStored: true });
    this.judgements = data.judgements;
    this.blocks = data.blocks.map((span) => span.map(toUnits));
    this.quotes = data.quotes.map(([start, end, speaker, confidence]) => (
      { start: toUnits(start), end: toUnits(end), speaker, confidence }
    ));
    this.mentionsById = new Map(data.mentions.map(([start, end, owner, antecedent, confidence, labels], id) => (
      [id, { id, start: toUnits(start), end: toUnits(end), owner, firstOwner: owner, antecedent, confidence, labels }]
    )));
    this.entitiesById = new Map(data.entities.map(([givenName, type, givenAliases, parts, isNamed], id) => (
      [id, { id, givenName, type, givenAliases, parts, isNamed }]
    )));
    this.unusedIds = { mention: data.mentions.length, entity: data.entities.length };
    this.touched = { mentions: new Set(), entities: new Set() };
    this.regroup(this.entitiesById.values());
    // The most mentioned come first, and never share a colour. Edits leave the order alone.
    this.ranked = [...this.entitiesById.values()].sort((a, b) => b.mentions.length - a.mentions.length);
    this.ranked.forEach((entity, rank) => Object.assign(entity, { colour: `c${rank % COLOURS}` }));
    this.restore();
  }

  words(span) {
    return oneLine(this.text.slice(...wholeSigns(this.text, span.start, span.end)));
  }

  // The entity that this one has become through merges.
  entity(id) {
    const entity = this.entitiesById.get(id);
    return entity?.mergedInto == null ? entity : this.entity(entity.mergedInto);
  }

  get entities() {
    return this.ranked.filter((entity) => entity.mentions.length);
  }

  mentionAt(start, end) {
    return this.mentions.find((mention) => mention.start === start && mention.end === end);
  }

  isMoved(mention) {
    return mention.entity !== this.entity(mention.firstOwner);
  }

  partsOf(entity) {
    const parts = [...new Set(entity.parts.map((id) => this.entity(id)))];
    return parts.length > 1 && parts.every((part) => part.mentions.length && part !== entity) ? parts : [];
  }

  speakerOf(quote) {
    const entity = this.entity(quote.speaker);
    return entity?.mentions.length ? entity : undefined;
  }

  // The mention with those that were linked through it.
  withDependants(mention) {
    const ids = new Set([mention.id]);
    for (const other of mention.entity.mentions) if (ids.has(other.antecedent) && !other.checked) ids.add(other.id);
    return mention.entity.mentions.filter((other) => ids.has(other.id));
  }

  // Links that nobody has checked, the least sure first.
  unchecked() {
    const links = this.mentions.filter(({ confidence, checked }) => confidence != null && confidence < 1 && !checked);
    return links.sort((a, b) => a.confidence - b.confidence);
  }

  regroup(touched) {
    const all = [...this.mentionsById.values()];
    for (const mention of all) mention.entity = this.entitiesById.get(mention.owner);
    this.mentions = all.filter((mention) => mention.entity).sort((a, b) => a.start - b.start || b.end - a.end);
    for (const entity of this.entitiesById.values()) entity.mentions = [];
    for (const mention of this.mentions) mention.entity.mentions.push(mention);
    this.displaced = all.filter((mention) => mention.owner !== mention.firstOwner);
    for (const entity of touched) this.describe(entity);
  }

  // A name leaves with the last mention that holds it, and arrives with the entity that is merged in.
  describe(entity) {
    entity.wordings = [...new Set(entity.mentions.map((mention) => this.words(mention)))];
    const sources = [...new Set([entity.id, ...entity.mentions.map((mention) => mention.firstOwner)])]
      .map((id) => this.entitiesById.get(id))
      .filter(Boolean);
    const holds = (name) => entity.wordings.some((words) => words.includes(oneLine(name)));
    const stays = (source, name) => name && (holds(name) || (source === entity && !this.hasLost(entity, name)));
    const names = sources.flatMap((source) => (
      [source.isNamed && source.givenName, ...source.givenAliases].filter((name) => stays(source, name))
    ));
    entity.properNames = [...new Set(names)];
    // A description such as "the mayor" gives way to a name that is brought in.
    const isDisplaced = !entity.isNamed && names.length > entity.givenAliases.length;
    entity.label = entity.newName ?? (stays(entity, entity.givenName) && !isDisplaced ? entity.givenName : names[0]);
    entity.name = oneLine(entity.label ?? entity.wordings.find((words) => !isPronoun(words)) ?? entity.wordings[0] ?? "");
    entity.aliases = entity.properNames.filter((name) => name !== entity.label);
    entity.forms = undefined;
  }

  hasLost(entity, name) {
    return this.displaced.some((mention) => (
      mention.firstOwner === entity.id && this.words(mention).includes(oneLine(name))
    ));
  }

  // The name, alias or wording under which a search finds the entity, if any.
  foundAs(entity, matches) {
    const wordings = entity.wordings.filter((words) => words.length < 40 && !isPronoun(words));
    entity.forms ??= [entity.name, ...entity.aliases, ...wordings].map((form) => [form, searchable(form)]);
    return entity.forms.find(([, text]) => matches(text))?.[0];
  }

  // --- Edits ---

  confirm(mention) {
    return this.commit(`Confirmed ${quoted(this.words(mention))}`, mention, { [mention.id]: { checked: true } });
  }

  remove(mention) {
    return this.commit(`Removed ${quoted(this.words(mention))}`, mention, { [mention.id]: { owner: null } });
  }

  // `target` is an entity, or undefined for a new one. A span that is not yet a mention becomes one.
  move(spans, target) {
    let free = this.unusedIds.mention;
    const owner = target?.id ?? this.unusedIds.entity;
    const moved = spans.map(({ id = free++ }) => [id, { owner, checked: true }]);
    const added = spans.flatMap(({ id, start, end }, place) => (id === undefined ? [[moved[place][0], start, end]] : []));
    const what = spans.length > 1 ? counted(spans.length, "mention") : quoted(this.words(spans[0]));
    const label = `${spans[0].entity ? "Moved" : "Added"} ${what} to ${target ? shortened(target.name, 40) : "a new entity"}`;
    return this.commit(label, { id: moved[0][0] }, Object.fromEntries(moved), {}, added);
  }

  merge(entity, target, at) {
    const moved = Object.fromEntries(entity.mentions.map(({ id }) => [id, { owner: target.id }]));
    const label = `Merged ${shortened(entity.name, 40)} into ${shortened(target.name, 40)}`;
    return this.commit(label, at, moved, { [entity.id]: { mergedInto: target.id } });
  }

  rename(entity, name, type, at) {
    const changes = name === entity.name ? { type } : { newName: name, type };
    return this.commit(`Changed ${shortened(entity.name, 40)}`, at, {}, { [entity.id]: changes });
  }

  commit(label, at, mentions, entities = {}, added = []) {
    this.undone = [];
    return this.perform({ label, at: at.id, mentions, entities, added });
  }

  perform(edit) {
    this.done.push({ edit, inverse: this.apply(edit) });
    return this.settle(edit);
  }

  undo() {
    const { edit, inverse } = this.done.pop();
    this.apply(inverse);
    this.undone.push(edit);
    return this.settle(edit);
  }

  redo() {
    return this.perform(this.undone.pop());
  }

  apply(edit) {
    const change = (changes, itemOf) => Object.fromEntries(Object.entries(changes).map(([id, properties]) => {
      const item = itemOf(Number(id));
      const before = Object.fromEntries(Object.keys(properties).map((key) => [key, item[key]]));
      Object.assign(item, properties);
      return [id, before];
    }));
    const touch = (id) => id == null || this.touched.entities.add(this.madeEntity(id));
    for (const [id, start, end] of edit.added ?? []) this.addMention(id, start, end);
    Object.keys(edit.entities).map(Number).forEach(touch);
    const mentions = change(edit.mentions, (id) => {
      const mention = this.mentionsById.get(id);
      [mention.owner, edit.mentions[id].owner].forEach(touch);
      this.touched.mentions.add(mention);
      return mention;
    });
    return { mentions, entities: change(edit.entities, (id) => this.madeEntity(id)) };
  }

  addMention(id, start, end) {
    if (!this.mentionsById.has(id)) this.mentionsById.set(id, { id, start, end });
    this.unusedIds.mention = Math.max(this.unusedIds.mention, id + 1);
  }

  madeEntity(id) {
    if (!this.entitiesById.has(id)) {
      this.entitiesById.set(id, { id, givenAliases: [], parts: [], colour: `c${id % COLOURS}` });
      this.ranked.push(this.entitiesById.get(id));
    }
    this.unusedIds.entity = Math.max(this.unusedIds.entity, id + 1);
    return this.entitiesById.get(id);
  }

  // Brings all that follows from the edits up to date, and returns what the page must draw again.
  settle(edit) {
    const { touched } = this;
    this.touched = { mentions: new Set(), entities: new Set() };
    this.regroup(touched.entities);
    if (edit) this.store();
    return { ...touched, label: edit?.label, at: this.mentionsById.get(edit?.at) };
  }

  // --- Keeping edits over a reload. A browser may refuse storage, or have none left. ---

  store() {
    try {
      if (this.done.length) localStorage.setItem(this.storageKey, JSON.stringify(this.done.map(({ edit }) => edit)));
      else localStorage.removeItem(this.storageKey);
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
  }

  restore() {
    const edits = JSON.parse(storedEdits(this.storageKey) ?? "[]");
    this.done = edits.map((edit) => ({ edit, inverse: this.apply(edit) }));
    if (edits.length) this.settle();
  }
}

function storedEdits(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
