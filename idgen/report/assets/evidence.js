// The panel: who a mention is, why, and what can be done about it.

const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;
const section = (title, ...children) => [element("h3", "", title), children];
const action = (label, title, run, isOff) => Object.assign(button("", run, label), { title, disabled: Boolean(isOff) });

// A row of page_evidence.py.
function unpackLink({ links, shared }, mention) {
  if (!links[mention.id]) return undefined;
  const [reason, record, rival, descent, facts = [], examples = [], votes, score, terms = [], points = []] = links[mention.id];
  const weighed = (flat) => flat.flatMap((place, step) => (step % 2 ? [] : [[shared[place], flat[step + 1]]]));
  return {
    reason: shared[reason],
    record: shared[record],
    rival: rival && { start: rival[0], end: rival[1], confidence: rival[2], constraint: shared[rival[3]] },
    descent: shared[descent],
    facts: weighed(facts),
    examples: examples.map((place) => shared[place]),
    votes: shared[votes],
    score,
    terms: weighed(terms),
    points: weighed(points),
  };
}

class Panel {
  // `app` gives the document, its evidence and the actions.
  constructor(aside, app) {
    Object.assign(this, { app, isUnfolded: false });
    [this.body, this.toolbar] = [".body", ".actions"].map((part) => aside.querySelector(part));
  }

  show(mention) {
    const { annotation, evidence } = this.app;
    Object.assign(this, { annotation, mention });
    fill(this.toolbar, mention && this.actions());
    if (mention) {
      const link = evidence && !annotation.isMoved(mention) ? unpackLink(evidence, mention) : undefined;
      fill(this.body, this.identity(), link ? this.reasons(link) : this.origin(), this.entity());
      if (link?.descent) this.body.append(this.calculation(link));
    } else fill(this.body, template("help"));
    this.body.scrollTop = 0;
  }

  mentionButton(mention) {
    const words = shortened(this.annotation.words(mention));
    return mention.entity ? button(`words ${mention.entity.colour}`, () => this.app.choose(mention), words) : quoted(words);
  }

  entityButton(entity) {
    return button(`words ${entity.colour}`, () => this.app.chooseNear(entity), shortened(entity.name));
  }

  identity() {
    const { annotation, app, mention } = this;
    const { entity } = mention;
    const words = element("span", `words ${entity.colour}`, shortened(annotation.words(mention), 120));
    const links = [
      action("Rename", "Change the entity's name or type", () => app.rename()),
      action("Merge", "Make it one with another entity", () => app.merge(), annotation.entities.length < 2),
      action("Split", "Give some of its mentions to another entity", () => app.split(), entity.mentions.length < 2),
    ];
    const who = isPronoun(entity.name)
      ? element("span", "quiet", " is never named")
      : entity.name !== annotation.words(mention) && [element("span", "quiet", " is "), element("b", "", shortened(entity.name, 120))];
    return [
      element("h2", "who", words, who),
      element("div", "entity", badge(entity), element("span", "quiet", entity.type), element("span", "links", links)),
    ];
  }

  // They stand apart from what scrolls and changes size, so that a review can be tapped through.
  actions() {
    const { app, mention } = this;
    return [
      action(mention.checked ? "✓ Checked" : "Right", "This mention is in the right entity (Y)", () => app.confirm(), mention.checked),
      action("Move…", "Move it to another entity (M)", () => app.move()),
      action("Detach", "Make it an entity of its own (D)", () => app.detach(), mention.entity.mentions.length < 2),
      action("Remove", "These words are no mention (Delete)", () => app.remove()),
    ];
  }

  // For a mention with no evidence to show.
  origin() {
    const { annotation, mention } = this;
    const say = (...words) => element("p", "origin", words);
    if (mention.firstOwner === undefined) return say("You added this mention.");
    if (annotation.isMoved(mention)) {
      const before = annotation.entity(mention.firstOwner);
      return say("You moved it here", before.mentions.length ? [" from ", this.entityButton(before)] : "", ".");
    }
    const antecedent = annotation.mentionsById.get(mention.antecedent);
    const sure = mention.confidence == null ? "" : `, with confidence ${mention.confidence.toFixed(2)}`;
    if (antecedent) return say("The file links it to ", this.mentionButton(antecedent), `${sure}.`);
    if (!this.app.evidence) return say("It was labelled so in the file.");
    if (mention === mention.entity.mentions[0]) return say("This is the entity's first mention.");
    return say("It has no link of its own: a later mention joins it to this entity.");
  }

  reasons(link) {
    const { annotation, mention } = this;
    const antecedent = annotation.mentionsById.get(mention.antecedent);
    const facts = link.facts.map(([fact, weight]) => element("li", weight < 0 ? "against" : "", weight < 0 && "Against: ", fact));
    return [
      this.sureness(link.record),
      section(
        "Why",
        element("p", "", "It is linked through ", this.mentionButton(antecedent), antecedent.entity === mention.entity ? ". " : ", which you have since taken out. ", link.reason),
        facts.length > 0 && element("ul", "facts", facts),
        link.votes && element("p", "quiet small", link.votes),
      ),
      this.runnerUp(link),
      link.examples.length > 0 && section("Similar labelled cases", element("ul", "examples", link.examples.map(exampleView))),
    ];
  }

  sureness(record) {
    const { confidence } = this.mention;
    const stated = `Confidence ${confidence.toFixed(2)}`;
    if (!record) return element("div", "sureness", element("b", "", stated), bar(confidence));
    const [right, cases, what] = record;
    const rate = right < cases && right / cases >= 0.995 ? "over 99%" : percent(right / cases);
    return element(
      "div",
      "sureness",
      element("b", "", `Links like this were right ${rate} of the time`),
      bar(right / cases),
      element("span", "quiet small", `${stated}. Counted over ${cases.toLocaleString("en")} ${what}.`),
    );
  }

  runnerUp({ rival, descent }) {
    const { annotation, app, mention } = this;
    if (!rival) return descent && section("Runner-up", element("p", "quiet", "No other entity came close."));
    const span = { start: annotation.toUnits(rival.start), end: annotation.toUnits(rival.end) };
    const entity = annotation.mentionAt(span.start, span.end)?.entity;
    if (entity === mention.entity) return undefined;
    const who = entity ? this.entityButton(entity) : quoted(annotation.words(span));
    const score = element("span", "quiet", ` at ${rival.confidence.toFixed(2)}`, rival.constraint && `, but ruled out: ${rival.constraint}`);
    const move = button("plain", () => app.decide(annotation.move(entity ? [mention] : [mention, span], entity)), "Move there");
    return section("Runner-up", element("div", "rival", element("p", "", who, score), move));
  }

  entity() {
    const { annotation, mention } = this;
    const { entity } = mention;
    const listed = (items) => items.flatMap((item, place) => [place ? ", " : "", item]);
    const buttons = (entities) => listed(entities.map((other) => this.entityButton(other)));
    const quote = annotation.quotes.findLast(({ start, end }) => start <= mention.start && mention.end <= end);
    const speaker = quote && annotation.speakerOf(quote);
    const said = annotation.quotes.filter((other) => annotation.speakerOf(other) === entity).length;
    const groups = annotation.entities.filter((other) => other.parts.length && annotation.partsOf(other).includes(entity));
    const rows = [
      ["Mentions", [entity.mentions.length.toLocaleString("en")]],
      ["Also called", listed(entity.aliases)],
      ["Made up of", buttons(annotation.partsOf(entity))],
      ["Part of", [...buttons(groups.slice(0, 6)), ...(groups.length > 6 ? [` and ${groups.length - 6} more`] : [])]],
      ["Speaks", said ? [counted(said, "quotation")] : []],
      ["Mentioned here by", speaker ? [this.entityButton(speaker)] : []],
    ].filter(([, value]) => value.length);
    const about = rows.map(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
    return section("Entity", element("dl", "about", about));
  }

  calculation({ score, terms, points, descent: [levels, stop, estimate, formula] }) {
    const note = (words) => element("p", "quiet small", words);
    const rows = levels.map(([point, instances, share]) => [point, instances.toLocaleString("en"), [percent(share, 1), bar(share)]]);
    const details = element(
      "details",
      "",
      element("summary", "", "The calculation"),
      points.length > 0 && section("Pair scorer", weightTable("points", "Point", points), note("What its log odds lose without each point. It also reads the words.")),
      terms.length > 0 && section("Entity scorer", weightTable("terms", "Input", terms), note("These add up to the entity's log odds against no link.")),
      score !== undefined && note(`The learned score is ${score.toFixed(2)}, and the descent starts from its band.`),
      section("Descent", table("descent", ["Point", "Pairs", "Corefer"], rows)),
      note(`Stopped: ${stop}. The estimate of ${percent(estimate, 1)} gives ${formula}.`),
      template("descent-key"),
    );
    details.open = this.isUnfolded;
    details.addEventListener("toggle", () => Object.assign(this, { isUnfolded: details.open }));
    return details;
  }
}

function exampleView([corefer, before, first, between, second, after]) {
  const label = element("span", corefer ? "label same" : "label different", corefer ? "Same" : "Different");
  return element("li", "", label, element("p", "", before, element("b", "", first), between, element("b", "", second), after));
}

function weightTable(className, heading, weighed) {
  const largest = Math.max(...weighed.map(([, weight]) => Math.abs(weight)), 1);
  const signed = (weight) => `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`;
  return table(className, [heading, "Log odds"], weighed.map(([fact, weight]) => [fact, [signed(weight), bar(weight / largest)]]));
}
