// A list with a gene's card beside it, as every kind of study has them. A study gives:
//
//   directory            its genes
//   search(text)         if it has more to search than genes
//   list(state, found)   the title, text, columns and rows to show. `state.list` is one of the template's lists
//   card(gene, state, found)

function explorer(article, study) {
  const part = (name) => article.querySelector(`[data-part=${name}]`);
  const [box, listPanel, cardPanel] = [article.querySelector("[type=search]"), part("list"), part("card")];
  const lists = new Map([...article.querySelectorAll("template[data-list]")].map((each) => [each.dataset.list, each]));
  let last = {};

  function show(chosen) {
    const state = { ...chosen, list: lists.has(chosen.list) ? chosen.list : [...lists.keys()][0] };
    const text = state.q?.trim();
    const found = text ? (study.search ?? study.directory.search)(text) : undefined;
    const list = study.list(state, found);
    const { how, gene, why } = geneToShow(study.directory, state, found, list);
    const before = { ...last, focus: document.activeElement, panel: document.activeElement.closest("[data-part]") };
    last = { gene, card: `${gene?.id} ${why} ${state.term}` };

    if (box.value !== (state.q ?? "")) box.value = state.q ?? "";
    part("explorer").dataset.card = how;
    fill(part("controls"), {}, [study.controls?.(state)]);
    showList(list, gene);
    showCard(gene, { ...state, why }, found);
    if (last.card !== before.card) cardPanel.scrollTop = 0;
    if (before.panel && !before.focus.isConnected) refocus(before, state);
  }

  function showList(list, gene) {
    const linkTo = ([name, { dataset }]) => choice(dataset.title, { ...NEW_LIST, list: name }, name === list.name);
    fill(part("lists"), {}, [...lists].map(linkTo));
    fill(listPanel, {}, [
      html("h3", { tabindex: -1, class: list.name && "unseen" }, list.title ?? lists.get(list.name).dataset.title),
      lists.get(list.name)?.content.cloneNode(true),
      list.about,
      table({ ...list, name: list.title ?? list.name, isCurrent: (row) => row.gene === gene }),
      list.after,
    ]);
  }

  function showCard(gene, state, found) {
    const back = state.gene && link("← Back to the list", NO_CARD, { class: "back" });
    const none = state.gene
      ? `This study has no gene “${state.gene}”.`
      : "Choose a gene to see why it scores as it does.";
    fill(cardPanel, {}, [back, gene ? study.card(gene, state, found) : note(none)]);
  }

  // The focus stays on its control. Where that is gone or hidden, it goes to what the reader asked for.
  function refocus({ focus, panel, gene, card }, state) {
    const stays = panel !== cardPanel || card === last.card;
    const same =
      stays && [...panel.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focus.dataset.key);
    const places = [same, state.gene && cardPanel.querySelector("h3"), rowLink(gene), listPanel.querySelector("h3")];
    places.find((each) => each && each.offsetParent)?.focus();
  }

  const rowLink = (gene) =>
    [...listPanel.querySelectorAll("[data-gene]")].find((each) => each.dataset.gene === gene?.id);

  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const row = event.target.dataset.gene && listPanel.contains(event.target) && event.target.closest("tr");
    const neighbour = row && { ArrowUp: row.previousSibling, ArrowDown: row.nextSibling }[event.key];
    if (neighbour) neighbour.querySelector("[data-gene]").focus();
    else if (row && event.key === "ArrowRight") cardPanel.querySelector("h3")?.focus();
    else if (event.key === "Escape" && cardPanel.contains(event.target)) backToList();
    else if (event.key === "ArrowDown" && event.target === box) listPanel.querySelector("[data-gene]")?.focus();
    else return;
    event.preventDefault();
  }

  function backToList() {
    if (listPanel.offsetParent) (rowLink(last.gene) ?? listPanel.querySelector("h3")).focus();
    else go(NO_CARD);
  }

  box.addEventListener("input", () => goByTyping({ ...NO_CARD, q: box.value, rows: null }));
  article.addEventListener("keydown", onKey);
  return show;
}

const choice = (text, changes, isChosen) => link(text, changes, { class: "pill", "aria-current": isChosen && "true" });

// The gene in the address, or the answer to a search, or else a list's first gene. Never a partial match.
function geneToShow(directory, state, found, list) {
  if (state.gene) return { how: "chosen", gene: directory.named(state.gene), why: state.why };
  if (found?.answer) return { how: "answer", gene: found.answer };
  const first = !found || found.isPasted || found.term ? orderOf(list).rows[0] : undefined;
  return { how: "example", gene: first?.gene, why: first?.term?.id };
}
