"use strict";

// Every string goes in as a text node, never as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function table(className, headings, rows) {
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", ...[cell].flat())));
  return element("table", className, row("th", headings), ...rows.map((cells) => row("td", cells)));
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;

function bar(share) {
  const filled = element("span");
  filled.style.width = `${100 * Math.abs(share)}%`;
  return element("span", share < 0 ? "bar against" : "bar", filled);
}

function descentView({ levels, stop, estimate, formula }) {
  const rows = levels.map(([point, instances, share]) => [
    point,
    instances.toLocaleString("en"),
    [percent(share), bar(share)],
  ]);
  return [
    element("h3", "", "Descent"),
    table("descent", ["Point (A earlier, B later)", "Instances", "Corefer"], rows),
    element("p", "quiet", `Stopped: ${stop}.`),
    element("p", "quiet", `Its estimate of ${percent(estimate)} gives ${formula}.`),
  ];
}

function learnedView(pair, chain, influences) {
  const largest = Math.max(...influences.map(([, weight]) => Math.abs(weight)), 1);
  const rows = influences.map(([fact, weight]) => [
    fact,
    [`${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`, bar(weight / largest)],
  ]);
  const summary = `A trained scorer gave this pair ${pair.toFixed(2)}, and the chain so far ${chain.toFixed(2)}.`;
  return [
    element("h3", "", "Learned score"),
    table("facts", ["Facts that weighed most", "Log odds"], rows),
    element("p", "quiet", `${summary} The descent starts from the chain's score.`),
  ];
}

// The place that a key leads to in a list, or undefined for any other key.
function step(key, [back, forward], place, length) {
  const target = { [back]: place - 1, [forward]: place + 1, Home: 0, End: length - 1 }[key];
  return target === undefined ? undefined : Math.min(Math.max(target, 0), length - 1);
}

// A list of any length is one stop for the Tab key.
function moveTabStop(container, target) {
  container.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  target?.setAttribute("tabindex", 0);
}

class DocumentView {
  constructor(section) {
    this.text = section.querySelector(".text");
    this.list = section.querySelector(".entities ol");
    this.panel = section.querySelector(".evidence");
    Object.assign(this, JSON.parse(section.querySelector("script").textContent));
    this.entities = new Map();
    for (const button of this.list.querySelectorAll("button")) {
      button.tabIndex = -1;
      const name = button.querySelector(".name").textContent;
      this.entities.set(button.value, { button, name, mentions: [] });
    }
    this.mentions = this.links.map((link) => ({ link, marks: [] }));
    for (const mark of this.text.querySelectorAll("mark")) {
      const mention = this.mentions[mark.dataset.m];
      mark.tabIndex = -1;
      mark.setAttribute("role", "button");
      mention.marks.push(mark); // a mention that crosses another is in several pieces
      mention.entity = this.entities.get(mark.dataset.e);
    }
    for (const mention of this.mentions) mention.entity.mentions.push(mention);
    moveTabStop(this.text, this.text.querySelector("mark"));
    moveTabStop(this.list, this.list.querySelector("button"));
    this.listen(section);
    this.clear();
  }

  listen(section) {
    this.text.addEventListener("click", ({ target }) => {
      if (!getSelection().isCollapsed) return; // the reader is copying text
      if (target.dataset.m) this.choose(this.mentions[target.dataset.m]);
      else this.clear();
    });
    this.list.addEventListener("click", ({ target }) => {
      const entity = this.entities.get(target.closest("button")?.value);
      if (!entity) return;
      moveTabStop(this.list, entity.button);
      this.show(entity.mentions[(entity.mentions.indexOf(this.chosen) + 1) % entity.mentions.length]);
    });
    section.querySelector("input")?.addEventListener("input", ({ target }) => this.filter(target.value));
    section.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === "Escape") this.clear();
      else if (event.target.dataset.m) this.keyInText(event);
      else if (this.list.contains(event.target)) this.keyInList(event);
    });
  }

  keyInText(event) {
    const place = Number(event.target.dataset.m);
    const mention = this.mentions[place];
    const chain = mention.entity.mentions;
    const target = ["Enter", " "].includes(event.key)
      ? mention
      : (this.mentions[step(event.key, ["ArrowLeft", "ArrowRight"], place, this.mentions.length)] ??
        chain[step(event.key, ["ArrowUp", "ArrowDown"], chain.indexOf(mention), chain.length)]);
    if (!target) return;
    event.preventDefault();
    this.choose(target);
  }

  keyInList(event) {
    const buttons = [...this.list.querySelectorAll("li:not([hidden]) button")];
    const place = buttons.indexOf(event.target);
    const target = buttons[step(event.key, ["ArrowUp", "ArrowDown"], place, buttons.length)];
    if (!target) return;
    event.preventDefault();
    moveTabStop(this.list, target);
    target.focus();
  }

  filter(words) {
    for (const { button, name } of this.entities.values()) {
      button.parentElement.hidden = !name.toLowerCase().includes(words.trim().toLowerCase());
    }
    moveTabStop(this.list, this.list.querySelector("li:not([hidden]) button"));
  }

  clear() {
    for (const mark of this.text.querySelectorAll(".same")) mark.classList.remove("same", "chosen", "antecedent");
    this.chosen?.entity.button.removeAttribute("aria-current");
    this.chosen = undefined;
    this.panel.replaceChildren(document.getElementById("help").content.cloneNode(true));
  }

  choose(mention) {
    this.show(mention);
    mention.marks[0].focus({ preventScroll: true });
  }

  show(mention) {
    const paint = (name, { marks }) => marks.forEach((mark) => mark.classList.add(name));
    this.clear();
    this.chosen = mention;
    mention.entity.button.setAttribute("aria-current", "true");
    for (const other of mention.entity.mentions) paint("same", other);
    paint("chosen", mention);
    if (mention.link) paint("antecedent", this.mentions[mention.link[0]]);
    this.panel.replaceChildren(element("h2", "", "Evidence"), ...this.evidence(mention));
    moveTabStop(this.text, mention.marks[0]);
    mention.marks[0].scrollIntoView({ block: "nearest" });
  }

  evidence(mention) {
    const { name, mentions, button } = mention.entity;
    const words = (tag, { marks }) =>
      element(tag, `words ${button.className}`, marks.map((mark) => mark.textContent).join(""));
    const place = mentions.indexOf(mention);
    const pair = element("p", "pair", words("span", mention));
    const heading = [pair, element("p", "quiet", `Mention ${place + 1} of ${mentions.length} · ${name}`)];
    if (!mention.link) {
      const why = place ? "It has no link of its own: another mention joins it to the chain." : "It opens its chain.";
      return [...heading, element("p", "", why)];
    }
    const [antecedent, confidence, reason, descent, pairScore, chainScore, influences] = mention.link;
    const back = words("button", this.mentions[antecedent]);
    back.addEventListener("click", () => this.choose(this.mentions[antecedent]));
    pair.append(" refers to ", back);
    const facts = influences?.map(([fact, weight]) => [this.shared[fact], weight]);
    return [
      ...heading,
      element("p", "", element("b", "", `Confidence ${confidence.toFixed(2)}. `), this.shared[reason]),
      ...descentView(this.shared[descent]),
      ...(facts ? learnedView(pairScore, chainScore, facts) : []),
    ];
  }
}

addEventListener("DOMContentLoaded", () => {
  const sections = document.querySelectorAll(".document");
  if (sections.length === 1) document.title = `${sections[0].querySelector("h1").textContent} · idgen`;
  for (const section of sections) new DocumentView(section);
});
