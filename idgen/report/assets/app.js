// The page as a whole: which document and mention are shown, and what each control and key does.

// A document's data, read when it is first needed.
class Source {
  constructor(section, storageKey) {
    Object.assign(this, { scripts: section.querySelectorAll("script"), storageKey });
  }

  get data() {
    return (this.parsed ??= JSON.parse(this.scripts[0].textContent));
  }

  get annotation() {
    return (this.opened ??= new Annotation(this.data, this.storageKey));
  }

  get evidence() {
    return (this.parsedEvidence ??= JSON.parse(this.scripts[1].textContent));
  }

  get isEdited() {
    return this.opened ? this.opened.done.length > 0 : storedEdits(this.storageKey) !== null;
  }
}

class App {
  constructor(sections) {
    const copies = new Map();
    this.sources = sections.map((section) => {
      const { key } = section.dataset;
      copies.set(key, (copies.get(key) ?? 0) + 1);
      return new Source(section, `idgen edits 1 ${key} ${copies.get(key)}`);
    });
    this.root = Object.assign(find("#app"), { hidden: false });
    this.panel = new Panel(find(".evidence"), this);
    this.listen();
    this.openNamed();
  }

  get evidence() {
    return this.source.evidence;
  }

  // --- Documents ---

  openNamed() {
    this.open(this.sources[location.hash.slice(1) - 1] ?? this.sources[0]);
  }

  goTo(place) {
    location.hash = place + 1;
  }

  open(source) {
    const place = this.sources.indexOf(source);
    Object.assign(this, { source, annotation: source.annotation, queue: undefined });
    this.text = new TextView(find(".text"), this.annotation);
    this.list = new EntityList(find(".entities"), this.annotation);
    document.title = visible(`${this.annotation.id} · idgen`);
    fill(find("h1"), this.annotation.id).title = visible(this.annotation.id);
    find("#documents").hidden = this.sources.length < 2;
    fill(find("#contents"), element("span", "roomy", "Contents · "), `${place + 1} of ${this.sources.length}`);
    find("#previous-document").disabled = place === 0;
    find("#next-document").disabled = place === this.sources.length - 1;
    this.drawTools();
    this.show(undefined);
  }

  showContents() {
    const view = (source, place) => {
      const { id, text, mentions } = source.data;
      const notes = [source.isEdited && "edited", counted(mentions.length, "mention"), oneLine(text.slice(0, 120))];
      const label = element("span", "label", element("span", "name", id), element("span", "notes", notes.filter(Boolean).join(" · ")));
      return [element("span", source === this.source ? "badge c0" : "badge", String(place + 1)), label];
    };
    openPicker({
      title: "Contents",
      placeholder: "Find by name or words",
      limit: 1000,
      nothing: (query) => `No document matches ${quoted(query)}.`,
      optionsFor: (query) => {
        const matches = matcher(query);
        const holds = (source) => matches((source.searchable ??= searchable(`${source.data.id} ${source.data.text}`)));
        return this.sources.flatMap((source, place) => (
          !query || holds(source) ? [{ view: () => view(source, place), choose: () => this.goTo(place) }] : []
        ));
      },
    });
  }

  // --- Choosing ---

  choose(mention) {
    this.show(mention);
    if (mention) this.text.marksOf(mention)[0]?.focus({ preventScroll: true });
  }

  // The entity's last mention before the place being read, else its first.
  chooseNear(entity, offset = this.chosen?.start ?? 0) {
    this.choose(entity.mentions.findLast((mention) => mention.start <= offset) ?? entity.mentions[0]);
  }

  show(mention, { fromList = false } = {}) {
    const antecedent = this.annotation.mentionsById.get(mention?.antecedent);
    this.chosen = mention;
    if (this.queue?.includes(mention)) this.reviewed = mention;
    this.root.classList.toggle("choosing", Boolean(mention || this.queue));
    this.showEntities(false);
    this.text.highlight(mention, antecedent?.entity === mention?.entity ? antecedent : undefined);
    this.list.highlight(mention?.entity, !fromList);
    this.panel.show(mention);
    this.drawStepper();
    if (mention) this.text.reveal(mention);
  }

  showEntities(isOpen) {
    this.root.classList.toggle("listing", isOpen);
    find("#show-entities").ariaExpanded = isOpen;
  }

  // Previous and Next walk the review, else the chosen entity, else the text.
  get walk() {
    if (this.queue) return [this.queue, this.queue.indexOf(this.reviewed)];
    const mentions = this.chosen?.entity.mentions ?? this.annotation.mentions;
    return [mentions, mentions.indexOf(this.chosen)];
  }

  step(by) {
    const [mentions, place] = this.walk;
    const onward = by > 0 ? mentions.slice(place + 1) : mentions.slice(0, Math.max(place, 0)).reverse();
    return onward.find((mention) => mention.entity);
  }

  drawStepper() {
    const [mentions, place] = this.walk;
    const position = `${(place + 1).toLocaleString("en")} of ${mentions.length.toLocaleString("en")}`;
    fill(find("#place"), place >= 0 && (this.queue ? `Review ${position}` : position));
    // Not `disabled`, which would drop the keyboard's focus at the end of a list.
    find("#previous").ariaDisabled = !this.step(-1);
    find("#next").ariaDisabled = !this.step(1);
    find("#close").hidden = !this.chosen && !this.queue;
    find("#review").ariaPressed = Boolean(this.queue);
  }

  toggleReview() {
    const queue = this.queue ? [] : this.annotation.unchecked();
    if (!this.queue && !queue.length) this.say("No link is left to review.");
    this.queue = queue.length ? queue : undefined;
    this.choose(queue[0] ?? this.chosen);
  }

  close() {
    this.queue = undefined;
    this.show(undefined);
  }

  // --- Editing ---

  confirm() {
    if (!this.chosen.checked) this.decide(this.annotation.confirm(this.chosen));
  }

  move() {
    askWhereToMove(this.annotation, this.chosen, false, (change) => this.decide(change));
  }

  split() {
    askWhereToMove(this.annotation, this.chosen, true, (change) => this.decide(change));
  }

  detach() {
    if (this.chosen.entity.mentions.length > 1) this.decide(this.annotation.move([this.chosen]));
  }

  remove() {
    this.decide(this.annotation.remove(this.chosen));
  }

  merge() {
    const { annotation, chosen } = this;
    pickEntity(annotation, {
      title: `Merge ${shortened(chosen.entity.name, 40)} into`,
      offset: chosen.start,
      except: chosen.entity,
      choose: (target) => this.redraw(annotation.merge(chosen.entity, target, chosen)),
    });
  }

  rename() {
    const { annotation, chosen } = this;
    askForName(chosen.entity, (name, type) => this.redraw(annotation.rename(chosen.entity, name, type, chosen)));
  }

  add(span = this.text.selection()) {
    const { annotation } = this;
    if (!span) return askForWords(annotation, this.chosen?.start ?? this.text.readingPlace(), (found) => this.add(found));
    getSelection().removeAllRanges();
    const known = annotation.mentionAt(span.start, span.end);
    if (known) {
      this.say("That is a mention already.");
      return this.choose(known);
    }
    return pickEntity(annotation, {
      title: `Add ${quoted(annotation.words(span))} to`,
      offset: span.start,
      fresh: true,
      choose: (target) => this.redraw(annotation.move([span], target)),
    });
  }

  undo() {
    if (this.annotation.done.length) this.redraw(this.annotation.undo(), "Undone: ");
  }

  redo() {
    if (this.annotation.undone.length) this.redraw(this.annotation.redo());
  }

  undoAll() {
    while (this.annotation.done.length) this.annotation.undo();
    this.open(this.source);
    this.say("All edits are undone. Redo brings them back.");
  }

  // In a review, a decision on its link leads on to the next.
  decide(change) {
    const isReviewing = this.queue && this.chosen === this.reviewed;
    this.redraw(change);
    if (!isReviewing) return;
    const [queue, place] = this.walk;
    const next = [...queue.slice(place), ...queue].find((mention) => mention.entity && !mention.checked);
    if (next) return this.choose(next);
    this.close();
    this.say("Every link is reviewed.");
  }

  redraw(change, prefix = "") {
    this.text.update(change);
    this.list.update(change);
    this.drawTools();
    // After a removal, the keyboard goes on from the neighbouring mention.
    const { mentions } = this.annotation;
    const neighbour = mentions[countWhile(mentions, (mention) => mention.start < change.at.start)] ?? mentions.at(-1);
    this.choose(change.at.entity ? change.at : undefined);
    if (!change.at.entity && neighbour) {
      const [mark] = this.text.marksOf(neighbour);
      moveTabStop(this.text.article, mark);
      mark?.focus({ preventScroll: true });
    }
    const warning = this.annotation.isStored ? "" : " This browser will not keep it, so save before you leave.";
    this.say(`${prefix}${change.label}.${warning}`);
  }

  drawTools() {
    const { entities, mentions, done, undone } = this.annotation;
    fill(find("#counts"), `${counted(entities.length, "entity", "entities")} · ${counted(mentions.length, "mention")}`);
    fill(find("#save"), "Save", done.length > 0 && element("span", "tally", String(done.length)));
    Object.assign(find("#undo"), { disabled: !done.length, title: visible(done.at(-1)?.edit.label ?? "") });
    Object.assign(find("#redo"), { disabled: !undone.length, title: visible(undone.at(-1)?.label ?? "") });
    find("#review").hidden = !mentions.some((mention) => mention.confidence != null);
  }

  save() {
    const pageName = location.pathname.replace(/%[\da-f]{2}/gi, "-");
    offerFiles({
      edited: this.sources.filter((source) => source.isEdited).map((source) => source.annotation),
      total: this.sources.length,
      all: () => this.sources.map((source) => source.annotation),
      stem: fileStem(this.sources.length > 1 ? pageName : this.annotation.id),
      discard: this.source.isEdited && (() => this.undoAll()),
    });
  }

  say(words) {
    clearTimeout(this.silence);
    fill(find("#status"), words);
    this.silence = setTimeout(() => fill(find("#status")), 4000);
  }

  // --- Events ---

  listen() {
    const place = () => this.sources.indexOf(this.source);
    const clicks = {
      "previous-document": () => this.goTo(place() - 1),
      "next-document": () => this.goTo(place() + 1),
      contents: () => this.showContents(),
      "show-entities": () => this.showEntities(!this.root.classList.contains("listing")),
      review: () => this.toggleReview(),
      add: () => this.add(),
      "add-selection": () => this.add(this.selected),
      undo: () => this.undo(),
      redo: () => this.redo(),
      save: () => this.save(),
      previous: () => this.show(this.step(-1) ?? this.chosen),
      next: () => this.show(this.step(1) ?? this.chosen),
      close: () => this.close(),
    };
    for (const [id, action] of Object.entries(clicks)) find(`#${id}`).addEventListener("click", action);
    find(".text").addEventListener("click", ({ target }) => this.clickInText(target));
    find(".entities ol").addEventListener("click", ({ target }) => this.clickInList(target.closest("button")));
    find(".filters").addEventListener("input", () => this.list.filter());
    find("dialog").addEventListener("mousedown", ({ target }) => target.matches("dialog") && target.close());
    document.addEventListener("selectionchange", () => this.offerSelection());
    document.addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
    addEventListener("hashchange", () => this.openNamed());
    addEventListener("storage", ({ key }) => this.reload(this.sources.find((source) => source.storageKey === key)));
    addEventListener("beforeunload", (event) => {
      if (this.sources.some(({ opened }) => opened?.done.length && !opened.isStored)) event.preventDefault();
    });
  }

  // Another tab has edited this document.
  reload(source) {
    if (source) source.opened = undefined;
    if (source !== this.source) return;
    find("dialog").close();
    this.open(source);
  }

  clickInText(target) {
    if (!getSelection().isCollapsed) return;
    const { m, speaker } = target.dataset;
    if (m) this.choose(this.annotation.mentionsById.get(Number(m)));
    else if (speaker) this.chooseNear(this.annotation.entity(Number(speaker)), this.annotation.blocks[target.closest("p").dataset.b][1]);
    else if (!this.queue) this.show(undefined);
  }

  clickInList(row) {
    const mentions = row && this.annotation.entitiesById.get(Number(row.value)).mentions;
    if (mentions) this.show(mentions[(mentions.indexOf(this.chosen) + 1) % mentions.length], { fromList: true });
  }

  offerSelection() {
    const [span, offer] = [this.text.selection(), find("#add-selection")];
    clearTimeout(this.withdrawal);
    if (span) {
      this.selected = span;
      fill(offer, `Add ${quoted(this.annotation.words(span))} as a mention`).hidden = false;
    } else {
      // A tap on the button clears the selection before it counts as a click.
      this.withdrawal = setTimeout(() => Object.assign(offer, { hidden: true }), 400);
    }
  }

  // Whether the key was used.
  press({ key, target, altKey, ctrlKey, metaKey, shiftKey }) {
    if (find("dialog").open || altKey) return false;
    const run = (action) => Boolean(action) && (action(), true);
    if (target.matches("input, select")) {
      const first = target.matches("input") && this.list.buttons()[0];
      return run(first && { ArrowDown: () => first.focus(), Enter: () => first.click() }[key]);
    }
    const undoOrRedo = () => (shiftKey ? this.redo() : this.undo());
    if (ctrlKey || metaKey) return run({ z: undoOrRedo, y: () => this.redo(), s: () => this.save() }[key.toLowerCase()]);
    if (this.pressInText(key, target) || this.pressInList(key, target)) return true;
    const onMention = { y: () => this.confirm(), m: () => this.move(), d: () => this.detach(), delete: () => this.remove() };
    return run({
      ...(this.chosen && { ...onMention, backspace: onMention.delete }),
      p: () => this.choose(this.step(-1) ?? this.chosen),
      n: () => this.choose(this.step(1) ?? this.chosen),
      r: () => this.toggleReview(),
      a: () => this.add(),
      u: undoOrRedo,
      escape: () => this.close(),
      "/": () => {
        this.showEntities(true);
        this.list.search.focus();
      },
    }[key.toLowerCase()]);
  }

  pressInText(key, target) {
    const { mentions, mentionsById } = this.annotation;
    const mention = target.dataset.m && mentionsById.get(Number(target.dataset.m));
    if (!mention) return false;
    const next = ["Enter", " "].includes(key)
      ? mention
      : stepped(key, ["ArrowLeft", "ArrowRight"], mentions, mention) ?? stepped(key, ["ArrowUp", "ArrowDown"], mention.entity.mentions, mention);
    if (next) this.choose(next);
    return Boolean(next);
  }

  pressInList(key, target) {
    const next = this.list.list.contains(target) && stepped(key, ["ArrowUp", "ArrowDown"], this.list.buttons(), target);
    if (!next) return false;
    moveTabStop(this.list.list, next);
    next.focus();
    return true;
  }
}

addEventListener("DOMContentLoaded", () => {
  const sections = [...document.querySelectorAll(".document")];
  if (sections.length) new App(sections);
  else document.body.append(element("p", "origin", "This page holds no document."));
});
